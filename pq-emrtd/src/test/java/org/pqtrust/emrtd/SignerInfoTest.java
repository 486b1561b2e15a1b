package org.pqtrust.emrtd;

import static org.assertj.core.api.Assertions.assertThat;
import static org.pqtrust.testing.Refusals.assertRefused;

import java.io.IOException;
import java.math.BigInteger;
import java.nio.file.Path;
import java.security.cert.X509Certificate;
import java.util.List;
import org.bouncycastle.asn1.ASN1Encodable;
import org.bouncycastle.asn1.ASN1Encoding;
import org.bouncycastle.asn1.ASN1Integer;
import org.bouncycastle.asn1.ASN1OctetString;
import org.bouncycastle.asn1.BERTags;
import org.bouncycastle.asn1.DEROctetString;
import org.bouncycastle.asn1.DERPrintableString;
import org.bouncycastle.asn1.DERSequence;
import org.bouncycastle.asn1.DERSet;
import org.bouncycastle.asn1.DLSequence;
import org.bouncycastle.asn1.DLSet;
import org.bouncycastle.asn1.DLTaggedObject;
import org.bouncycastle.asn1.cms.Attribute;
import org.bouncycastle.asn1.cms.CMSAttributes;
import org.bouncycastle.asn1.cms.CMSObjectIdentifiers;
import org.bouncycastle.asn1.cms.ContentInfo;
import org.bouncycastle.asn1.cms.IssuerAndSerialNumber;
import org.bouncycastle.asn1.cms.SignedData;
import org.bouncycastle.asn1.cms.SignerIdentifier;
import org.bouncycastle.asn1.x500.X500Name;
import org.bouncycastle.asn1.x509.Extension;
import org.bouncycastle.cert.X509CertificateHolder;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.pqtrust.core.Algorithm;
import org.pqtrust.core.Policy;
import org.pqtrust.core.PrivateCredential;
import org.pqtrust.core.Protection;
import org.pqtrust.core.Reason;
import org.pqtrust.core.internal.shared.Der;
import org.pqtrust.core.internal.shared.Digest;
import org.pqtrust.core.internal.shared.Handles;
import org.pqtrust.core.internal.shared.SignatureScheme;
import org.pqtrust.core.internal.shared.X509Signatures;
import org.pqtrust.emrtd.internal.cms.CmsMessage;
import org.pqtrust.emrtd.internal.cms.CmsSigner;
import org.pqtrust.emrtd.internal.shared.Specimen;
import org.pqtrust.emrtd.internal.trust.SignerRules;
import org.pqtrust.pki.CertificateProfile;
import org.pqtrust.pki.KeyPurpose;
import org.pqtrust.pki.internal.shared.X509Parts;
import org.pqtrust.testing.BothProviders;
import org.pqtrust.testing.TestKeys;

/** The ways in which a SignerInfo can name its signer and hold its attributes. */
@BothProviders
class SignerInfoTest {
    private Specimen state;
    private ChipFiles chip;
    private CmsMessage sod;
    private PrivateCredential key;
    private X509Certificate certificate;
    private SignerIdentifier named;
    private Digest digest = Digest.SHA512;
    private Policy policy = Policy.defaults();

    @BeforeEach
    void issue(@TempDir Path folder) throws IOException {
        state = States.of(folder, "UT", States.PURE);
        chip = States.passport(state);
        sod = States.open(chip);
        key = state.signers().get(0);
        certificate = key.publicCredential().certificates().get(0);
        named = byNumber(X509Parts.holder(certificate).getIssuer(), certificate.getSerialNumber());
    }

    private static SignerIdentifier byNumber(X500Name issuer, BigInteger serial) {
        return new SignerIdentifier(new IssuerAndSerialNumber(issuer, serial));
    }

    /** Signs the attributes in the order given, which is not DER's. */
    private VerifiedPassport verify(ASN1Encodable... types) throws IOException {
        DLSet attributes = new DLSet(new ASN1Encodable[] {
            CmsSigner.attribute(CMSAttributes.messageDigest, new DEROctetString(digest.of(sod.content()))),
            new Attribute(CMSAttributes.contentType, new DLSet(types))
        });
        byte[] value =
                Handles.of(key).sign(SignatureScheme.of(key.algorithm()), attributes.getEncoded(ASN1Encoding.DL));
        DLSequence signer = new DLSequence(new ASN1Encodable[] {
            new ASN1Integer(named.isTagged() ? 3 : 1),
            named,
            CmsSigner.identifier(digest),
            new DLTaggedObject(false, 0, attributes),
            X509Signatures.signer(key).getAlgorithmIdentifier(),
            new DEROctetString(value)
        });
        SignedData data = new SignedData(
                new DLSet(),
                new ContentInfo(sod.type(), new DEROctetString(sod.content())),
                new DLSet(X509Parts.holder(certificate).toASN1Structure()),
                null,
                new DLSet(signer));
        byte[] file = new DLTaggedObject(
                        true, BERTags.APPLICATION, 23, new ContentInfo(CMSObjectIdentifiers.signedData, data))
                .getEncoded(ASN1Encoding.DL);
        return States.inspector(state).policy(policy).build().verify(ChipFiles.of(null, file, chip.dataGroups()));
    }

    @Test
    void attributesMayBeSignedAsWrittenAndHaveOneValueEach() throws IOException {
        assertThat(verify(sod.type()).protection()).isEqualTo(Protection.POST_QUANTUM);
        assertRefused(Reason.PASSPORT_MALFORMED, () -> verify(sod.type(), CMSObjectIdentifiers.data));
        key = TestKeys.key(Algorithm.ML_DSA_44);
        assertRefused(Reason.SIGNATURE_INVALID, () -> verify(sod.type()));
    }

    @Test
    void theSignerIsTheOneThatIsNamedByKeyIdentifierOrByIssuerAndNumber() throws IOException {
        X509CertificateHolder own = X509Parts.holder(certificate);
        named = new SignerIdentifier(ASN1OctetString.getInstance(
                own.getExtension(Extension.subjectKeyIdentifier).getParsedValue()));
        assertThat(verify(sod.type()).protection()).isEqualTo(Protection.POST_QUANTUM);
        for (SignerIdentifier other : List.of(
                new SignerIdentifier(new DEROctetString(new byte[20])),
                byNumber(own.getIssuer(), BigInteger.ONE),
                byNumber(own.getSubject(), own.getSerialNumber()))) {
            named = other;
            assertRefused(Reason.CHAIN_UNTRUSTED, () -> verify(sod.type()));
        }
    }

    @Test
    void sha1UnderAPostQuantumKeyIsClassical() {
        digest = Digest.SHA1;
        assertRefused(Reason.LEGACY_NOT_ALLOWED, () -> verify(sod.type()));
        policy = policy.allowLegacy();
        assertRefused(Reason.CLASSICAL_NOT_ALLOWED, () -> verify(sod.type()));
    }

    @Test
    void aKeySignsOnlyWhileItsCertificateIsValidAndOnlyTheTypesThatItNames() {
        PrivateCredential plain = TestKeys.key(Algorithm.ML_DSA_44);
        X509Certificate undated = plain.publicCredential().certificates().get(0);
        assertRefused(
                Reason.EXPIRED,
                () -> SignerRules.signingPeriod(undated)
                        .check(undated.getNotAfter().toInstant().plusSeconds(1)));
        assertRefused(
                Reason.NOT_YET_VALID,
                () -> SignerRules.signingPeriod(undated)
                        .check(undated.getNotBefore().toInstant().minusSeconds(1)));
        byte[] blank = Der.encode(
                new DERSequence(new ASN1Encodable[] {new ASN1Integer(0), new DERSet(new DERPrintableString(" "))}));
        X509Certificate forNothing = state.cscas()
                .get(0)
                .authority()
                .issue(
                        plain.publicCredential(),
                        "CN=Signer,C=UT",
                        CertificateProfile.leaf(KeyPurpose.SIGNING)
                                .extension(SignerRules.DOCUMENT_TYPES.getId(), false, blank))
                .certificates()
                .get(0);
        assertRefused(Reason.KEY_USAGE_REFUSED, () -> SignerRules.checkSigns(forNothing, "P"));
    }
}
