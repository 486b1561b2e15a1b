package org.pqtrust.benchmarks.hub;

import java.io.IOException;
import java.util.function.LongConsumer;
import org.pqtrust.saml.TrustedIdp;
import org.pqtrust.saml.TrustedSp;

/** A process that stands between identity providers and service providers. */
public interface ProxyProcess extends AutoCloseable {
    String url();

    long pid();

    /** Returns the processor time that it has used, with that of the programs that it has run. */
    double cpuSeconds() throws IOException;

    TrustedIdp.Builder asIdentityProvider() throws IOException;

    TrustedSp.Builder asServiceProvider() throws IOException;

    /** Gives it the metadata of its partners. Logins may fail for a while afterwards. */
    void admit(byte[] metadata) throws IOException;

    /** Returns a browser for one login. */
    Browser browser(LongConsumer latencies, long lateNanos);

    @Override
    void close();
}
