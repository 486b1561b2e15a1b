package org.pqtrust.emrtd.internal.trust;

import java.security.cert.X509Certificate;
import java.time.Instant;
import org.pqtrust.core.PqTrustException;
import org.pqtrust.core.Reason;
import org.pqtrust.pki.internal.shared.X509Parts;

/** The time in which a certificate's key may sign, with both ends included. */
public record SigningPeriod(X509Certificate certificate, Instant start, Instant end) {
    /** Refuses a time outside this period. */
    public void check(Instant time) {
        if (time.isBefore(start) || time.isAfter(end)) {
            throw new PqTrustException(
                    time.isBefore(start) ? Reason.NOT_YET_VALID : Reason.EXPIRED,
                    "The key of " + X509Parts.name(certificate) + " may sign from " + start + " to " + end + ", not at "
                            + time + "; use a current key.");
        }
    }
}
