package org.pqtrust.core.internal;

import java.security.KeyFactory;
import java.security.NoSuchAlgorithmException;
import java.security.Provider;
import org.pqtrust.core.Algorithm;
import org.pqtrust.core.Protection;

/** The catalogue's entries as the Java Cryptography Architecture names them. */
final class JcaNames {
    private JcaNames() {}

    /** Returns the name under which a provider offers the algorithm's key factory, generator or KEM. */
    static String of(Provider provider, String type, Algorithm algorithm) {
        return service(provider, type, Handles.of(algorithm).jcaName(), algorithm);
    }

    /** Returns the name of one of a provider's services, which may be registered only for the whole family. */
    static String service(Provider provider, String type, String name, Algorithm algorithm) {
        boolean postQuantum = algorithm.protection() == Protection.POST_QUANTUM;
        return postQuantum && provider.getService(type, name) == null
                ? algorithm.family().name().replace('_', '-')
                : name;
    }

    static KeyFactory keyFactory(Provider provider, Algorithm algorithm) throws NoSuchAlgorithmException {
        return KeyFactory.getInstance(of(provider, "KeyFactory", algorithm), provider);
    }
}
