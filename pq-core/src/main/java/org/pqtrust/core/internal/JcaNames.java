package org.pqtrust.core.internal;

import java.security.Provider;
import java.util.Locale;
import org.pqtrust.core.Algorithm;
import org.pqtrust.core.Protection;

/** The catalogue's entries as the Java Cryptography Architecture names them. */
final class JcaNames {
    private JcaNames() {}

    /** Returns the name of the key factory and the key pair generator. */
    static String key(Algorithm algorithm) {
        return switch (algorithm.family()) {
            case RSA -> "RSA";
            case ECDSA -> "EC";
            default -> algorithm.label().toUpperCase(Locale.ROOT);
        };
    }

    /** Returns the name of one of a provider's services, which may be registered only for the whole family. */
    static String service(Provider provider, String type, String name, Algorithm algorithm) {
        boolean postQuantum = algorithm.protection() == Protection.POST_QUANTUM;
        return postQuantum && provider.getService(type, name) == null
                ? algorithm.family().name().replace('_', '-')
                : name;
    }
}
