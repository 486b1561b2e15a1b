package org.pqtrust.benchmarks.primitives;

import static java.util.Objects.requireNonNull;

import java.security.GeneralSecurityException;
import java.security.KeyPair;
import java.security.SecureRandom;
import java.util.Arrays;
import java.util.concurrent.Callable;
import javax.crypto.Cipher;
import javax.crypto.KeyGenerator;
import org.bouncycastle.jcajce.SecretKeyWithEncapsulation;
import org.bouncycastle.jcajce.spec.KEMExtractSpec;
import org.bouncycastle.jcajce.spec.KEMGenerateSpec;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;
import org.pqtrust.benchmarks.support.AverageTimeBenchmark;
import org.pqtrust.benchmarks.support.PartyKeys;
import org.pqtrust.core.PrivateCredential;
import org.pqtrust.core.internal.shared.Encapsulation;
import org.pqtrust.core.internal.shared.Handles;

/** Times a provider's key encapsulation. For RSA, that is OAEP on a secret of 32 bytes. */
public class KemPrimitiveBenchmark extends AverageTimeBenchmark {
    /** The suffix of a suite that runs on the provider that pqtrust itself picks. */
    public static final String PRODUCT = "@pqtrust";

    private static final String OAEP = "RSA/ECB/OAEPWithSHA-1AndMGF1Padding";

    /** An algorithm, and a {@link CryptoProvider} or {@link #PRODUCT}. */
    @Param("ml-kem-512@bouncycastle")
    public String suite = "ml-kem-512@bouncycastle";

    private Callable<Encapsulation> sender;
    private Callable<byte[]> recipient;
    private Encapsulation sent;

    @Setup
    public void setUp() throws Exception {
        String algorithm = suite.substring(0, suite.indexOf('@'));
        if (suite.endsWith(PRODUCT)) {
            PrivateCredential key = PartyKeys.encryption(algorithm).first();
            sender = Handles.of(key.publicCredential())::encapsulate;
            recipient = () -> requireNonNull(Handles.of(key).decapsulate(sent.ciphertext()));
        } else if (algorithm.equals("rsa-3072")) {
            KeyPair keys = CryptoProvider.of(suite).generate(algorithm);
            Cipher cipher = oaep(CryptoProvider.of(suite));
            SecureRandom random = new SecureRandom();
            sender = () -> {
                byte[] secret = new byte[32];
                random.nextBytes(secret);
                cipher.init(Cipher.ENCRYPT_MODE, keys.getPublic(), random);
                return new Encapsulation(secret, cipher.doFinal(secret));
            };
            recipient = () -> {
                cipher.init(Cipher.DECRYPT_MODE, keys.getPrivate());
                return cipher.doFinal(sent.ciphertext());
            };
        } else if (CryptoProvider.of(suite) == CryptoProvider.JDK) {
            JdkKem kem = new JdkKem(CryptoProvider.JDK.generate(algorithm));
            sender = kem::encapsulate;
            recipient = () -> kem.decapsulate(sent.ciphertext());
        } else {
            KeyPair keys = CryptoProvider.of(suite).generate(algorithm);
            KeyGenerator kem = KeyGenerator.getInstance(
                    "ML-KEM",
                    CryptoProvider.of(suite).find("KeyGenerator", "ML-KEM").orElseThrow());
            sender = () -> {
                kem.init(new KEMGenerateSpec.Builder(keys.getPublic(), "AES", 256)
                        .withNoKdf()
                        .build());
                SecretKeyWithEncapsulation result = (SecretKeyWithEncapsulation) kem.generateKey();
                return new Encapsulation(result.getEncoded(), result.getEncapsulation());
            };
            recipient = () -> {
                kem.init(new KEMExtractSpec.Builder(keys.getPrivate(), sent.ciphertext(), "AES", 256)
                        .withNoKdf()
                        .build());
                return kem.generateKey().getEncoded();
            };
        }
        sent = sender.call();
        if (!Arrays.equals(sent.secret(), recipient.call())) {
            throw new IllegalStateException(suite + " gave the two sides different secrets.");
        }
    }

    private static Cipher oaep(CryptoProvider source) throws GeneralSecurityException {
        return Cipher.getInstance(
                OAEP,
                source.find("Cipher", OAEP)
                        .or(() -> source.find("Cipher", "RSA"))
                        .orElseThrow());
    }

    @Benchmark
    public Object encapsulate() throws Exception {
        return sender.call();
    }

    @Benchmark
    public byte[] decapsulate() throws Exception {
        return recipient.call();
    }
}
