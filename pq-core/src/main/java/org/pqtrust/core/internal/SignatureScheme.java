package org.pqtrust.core.internal;

import java.security.GeneralSecurityException;
import java.security.Provider;
import java.security.Signature;
import org.pqtrust.core.Algorithm;

/**
 * How a key signs. A post-quantum key has one way; a classical key can be paired with several digests.
 *
 * @param jcaName the name of the {@link Signature} service
 */
public record SignatureScheme(String jcaName) {
    /** Returns the scheme that we write with keys of this algorithm. */
    public static SignatureScheme of(Algorithm algorithm) {
        return switch (algorithm.family()) {
            case RSA -> rsa(Digest.SHA256);
            case ECDSA ->
                ecdsa(
                        algorithm == Algorithm.ECDSA_P256
                                ? Digest.SHA256
                                : algorithm == Algorithm.ECDSA_P384 ? Digest.SHA384 : Digest.SHA512);
            default -> new SignatureScheme(JcaNames.key(algorithm));
        };
    }

    public static SignatureScheme rsa(Digest digest) {
        return new SignatureScheme(digest.name() + "withRSA");
    }

    public static SignatureScheme ecdsa(Digest digest) {
        return new SignatureScheme(digest.name() + "withECDSA");
    }

    Signature start(Algorithm algorithm, Provider provider) throws GeneralSecurityException {
        return Signature.getInstance(JcaNames.service(provider, "Signature", jcaName, algorithm), provider);
    }
}
