package org.pqtrust.core.internal.shared;

import static org.pqtrust.core.internal.shared.Texts.quote;

import java.security.Provider;
import java.security.SecureRandom;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Supplier;
import org.bouncycastle.jce.provider.BouncyCastleProvider;
import org.conscrypt.Conscrypt;
import org.jspecify.annotations.Nullable;
import org.pqtrust.core.Algorithm;
import org.pqtrust.core.PqTrustException;
import org.pqtrust.core.Reason;

/** Chooses between Conscrypt and Bouncy Castle. Neither is installed globally, and each loads on first use. */
public final class Providers {
    /** The system property that chooses the provider. {@link #VARIABLE} counts where it is not set. */
    public static final String PROPERTY = "pqtrust.provider";

    public static final String VARIABLE = "PQTRUST_PROVIDER";

    private static final String SETTING =
            System.getProperty(PROPERTY, System.getenv().getOrDefault(VARIABLE, ""));
    private static final SecureRandom RANDOM = new SecureRandom();

    private Providers() {}

    /** Returns the provider for keys of this algorithm. */
    public static Provider forAlgorithm(Algorithm algorithm) {
        Provider conscrypt = conscrypt();
        if (conscrypt != null
                && runsNatively(algorithm)
                && conscrypt.getService(
                                "KeyFactory", AlgorithmDetails.of(algorithm).jcaName())
                        != null) {
            return conscrypt;
        }
        return algorithm.family() == Algorithm.Family.HQC || algorithm.family() == Algorithm.Family.BIKE
                ? ResearchHolder.PROVIDER
                : bouncyCastle();
    }

    /** Returns the provider for X25519 as a half of a hybrid KEM. A key that stands alone stays on Bouncy Castle, whose key classes other libraries take. */
    public static Provider forX25519Half() {
        Provider conscrypt = conscrypt();
        return conscrypt != null && conscrypt.getService("KeyFactory", "X25519") != null ? conscrypt : bouncyCastle();
    }

    /**
     * Returns whether Conscrypt can run an algorithm. Conscrypt 2.9 lists a KEM service but ships no class for it, and
     * has no brainpool curves, no small ones and no DSA.
     */
    private static boolean runsNatively(Algorithm algorithm) {
        return algorithm.canSign()
                && !algorithm.isStateful()
                && (algorithm.status() != Algorithm.Status.LEGACY || algorithm == Algorithm.RSA_1024)
                && !algorithm.label().contains("brainpool");
    }

    /** Returns Conscrypt, or null where it is switched off or does not load. */
    static @Nullable Provider conscrypt() {
        return choose(SETTING, () -> NativeHolder.PROVIDER);
    }

    public static boolean isNative(Provider provider) {
        return provider.getName().equals("Conscrypt");
    }

    public static Provider bouncyCastle() {
        return FallbackHolder.PROVIDER;
    }

    public static SecureRandom random() {
        return RANDOM;
    }

    /** Returns 256 random bits for a cookie, a URL or a key in the store. */
    public static String randomToken() {
        return Texts.base64Url(randomBytes(32));
    }

    public static byte[] randomBytes(int count) {
        byte[] bytes = new byte[count];
        RANDOM.nextBytes(bytes);
        return bytes;
    }

    /** Returns the native provider if the setting allows it and it loads, and otherwise null. */
    static @Nullable Provider choose(String setting, Supplier<@Nullable Provider> loader) {
        return switch (setting.strip().toLowerCase(Locale.ROOT)) {
            case "", "auto" -> loader.get();
            case "bouncycastle", "bc" -> null;
            case "conscrypt" ->
                Optional.ofNullable(loader.get())
                        .orElseThrow(() -> new PqTrustException(
                                Reason.PROVIDER_UNAVAILABLE,
                                "Conscrypt's native library does not load here; set " + VARIABLE
                                        + " to auto or bouncycastle."));
            default ->
                throw new PqTrustException(
                        Reason.PROVIDER_UNAVAILABLE,
                        "There is no provider " + quote(setting) + "; set " + VARIABLE + " or " + PROPERTY
                                + " to auto, conscrypt or bouncycastle.");
        };
    }

    private static final class FallbackHolder {
        static final Provider PROVIDER = new BouncyCastleProvider();
    }

    private static final class ResearchHolder {
        static final Provider PROVIDER = new org.bouncycastle.pqc.jcajce.provider.BouncyCastlePQCProvider();
    }

    private static final class NativeHolder {
        static final @Nullable Provider PROVIDER = load();

        private static @Nullable Provider load() {
            try {
                return Conscrypt.isAvailable() ? Conscrypt.newProvider() : null;
            } catch (LinkageError | RuntimeException e) {
                // Conscrypt's jar was excluded, or has no native library for this platform.
                return null;
            }
        }
    }
}
