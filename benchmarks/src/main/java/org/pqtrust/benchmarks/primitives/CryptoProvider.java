package org.pqtrust.benchmarks.primitives;

import com.amazon.corretto.crypto.provider.AmazonCorrettoCryptoProvider;
import java.security.GeneralSecurityException;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.security.Provider;
import java.security.Security;
import java.security.spec.ECGenParameterSpec;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.bouncycastle.jce.provider.BouncyCastleProvider;
import org.conscrypt.Conscrypt;

/** A JCA provider whose primitives are measured. */
public enum CryptoProvider {
    BOUNCYCASTLE,
    CONSCRYPT,
    JDK,
    CORRETTO;

    /** Returns whether the provider's native library, if it has one, loads on this machine. */
    public boolean loads() {
        return switch (this) {
            case CONSCRYPT -> Conscrypt.isAvailable();
            case CORRETTO -> AmazonCorrettoCryptoProvider.INSTANCE.getLoadingError() == null;
            default -> true;
        };
    }

    /** Returns whether the provider has an algorithm, which is named as in pqtrust's catalogue. */
    public boolean offers(String algorithm) {
        // Conscrypt lists an ML-KEM service, and ships no class for it.
        return algorithm.startsWith("ml-kem")
                ? this == BOUNCYCASTLE || (this == JDK && find("KEM", "ML-KEM").isPresent())
                : find("KeyPairGenerator", keyName(algorithm)).isPresent();
    }

    public String label() {
        return name().toLowerCase(Locale.ROOT);
    }

    static CryptoProvider of(String suite) {
        return valueOf(suite.substring(suite.indexOf('@') + 1).toUpperCase(Locale.ROOT));
    }

    Optional<Provider> find(String type, String name) {
        List<Provider> providers = switch (this) {
            case BOUNCYCASTLE -> List.of(new BouncyCastleProvider());
            case CONSCRYPT -> List.of(Conscrypt.newProvider());
            case JDK -> List.of(Security.getProviders());
            case CORRETTO -> List.of(AmazonCorrettoCryptoProvider.INSTANCE);
        };
        return providers.stream()
                .filter(provider -> provider.getService(type, name) != null)
                .findFirst();
    }

    KeyPair generate(String algorithm) throws GeneralSecurityException {
        String name = keyName(algorithm);
        KeyPairGenerator generator = KeyPairGenerator.getInstance(
                name, find("KeyPairGenerator", name).orElseThrow());
        if (name.equals("RSA")) {
            generator.initialize(3072);
        } else if (name.equals("EC")) {
            generator.initialize(new ECGenParameterSpec("secp256r1"));
        }
        return generator.generateKeyPair();
    }

    private static String keyName(String algorithm) {
        return switch (algorithm) {
            case "rsa-3072" -> "RSA";
            case "ecdsa-p256" -> "EC";
            default -> algorithm.toUpperCase(Locale.ROOT);
        };
    }
}
