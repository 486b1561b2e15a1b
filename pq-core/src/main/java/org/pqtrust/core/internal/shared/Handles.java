package org.pqtrust.core.internal.shared;

import java.lang.invoke.MethodHandles;
import java.security.InvalidKeyException;
import java.security.PrivateKey;
import java.security.Provider;
import java.security.cert.X509Certificate;
import java.util.List;
import org.bouncycastle.asn1.x509.SubjectPublicKeyInfo;
import org.jspecify.annotations.Nullable;
import org.pqtrust.core.Algorithm;
import org.pqtrust.core.PrivateCredential;
import org.pqtrust.core.PublicCredential;

/** Gives the other modules the operations behind a credential without making them public API. */
public final class Handles {
    /** Makes handles from encoded keys, and looks into key files. Implemented by {@code KeyBridge}. */
    public interface Keys {
        PublicKeyHandle of(PublicCredential credential);

        PrivateKeyHandle of(PrivateCredential credential);

        PublicKeyHandle publicKey(SubjectPublicKeyInfo info);

        /** Returns the key of a chain, given leaf first. It may be one that only chains and passports may have, such as DSA. */
        PublicCredential inChain(List<X509Certificate> chain);

        /** Takes a public key without its X.509 wrapping. */
        PublicKeyHandle publicKey(Algorithm algorithm, byte[] key);

        /**
         * Takes a key object from other code: pqtrust's own as it is, any other through {@code provider}, or else by its bytes.
         *
         * @param algorithm what to take the key for if it stays inside {@code provider}
         */
        PrivateKeyHandle privateKey(PrivateKey key, Algorithm algorithm, @Nullable Provider provider)
                throws InvalidKeyException;

        /** Returns an equal credential for keeping among thousands, which holds only its certificate's bytes while it is not in use. */
        PublicCredential compact(PublicCredential credential);

        /** Returns the SHA-256 of a key's own certificate, which the credential must have. */
        byte[] certificateDigest(PublicCredential credential);

        /** Returns all the certificates in a file of any format that needs no password. */
        List<X509Certificate> certificatesIn(byte[] file);

        /** Returns whether replacing a file with this content could lose a key or a certificate. */
        boolean holdsKey(byte[] file);
    }

    public static final Keys KEYS = Bridge.load(MethodHandles.lookup(), Keys.class, "org.pqtrust.core.KeyBridge");

    private Handles() {}

    public static PublicKeyHandle of(PublicCredential credential) {
        return KEYS.of(credential);
    }

    public static PrivateKeyHandle of(PrivateCredential credential) {
        return KEYS.of(credential);
    }
}
