package org.pqtrust.saml;

import static org.assertj.core.api.Assertions.assertThat;
import static org.pqtrust.saml.Federation.IDP;
import static org.pqtrust.saml.Federation.SP;
import static org.pqtrust.testing.Refusals.assertRefused;

import java.nio.file.Path;
import java.security.cert.CRLReason;
import java.security.cert.X509Certificate;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.pqtrust.core.Algorithm;
import org.pqtrust.core.CredentialGenerator;
import org.pqtrust.core.KeyFiles;
import org.pqtrust.core.Policy;
import org.pqtrust.core.PrivateCredential;
import org.pqtrust.core.Protection;
import org.pqtrust.core.Reason;
import org.pqtrust.core.internal.shared.Certificates;
import org.pqtrust.pki.CertificateAuthority;
import org.pqtrust.pki.CertificateProfile;
import org.pqtrust.pki.ChainValidator;
import org.pqtrust.pki.KeyPurpose;
import org.pqtrust.pki.RevocationList;
import org.pqtrust.testing.TestKeys;

class TrustByPathTest {
    private static final CertificateProfile SIGNING = CertificateProfile.leaf(KeyPurpose.SIGNING);

    private final List<RevocationList> crls = new ArrayList<>();
    private CertificateAuthority quantumSafe;
    private CertificateAuthority classical;
    private Policy policy = Policy.defaults();
    private boolean send = true;
    private List<X509Certificate> anchors;

    @BeforeEach
    void createAuthorities(@TempDir Path folder) {
        quantumSafe = CertificateAuthority.in(folder.resolve("a"))
                .createRoot(Algorithm.LMS_SHA256_H5, "CN=A", CertificateProfile.root());
        classical = CertificateAuthority.in(folder.resolve("b"))
                .createRoot(Algorithm.ECDSA_P256, "CN=B", CertificateProfile.root());
        anchors = List.of(quantumSafe.certificate(), classical.certificate());
    }

    private static PrivateCredential certified(CertificateAuthority ca, Algorithm algorithm, String subject) {
        PrivateCredential key = PrivateCredential.generate(algorithm);
        return key.withCertificate(ca.issue(key.publicCredential(), subject, SIGNING));
    }

    private VerifiedLogin login(PrivateCredential... idpKeys) {
        ChainValidator validator = ChainValidator.builder()
                .trust(anchors)
                .crls(() -> crls)
                .allowMissingCrls()
                .policy(Policy.defaults().allowClassical())
                .build();
        TrustedSp.Builder partner = TrustedSp.builder(SP)
                .consumerUrl(Federation.ACS)
                .certifiedBy(validator, "CN=sp")
                .signedParts(SignedParts.BOTH);
        return Parties.login(
                ServiceProvider.builder()
                        .entityId(SP)
                        .consumerUrl(Federation.ACS)
                        .signWith(certified(quantumSafe, Algorithm.ML_DSA_44, "CN=sp"))
                        .trust(TrustedIdp.builder(IDP)
                                .loginUrl(Federation.LOGIN_URL)
                                .certifiedBy(validator, "CN=idp")
                                .sendCertificates()
                                .policy(policy)
                                .build())
                        .build(),
                IdentityProvider.builder()
                        .entityId(IDP)
                        .loginUrl(Federation.LOGIN_URL)
                        .signWith(idpKeys)
                        .trust((send ? partner.sendCertificates() : partner).build())
                        .build(),
                Parties.ALICE);
    }

    @Test
    void anyCurrentKeyUnderThePartnersNameServesUntilItIsRevoked() {
        PrivateCredential key = certified(quantumSafe, Algorithm.ML_DSA_44, "CN=idp");
        assertThat(login(key).trustProtection()).isEqualTo(Protection.POST_QUANTUM);
        crls.add(quantumSafe.revoke(
                key.publicCredential().certificates().get(0).getSerialNumber(), CRLReason.SUPERSEDED));
        assertRefused(Reason.CERTIFICATE_REVOKED, () -> login(key));
        PrivateCredential next = certified(quantumSafe, Algorithm.FALCON_512, "CN=idp");
        assertThat(login(next).signers()).containsExactly(next.publicCredential());
        send = false;
        assertRefused(Reason.KEY_UNTRUSTED, () -> login(next));
    }

    @Test
    void anotherNameIssuerOrPurposeIsRefused() {
        assertRefused(Reason.NAME_MISMATCH, () -> login(certified(quantumSafe, Algorithm.ML_DSA_44, "CN=sp")));
        assertRefused(
                Reason.CHAIN_UNTRUSTED,
                () -> login(
                        CredentialGenerator.of(Algorithm.ML_DSA_44, "CN=idp").selfSigned()));
        PrivateCredential key = TestKeys.key(Algorithm.ML_DSA_44);
        assertRefused(
                Reason.KEY_USAGE_REFUSED,
                () -> login(key.withCertificate(
                        quantumSafe.issue(key.publicCredential(), "CN=idp", CertificateProfile.intermediate()))));
    }

    @Test
    void aClassicalChainDoesNotVouchForAPostQuantumSignature() {
        PrivateCredential ecdsa = certified(classical, Algorithm.ECDSA_P256, "CN=idp");
        PrivateCredential weaklyCertified = certified(classical, Algorithm.ML_DSA_44, "CN=idp");
        VerifiedLogin hybrid = login(ecdsa, certified(quantumSafe, Algorithm.ML_DSA_44, "CN=idp"));
        assertThat(hybrid.signatureProtection()).isEqualTo(Protection.HYBRID);
        assertThat(hybrid.trustProtection()).isEqualTo(Protection.POST_QUANTUM);
        assertRefused(Reason.CLASSICAL_NOT_ALLOWED, () -> login(ecdsa));
        assertRefused(Reason.CLASSICAL_NOT_ALLOWED, () -> login(ecdsa, weaklyCertified));
        policy = Policy.defaults().allowClassical();
        assertThat(login(weaklyCertified).trustProtection()).isEqualTo(Protection.CLASSICAL);
    }

    @Test
    void aRootIsNoStrongerThanTheFirstKeyOfItsLinks(@TempDir Path folder) {
        anchors = new ArrayList<>(anchors);
        CertificateAuthority last = classical;
        for (String name : List.of("second", "third")) {
            CertificateAuthority next = CertificateAuthority.in(folder.resolve(name))
                    .createRoot(Algorithm.ML_DSA_44, "CN=B", CertificateProfile.root());
            anchors.add(last.issue(
                            KeyFiles.parsePublic(Certificates.encode(next.certificate())),
                            "CN=B",
                            CertificateProfile.intermediate())
                    .certificates()
                    .get(0));
            last = next;
        }
        PrivateCredential key = certified(last, Algorithm.ML_DSA_44, "CN=idp");
        assertRefused(Reason.CLASSICAL_NOT_ALLOWED, () -> login(key));
        policy = Policy.defaults().allowClassical();
        assertThat(login(key).trustProtection()).isEqualTo(Protection.CLASSICAL);
    }
}
