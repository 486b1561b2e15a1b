package org.pqtrust.core.internal.keys;

import java.security.GeneralSecurityException;
import java.security.KeyPair;
import java.security.NoSuchAlgorithmException;
import java.security.PrivateKey;
import java.security.Provider;
import java.security.PublicKey;
import java.security.spec.MGF1ParameterSpec;
import javax.crypto.KeyAgreement;
import javax.crypto.KeyGenerator;
import javax.crypto.SecretKey;
import javax.crypto.spec.OAEPParameterSpec;
import javax.crypto.spec.PSource;
import org.bouncycastle.asn1.x509.SubjectPublicKeyInfo;
import org.bouncycastle.jcajce.SecretKeyWithEncapsulation;
import org.bouncycastle.jcajce.spec.KEMExtractSpec;
import org.bouncycastle.jcajce.spec.KEMGenerateSpec;
import org.jspecify.annotations.Nullable;
import org.pqtrust.core.Algorithm;
import org.pqtrust.core.internal.shared.AlgorithmDetails;
import org.pqtrust.core.internal.shared.Encapsulation;
import org.pqtrust.core.internal.shared.Providers;

/**
 * Key encapsulation that yields the KEM's own shared secret, with no key derivation on top. Diffie-Hellman with an
 * ephemeral key, and RSA-OAEP with a random secret, are KEMs here too.
 */
final class Kems {
    private static final OAEPParameterSpec OAEP =
            new OAEPParameterSpec("SHA-256", "MGF1", MGF1ParameterSpec.SHA256, PSource.PSpecified.DEFAULT);

    private Kems() {}

    static Encapsulation encapsulate(ProviderPublicKey recipient) throws GeneralSecurityException {
        Algorithm algorithm = recipient.algorithm();
        Provider provider = recipient.provider();
        int length = AlgorithmDetails.of(algorithm).secretBytes();
        return switch (algorithm.family()) {
            case RSA -> {
                byte[] secret = Providers.randomBytes(length);
                yield new Encapsulation(secret, recipient.encrypt(OAEP, secret));
            }
            case ECDSA, XDH -> {
                KeyPair ephemeral = KeyPairs.generator(algorithm, provider).generateKeyPair();
                byte[] share = SubjectPublicKeyInfo.getInstance(
                                ephemeral.getPublic().getEncoded())
                        .getPublicKeyData()
                        .getOctets();
                yield new Encapsulation(agree(algorithm, provider, ephemeral.getPrivate(), recipient.key()), share);
            }
            default -> {
                KeyGenerator generator =
                        KeyGenerator.getInstance(JcaNames.of(provider, "KeyGenerator", algorithm), provider);
                generator.init(
                        new KEMGenerateSpec.Builder(recipient.key(), "AES", length * 8)
                                .withNoKdf()
                                .build(),
                        Providers.random());
                SecretKeyWithEncapsulation result = (SecretKeyWithEncapsulation) generator.generateKey();
                yield new Encapsulation(result.getEncoded(), result.getEncapsulation());
            }
        };
    }

    static byte @Nullable [] decapsulate(ProviderPrivateKey recipient, byte[] ciphertext)
            throws GeneralSecurityException {
        Algorithm algorithm = recipient.algorithm();
        Provider provider = recipient.provider();
        return switch (algorithm.family()) {
            case RSA -> recipient.decrypt(OAEP, ciphertext);
            // Loading the sender's point as a public key refuses a point that is not on the curve.
            case ECDSA, XDH ->
                agree(
                        algorithm,
                        provider,
                        recipient.key(),
                        ProviderPublicKey.of(
                                        algorithm,
                                        ciphertext,
                                        Providers.isNative(provider) ? provider : Providers.forAlgorithm(algorithm))
                                .key());
            default -> extract(algorithm, provider, recipient.key(), ciphertext);
        };
    }

    private static byte[] agree(Algorithm algorithm, Provider provider, PrivateKey ours, PublicKey theirs)
            throws GeneralSecurityException {
        KeyAgreement agreement =
                KeyAgreement.getInstance(algorithm.family() == Algorithm.Family.ECDSA ? "ECDH" : "XDH", provider);
        agreement.init(ours);
        agreement.doPhase(theirs, true);
        return agreement.generateSecret();
    }

    private static byte[] extract(Algorithm algorithm, Provider provider, PrivateKey key, byte[] ciphertext)
            throws GeneralSecurityException {
        String name = JcaNames.of(provider, "KeyGenerator", algorithm);
        if (provider.getService("KeyGenerator", name) == null) {
            return extractByKemApi(JcaNames.of(provider, "KEM", algorithm), key, provider, ciphertext);
        }
        KeyGenerator generator = KeyGenerator.getInstance(name, provider);
        generator.init(new KEMExtractSpec.Builder(
                        key, ciphertext, "AES", AlgorithmDetails.of(algorithm).secretBytes() * 8)
                .withNoKdf()
                .build());
        return generator.generateKey().getEncoded();
    }

    /** Uses {@code javax.crypto.KEM}, by reflection because Java 17 lacks it. */
    private static byte[] extractByKemApi(String name, PrivateKey key, Provider provider, byte[] ciphertext)
            throws GeneralSecurityException {
        try {
            Class<?> api = Class.forName("javax.crypto.KEM");
            Object kem =
                    api.getMethod("getInstance", String.class, Provider.class).invoke(null, name, provider);
            Object decapsulator =
                    api.getMethod("newDecapsulator", PrivateKey.class).invoke(kem, key);
            Object secret = decapsulator
                    .getClass()
                    .getMethod("decapsulate", byte[].class)
                    .invoke(decapsulator, (Object) ciphertext);
            return ((SecretKey) secret).getEncoded();
        } catch (ReflectiveOperationException e) {
            throw e.getCause() instanceof GeneralSecurityException cause
                    ? cause
                    : new NoSuchAlgorithmException(name, e);
        }
    }
}
