package org.pqtrust.emrtd;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import java.io.IOException;
import java.math.BigInteger;
import java.nio.file.Path;
import java.security.KeyPairGenerator;
import java.security.cert.X509Certificate;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Date;
import java.util.List;
import java.util.stream.Stream;
import org.assertj.core.api.ThrowingConsumer;
import org.bouncycastle.asn1.ASN1Encodable;
import org.bouncycastle.asn1.ASN1Integer;
import org.bouncycastle.asn1.ASN1ObjectIdentifier;
import org.bouncycastle.asn1.ASN1Sequence;
import org.bouncycastle.asn1.DERNull;
import org.bouncycastle.asn1.DERPrintableString;
import org.bouncycastle.asn1.DERSequence;
import org.bouncycastle.asn1.x500.X500Name;
import org.bouncycastle.asn1.x509.BasicConstraints;
import org.bouncycastle.asn1.x509.CRLDistPoint;
import org.bouncycastle.asn1.x509.CRLNumber;
import org.bouncycastle.asn1.x509.CRLReason;
import org.bouncycastle.asn1.x509.DistributionPoint;
import org.bouncycastle.asn1.x509.DistributionPointName;
import org.bouncycastle.asn1.x509.ExtendedKeyUsage;
import org.bouncycastle.asn1.x509.Extension;
import org.bouncycastle.asn1.x509.Extensions;
import org.bouncycastle.asn1.x509.GeneralName;
import org.bouncycastle.asn1.x509.GeneralNames;
import org.bouncycastle.asn1.x509.KeyPurposeId;
import org.bouncycastle.asn1.x509.KeyUsage;
import org.bouncycastle.cert.X509CertificateHolder;
import org.bouncycastle.cert.X509v2CRLBuilder;
import org.bouncycastle.cert.X509v3CertificateBuilder;
import org.bouncycastle.cert.jcajce.JcaX509CertificateConverter;
import org.bouncycastle.operator.ContentSigner;
import org.bouncycastle.operator.jcajce.JcaContentSignerBuilder;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.pqtrust.emrtd.internal.trust.SignerRules;
import org.pqtrust.pki.RevocationList;
import org.pqtrust.pki.internal.shared.Rollovers;

/** Departs from one row of ICAO's profile tables at a time, and expects that row's finding alone. */
class CertificateLintTest {
    private static X509CertificateHolder signer;
    private static ContentSigner anyKey;

    @BeforeAll
    static void issueSigner(@TempDir Path folder) throws Exception {
        signer = new X509CertificateHolder(States.of(folder, "UT", "ml-dsa-44/ml-dsa-44")
                .signers()
                .get(0)
                .publicCredential()
                .certificates()
                .get(0)
                .getEncoded());
        anyKey = new JcaContentSignerBuilder("SHA256withECDSA")
                .build(KeyPairGenerator.getInstance("EC").generateKeyPair().getPrivate());
    }

    static Stream<Arguments> signerRows() {
        return Stream.of(
                without(Extension.authorityKeyIdentifier, "It has no authority key identifier."),
                without(Extension.keyUsage, "It has no key usage."),
                without(Extension.privateKeyUsagePeriod, "It has no private key usage period."),
                without(Extension.subjectAlternativeName, "It has no subject alternative name."),
                without(Extension.issuerAlternativeName, "It has no issuer alternative name."),
                without(Extension.cRLDistributionPoints, "It has no CRL distribution point."),
                without(SignerRules.DOCUMENT_TYPES, "It has no list of document types."),
                with(
                        Extension.keyUsage,
                        false,
                        new KeyUsage(KeyUsage.digitalSignature),
                        "Its key usage is not critical."),
                with(
                        Extension.keyUsage,
                        true,
                        new KeyUsage(KeyUsage.digitalSignature | KeyUsage.nonRepudiation),
                        "Its key usage is not exactly digitalSignature."),
                with(
                        Extension.privateKeyUsagePeriod,
                        false,
                        new DERSequence(),
                        "Its private key usage period has neither a start nor an end."),
                with(Extension.basicConstraints, false, new BasicConstraints(false), "It has basic constraints."),
                with(
                        Extension.extendedKeyUsage,
                        true,
                        new ExtendedKeyUsage(KeyPurposeId.id_kp_clientAuth),
                        "It has an extended key usage."),
                with(
                        Extension.subjectAlternativeName,
                        false,
                        new GeneralNames(new GeneralName(GeneralName.dNSName, "example.org")),
                        "Its subject alternative name has no locality with the state's code."),
                with(
                        Extension.issuerAlternativeName,
                        false,
                        new GeneralNames(new GeneralName(new X500Name("L=UTO"))),
                        "Its issuer alternative name has no e-mail address, host name or URL."),
                with(
                        Extension.cRLDistributionPoints,
                        false,
                        pointAt("ftp://example.org/a.crl"),
                        "Its CRL distribution point is not an HTTP, HTTPS or LDAP URL."),
                with(Extension.freshestCRL, false, pointAt("https://example.org/a.crl"), "It has a freshest CRL."),
                with(Extension.inhibitAnyPolicy, false, new ASN1Integer(0), "It has an inhibitAnyPolicy."),
                with(Rollovers.NAME_CHANGE, false, DERNull.INSTANCE, "It has a name change extension."),
                with(
                        SignerRules.DOCUMENT_TYPES,
                        false,
                        new DERSequence(new DERPrintableString("P")),
                        "Its list of document types is not a version of 0 and a set of codes of one or two characters."),
                with(
                        new ASN1ObjectIdentifier("2.999.1"),
                        true,
                        DERNull.INSTANCE,
                        "Its extension 2.999.1 is critical."));
    }

    @ParameterizedTest(name = "{1}")
    @MethodSource("signerRows")
    void aSignerThatDepartsFromOneRowHasOneFinding(ThrowingConsumer<X509v3CertificateBuilder> change, String finding)
            throws Exception {
        X509v3CertificateBuilder builder = new X509v3CertificateBuilder(signer);
        change.accept(builder);
        assertThat(lint(builder)).containsExactly(finding);
    }

    @Test
    void signersOfBarCodesAndLds2RecordsHaveTheirOwnProfiles() throws Exception {
        String barCodes = "2.23.136.1.1.11.1";
        String visas = "2.23.136.1.1.9.8.2";
        assertThat(lint(compact("C=UT,CN=TS", barCodes))).isEmpty();
        assertThat(lint(compact("C=UT,CN=Visas", visas))).isEmpty();
        assertThat(lint(compact("C=UT,CN=Visas", barCodes)))
                .containsExactly("Its subject is not just a country and a common name of two capitals or digits.");
        assertThat(lint(compact("C=UT,O=Ministry,CN=Visas", visas)))
                .containsExactly("Its subject is not just a country and a common name of up to nine characters.");
        assertThat(lint(compact("C=UT,CN=Visas", visas).addExtension(signer.getExtension(Extension.keyUsage))))
                .containsExactly("It has the extension 2.5.29.15.");
    }

    @Test
    void onlyASinglePointOfContactMustNameItsCrl() throws Exception {
        String finding = "It has no CRL distribution point.";
        assertThat(lint(compact("C=UT,CN=SPOC TLS client", "2.23.136.1.1.10.1")))
                .contains(finding);
        assertThat(lint(compact("C=UT,CN=TLS client", KeyPurposeId.id_kp_clientAuth.getId())))
                .isNotEmpty()
                .doesNotContain(finding);
    }

    @Test
    void aCrlThatDepartsFromOneRowHasOneFinding() throws Exception {
        assertThat(lint(crl(90))).isEmpty();
        assertThat(lint(crl(91))).containsExactly("It lasts over 90 days.");
        assertThat(lint(crl(90).removeExtension(Extension.cRLNumber))).containsExactly("It has no CRL number.");
        assertThat(lint(crl(90).addCRLEntry(BigInteger.TEN, signer.getNotBefore(), CRLReason.keyCompromise)))
                .containsExactly("It has reason codes.");
        Extensions own = new Extensions(Extension.create(new ASN1ObjectIdentifier("2.999.1"), true, DERNull.INSTANCE));
        assertThat(lint(crl(90).addCRLEntry(BigInteger.TEN, signer.getNotBefore(), own)))
                .containsExactly("Its extension 2.999.1 is critical.");
    }

    @Test
    void anEmptyListOfRevokedCertificatesMustBeLeftOut() throws Exception {
        ASN1Encodable[] whole =
                ASN1Sequence.getInstance(crl(90).build(anyKey).getEncoded()).toArray();
        List<ASN1Encodable> fields =
                new ArrayList<>(List.of(ASN1Sequence.getInstance(whole[0]).toArray()));
        fields.add(fields.size() - 1, new DERSequence());
        whole[0] = new DERSequence(fields.toArray(ASN1Encodable[]::new));
        assertThat(CertificateLint.ofCrl(RevocationList.parse(new DERSequence(whole).getEncoded())
                        .get(0)))
                .containsExactly("Its list of revoked certificates is there, and empty.");
    }

    private static Arguments without(ASN1ObjectIdentifier extension, String finding) {
        return arguments(
                (ThrowingConsumer<X509v3CertificateBuilder>) builder -> builder.removeExtension(extension), finding);
    }

    private static Arguments with(
            ASN1ObjectIdentifier extension, boolean critical, ASN1Encodable value, String finding) {
        ThrowingConsumer<X509v3CertificateBuilder> change = builder -> {
            if (builder.hasExtension(extension)) {
                builder.removeExtension(extension);
            }
            builder.addExtension(extension, critical, value);
        };
        return arguments(change, finding);
    }

    private static CRLDistPoint pointAt(String url) {
        GeneralNames names = new GeneralNames(new GeneralName(GeneralName.uniformResourceIdentifier, url));
        return new CRLDistPoint(
                new DistributionPoint[] {new DistributionPoint(new DistributionPointName(names), null, null)});
    }

    private static X509v3CertificateBuilder compact(String subject, String purpose) throws IOException {
        return new X509v3CertificateBuilder(
                        signer.getIssuer(),
                        BigInteger.ONE,
                        signer.getNotBefore(),
                        signer.getNotAfter(),
                        new X500Name(subject),
                        signer.getSubjectPublicKeyInfo())
                .addExtension(signer.getExtension(Extension.authorityKeyIdentifier))
                .addExtension(
                        Extension.extendedKeyUsage,
                        true,
                        new ExtendedKeyUsage(KeyPurposeId.getInstance(new ASN1ObjectIdentifier(purpose))));
    }

    private static X509v2CRLBuilder crl(int days) throws IOException {
        Instant now = signer.getNotBefore().toInstant();
        return new X509v2CRLBuilder(signer.getIssuer(), Date.from(now))
                .setNextUpdate(Date.from(now.plus(Duration.ofDays(days))))
                .addExtension(signer.getExtension(Extension.authorityKeyIdentifier))
                .addExtension(Extension.cRLNumber, false, new CRLNumber(BigInteger.ONE));
    }

    private static List<String> lint(X509v3CertificateBuilder builder) throws Exception {
        X509Certificate certificate = new JcaX509CertificateConverter().getCertificate(builder.build(anyKey));
        return CertificateLint.of(certificate);
    }

    private static List<String> lint(X509v2CRLBuilder builder) throws IOException {
        return CertificateLint.ofCrl(
                RevocationList.parse(builder.build(anyKey).getEncoded()).get(0));
    }
}
