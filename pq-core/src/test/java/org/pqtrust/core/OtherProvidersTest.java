package org.pqtrust.core;

import static org.assertj.core.api.Assertions.assertThat;

import java.security.KeyFactory;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.security.Security;
import java.security.Signature;
import java.security.spec.X509EncodedKeySpec;
import java.util.Arrays;
import javax.crypto.KeyGenerator;
import org.bouncycastle.jcajce.SecretKeyWithEncapsulation;
import org.bouncycastle.jcajce.spec.KEMExtractSpec;
import org.bouncycastle.jcajce.spec.KEMGenerateSpec;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledForJreRange;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.pqtrust.core.internal.shared.Encapsulation;
import org.pqtrust.core.internal.shared.Handles;
import org.pqtrust.core.internal.shared.PrivateKeyHandle;
import org.pqtrust.core.internal.shared.Providers;
import org.pqtrust.core.internal.shared.SignatureScheme;
import org.pqtrust.testing.BothProviders;
import org.pqtrust.testing.TestKeys;

/** The provider that pqtrust chooses for an operation gives the results of those that it passes over. */
@BothProviders
class OtherProvidersTest {
    @Test
    void xWingFromItsHalvesIsBouncyCastlesXWing() throws Exception {
        for (int round = 0; round < 10; round++) {
            PrivateCredential key =
                    CredentialGenerator.of(Algorithm.X_WING, "CN=a").issuedBy(TestKeys.key(Algorithm.ML_DSA_44));
            KeyGenerator whole = KeyGenerator.getInstance("X-WING", Providers.bouncyCastle());
            whole.init(new KEMGenerateSpec.Builder(key.publicCredential().publicKey(), "AES", 256)
                    .withNoKdf()
                    .build());
            SecretKeyWithEncapsulation theirs = (SecretKeyWithEncapsulation) whole.generateKey();
            Encapsulation ours = Handles.of(key.publicCredential()).encapsulate();
            whole.init(new KEMExtractSpec.Builder(Handles.of(key).key(), ours.ciphertext(), "AES", 256)
                    .withNoKdf()
                    .build());

            assertThat(Handles.of(key).decapsulate(theirs.getEncapsulation())).isEqualTo(theirs.getEncoded());
            assertThat(whole.generateKey().getEncoded()).isEqualTo(ours.secret());
        }
    }

    @Test
    void aLowOrderX25519ShareOpensNothing() {
        PrivateCredential key = TestKeys.key(Algorithm.X_WING);
        byte[] ciphertext = Handles.of(key.publicCredential()).encapsulate().ciphertext();
        Arrays.fill(ciphertext, ciphertext.length - 32, ciphertext.length, (byte) 0);

        assertThat(Handles.of(key).decapsulate(ciphertext)).isNull();
    }

    @ParameterizedTest
    @EnumSource(names = {"ML_DSA_44", "ML_DSA_65", "ML_DSA_87"})
    @EnabledForJreRange(minVersion = 24, disabledReason = "The JDK has ML-DSA from version 24")
    void mlDsaAgreesWithTheJdks(Algorithm algorithm) throws Exception {
        SignatureScheme scheme = SignatureScheme.of(algorithm);
        byte[] message = {1, 2, 3};
        KeyPair theirs = KeyPairGenerator.getInstance(algorithm.label(), "SUN").generateKeyPair();
        Signature jdk = Signature.getInstance("ML-DSA", "SUN");
        jdk.initSign(theirs.getPrivate());
        jdk.update(message);
        assertThat(Handles.of(PublicCredential.of(theirs.getPublic())).verifies(scheme, message, jdk.sign()))
                .isTrue();

        PrivateCredential ours = TestKeys.key(algorithm);
        jdk.initVerify(KeyFactory.getInstance("ML-DSA", "SUN")
                .generatePublic(new X509EncodedKeySpec(
                        ours.publicCredential().publicKey().getEncoded())));
        jdk.update(message);
        assertThat(jdk.verify(Handles.of(ours).sign(scheme, message))).isTrue();
    }

    @ParameterizedTest
    @EnumSource(names = {"ML_KEM_512", "ML_KEM_768", "ML_KEM_1024"})
    @EnabledForJreRange(minVersion = 24, disabledReason = "The JDK has ML-KEM from version 24")
    void mlKemAgreesWithTheJdks(Algorithm algorithm) throws Exception {
        KeyPair pair = KeyPairGenerator.getInstance(algorithm.label(), "SunJCE").generateKeyPair();
        PrivateKeyHandle jdk = Handles.KEYS.privateKey(pair.getPrivate(), algorithm, Security.getProvider("SunJCE"));
        PrivateKeyHandle ours = Handles.KEYS.privateKey(pair.getPrivate(), algorithm, null);
        Encapsulation sent = Handles.of(PublicCredential.of(pair.getPublic())).encapsulate();
        byte[] altered = sent.ciphertext().clone();
        altered[0] ^= 1;

        assertThat(jdk.decapsulate(sent.ciphertext())).isEqualTo(sent.secret());
        assertThat(ours.decapsulate(altered))
                .isEqualTo(jdk.decapsulate(altered))
                .isNotEqualTo(sent.secret());
    }
}
