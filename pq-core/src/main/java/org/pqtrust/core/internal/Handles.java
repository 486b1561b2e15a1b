package org.pqtrust.core.internal;

import static java.util.Objects.requireNonNull;

import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.pqtrust.core.Algorithm;
import org.pqtrust.core.PrivateCredential;
import org.pqtrust.core.PublicCredential;

/** Gives the other modules the operations behind a credential without making them public API. */
public final class Handles {
    private static volatile @Nullable Function<PublicCredential, PublicKeyHandle> publicAccess;
    private static volatile @Nullable Function<PrivateCredential, PrivateKeyHandle> privateAccess;

    private static volatile @Nullable Function<Algorithm, AlgorithmDetails> catalogueAccess;

    private static volatile @Nullable Function<PublicCredential, byte[]> digestAccess;

    private Handles() {}

    /** Called by the credential's class initialiser, which has run before any instance exists. */
    public static void openPublic(
            Function<PublicCredential, PublicKeyHandle> access, Function<PublicCredential, byte[]> digest) {
        digestAccess = digest;
        publicAccess = access;
    }

    public static void openPrivate(Function<PrivateCredential, PrivateKeyHandle> access) {
        privateAccess = access;
    }

    public static void openCatalogue(Function<Algorithm, AlgorithmDetails> access) {
        catalogueAccess = access;
    }

    public static AlgorithmDetails of(Algorithm algorithm) {
        return requireNonNull(catalogueAccess).apply(algorithm);
    }

    public static PublicKeyHandle of(PublicCredential credential) {
        return requireNonNull(publicAccess).apply(credential);
    }

    public static PrivateKeyHandle of(PrivateCredential credential) {
        return requireNonNull(privateAccess).apply(credential);
    }

    /** Returns the SHA-256 of a key's own certificate, which it must have. */
    public static byte[] certificateDigest(PublicCredential credential) {
        return requireNonNull(digestAccess).apply(credential).clone();
    }
}
