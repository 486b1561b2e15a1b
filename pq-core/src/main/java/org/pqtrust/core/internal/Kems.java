package org.pqtrust.core.internal;

import java.security.GeneralSecurityException;
import java.security.NoSuchAlgorithmException;
import java.security.PrivateKey;
import java.security.Provider;
import java.security.PublicKey;
import javax.crypto.KeyGenerator;
import javax.crypto.SecretKey;
import org.bouncycastle.jcajce.SecretKeyWithEncapsulation;
import org.bouncycastle.jcajce.spec.KEMExtractSpec;
import org.bouncycastle.jcajce.spec.KEMGenerateSpec;
import org.pqtrust.core.Algorithm;

/** Key encapsulation that yields the KEM's own shared secret, with no key derivation on top. */
public final class Kems {
    private static final int SECRET_BITS = 256;

    /** A fresh shared secret and the ciphertext that carries it. */
    @SuppressWarnings("ArrayRecordComponent")
    public record Encapsulation(byte[] secret, byte[] ciphertext) {}

    private Kems() {}

    static Encapsulation encapsulate(Algorithm algorithm, PublicKey key, Provider provider)
            throws GeneralSecurityException {
        KeyGenerator generator = generator(algorithm, provider);
        generator.init(
                new KEMGenerateSpec.Builder(key, "AES", SECRET_BITS).withNoKdf().build(), Providers.random());
        SecretKeyWithEncapsulation result = (SecretKeyWithEncapsulation) generator.generateKey();
        return new Encapsulation(result.getEncoded(), result.getEncapsulation());
    }

    static byte[] decapsulate(Algorithm algorithm, PrivateKey key, Provider provider, byte[] ciphertext)
            throws GeneralSecurityException {
        String name = JcaNames.key(algorithm);
        if (provider.getService("KeyGenerator", JcaNames.service(provider, "KeyGenerator", name, algorithm)) == null) {
            return decapsulateByKemApi(JcaNames.service(provider, "KEM", name, algorithm), key, provider, ciphertext);
        }
        KeyGenerator generator = generator(algorithm, provider);
        generator.init(new KEMExtractSpec.Builder(key, ciphertext, "AES", SECRET_BITS)
                .withNoKdf()
                .build());
        return generator.generateKey().getEncoded();
    }

    private static KeyGenerator generator(Algorithm algorithm, Provider provider) throws NoSuchAlgorithmException {
        return KeyGenerator.getInstance(
                JcaNames.service(provider, "KeyGenerator", JcaNames.key(algorithm), algorithm), provider);
    }

    /** Uses {@code javax.crypto.KEM}, by reflection because Java 17 lacks it. */
    private static byte[] decapsulateByKemApi(String name, PrivateKey key, Provider provider, byte[] ciphertext)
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
