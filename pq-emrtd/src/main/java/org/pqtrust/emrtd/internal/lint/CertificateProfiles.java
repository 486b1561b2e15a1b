package org.pqtrust.emrtd.internal.lint;

import static org.pqtrust.emrtd.internal.lint.Findings.Presence.CRITICAL;
import static org.pqtrust.emrtd.internal.lint.Findings.Presence.FORBIDDEN;
import static org.pqtrust.emrtd.internal.lint.Findings.Presence.MANDATORY;
import static org.pqtrust.emrtd.internal.lint.Findings.Presence.OPTIONAL;

import java.security.cert.X509Certificate;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.bouncycastle.asn1.ASN1Encodable;
import org.bouncycastle.asn1.ASN1Integer;
import org.bouncycastle.asn1.ASN1Null;
import org.bouncycastle.asn1.ASN1ObjectIdentifier;
import org.bouncycastle.asn1.ASN1PrintableString;
import org.bouncycastle.asn1.ASN1Sequence;
import org.bouncycastle.asn1.ASN1Set;
import org.bouncycastle.asn1.misc.MiscObjectIdentifiers;
import org.bouncycastle.asn1.x500.RDN;
import org.bouncycastle.asn1.x500.X500Name;
import org.bouncycastle.asn1.x500.style.BCStyle;
import org.bouncycastle.asn1.x509.AlgorithmIdentifier;
import org.bouncycastle.asn1.x509.CRLDistPoint;
import org.bouncycastle.asn1.x509.CertificatePolicies;
import org.bouncycastle.asn1.x509.DistributionPoint;
import org.bouncycastle.asn1.x509.ExtendedKeyUsage;
import org.bouncycastle.asn1.x509.Extension;
import org.bouncycastle.asn1.x509.GeneralName;
import org.bouncycastle.asn1.x509.GeneralNames;
import org.bouncycastle.asn1.x509.KeyPurposeId;
import org.bouncycastle.asn1.x509.KeyUsage;
import org.bouncycastle.asn1.x509.PrivateKeyUsagePeriod;
import org.bouncycastle.asn1.x509.SubjectKeyIdentifier;
import org.bouncycastle.asn1.x509.TBSCertificate;
import org.bouncycastle.asn1.x9.X9ObjectIdentifiers;
import org.bouncycastle.cert.X509CertificateHolder;
import org.jspecify.annotations.Nullable;
import org.pqtrust.core.internal.shared.EcCurves;
import org.pqtrust.emrtd.internal.trust.Countries;
import org.pqtrust.emrtd.internal.trust.SignerRules;
import org.pqtrust.pki.internal.shared.Rollovers;
import org.pqtrust.pki.internal.shared.UsageRules;
import org.pqtrust.pki.internal.shared.X509Parts;

/** The profiles of a certificate's fields and extensions (ICAO Doc 9303-12, sections 7.1.1 to 7.1.3 and 7.2.1). */
public final class CertificateProfiles {
    private static final KeyPurposeId DEVIATION_LISTS =
            KeyPurposeId.getInstance(new ASN1ObjectIdentifier("2.23.136.1.1.8"));

    private static final ASN1ObjectIdentifier LDS2_PURPOSES = new ASN1ObjectIdentifier("2.23.136.1.1.9");
    private static final ASN1ObjectIdentifier SPOC_PURPOSES = new ASN1ObjectIdentifier("2.23.136.1.1.10");
    private static final ASN1ObjectIdentifier BAR_CODE_PURPOSES = new ASN1ObjectIdentifier("2.23.136.1.1.11");

    /** The columns of the profile tables. */
    private enum Kind {
        CSCA,
        LINK,
        DOCUMENT_SIGNER,
        LIST_SIGNER,
        COMMUNICATION,
        LDS2_SIGNER,
        BAR_CODE_SIGNER
    }

    private final X509Certificate certificate;
    private final X509CertificateHolder fields;
    private final Findings findings = new Findings();
    private final Set<ASN1ObjectIdentifier> checked = new HashSet<>();
    private Kind kind = Kind.DOCUMENT_SIGNER;

    /** Whether the certificate is for a state's single point of contact, which must name its CRL. */
    private boolean spoc;

    private CertificateProfiles(X509Certificate certificate) {
        this.certificate = certificate;
        this.fields = X509Parts.holder(certificate);
    }

    public static List<String> check(X509Certificate certificate) {
        CertificateProfiles lint = new CertificateProfiles(certificate);
        lint.findings.reading("purpose", () -> lint.kind = lint.kind());
        lint.findings.reading("purpose", () -> lint.spoc = lint.hasPurposeUnder(SPOC_PURPOSES));
        lint.findings.reading("body", lint::body);
        if (lint.kind == Kind.LDS2_SIGNER || lint.kind == Kind.BAR_CODE_SIGNER) {
            lint.compactSigner();
        } else {
            lint.keys();
            lint.names();
            lint.others();
        }
        return lint.findings.toList();
    }

    private Kind kind() {
        if (SignerRules.isMeantAsCsca(certificate)) {
            return X509Parts.isSelfIssued(certificate) ? Kind.CSCA : Kind.LINK;
        }
        if (hasPurposeUnder(BAR_CODE_PURPOSES)) {
            return Kind.BAR_CODE_SIGNER;
        }
        if (hasPurposeUnder(LDS2_PURPOSES)) {
            return Kind.LDS2_SIGNER;
        }
        ExtendedKeyUsage usage = ExtendedKeyUsage.fromExtensions(fields.getExtensions());
        if (usage == null || SignerRules.has(certificate, SignerRules.DOCUMENT_TYPES)) {
            return Kind.DOCUMENT_SIGNER;
        }
        return SignerRules.signsMasterLists(certificate) || usage.hasKeyPurposeId(DEVIATION_LISTS)
                ? Kind.LIST_SIGNER
                : Kind.COMMUNICATION;
    }

    private boolean hasPurposeUnder(ASN1ObjectIdentifier arc) {
        ExtendedKeyUsage usage = ExtendedKeyUsage.fromExtensions(fields.getExtensions());
        return usage != null
                && Stream.of(usage.getUsages())
                        .anyMatch(purpose -> purpose.toOID().on(arc));
    }

    private boolean isAuthority() {
        return kind == Kind.CSCA || kind == Kind.LINK;
    }

    private void body() {
        TBSCertificate signed = fields.toASN1Structure().getTBSCertificate();
        findings.expect(fields.getVersionNumber() == 3, "It is not of version 3.");
        findings.expect(
                fields.getSerialNumber().signum() > 0
                        && fields.getSerialNumber().bitLength() < 160,
                "Its serial number is not positive, or has more than 20 bytes.");
        findings.name(fields.getSubject(), "subject");
        if (!X509Parts.isSelfIssued(certificate)) {
            findings.name(fields.getIssuer(), "issuer");
        }
        findings.expect(
                Countries.of(fields.getSubject()).equals(Countries.of(fields.getIssuer())),
                "Its subject and its issuer are of different countries.");

        AlgorithmIdentifier key = fields.getSubjectPublicKeyInfo().getAlgorithm();
        findings.expect(
                !X9ObjectIdentifiers.id_ecPublicKey.equals(key.getAlgorithm()) || EcCurves.isExplicit(key),
                "Its curve is named and not spelled out.");
        findings.signature(signed.getSignature(), fields.getSignatureAlgorithm());
        findings.time(signed.getStartDate());
        findings.time(signed.getEndDate());
        findings.expect(
                signed.getIssuerUniqueId() == null && signed.getSubjectUniqueId() == null,
                "It has a unique identifier.");
    }

    /** Checks a signer of LDS2 records or bar codes, whose certificate holds no more than it must (tables 7 and 8). */
    private void compactSigner() {
        boolean barCodes = kind == Kind.BAR_CODE_SIGNER;
        RDN[] names = fields.getSubject().getRDNs(BCStyle.CN);
        findings.expect(
                fields.getSubject().size() == 2
                        && names.length == 1
                        && names[0].getFirst().getValue().toString().matches(barCodes ? "[A-Z0-9]{2}" : ".{1,9}"),
                "Its subject is not just a country and a common name of "
                        + (barCodes ? "two capitals or digits." : "up to nine characters."));
        findings.authorityKey(take(Extension.authorityKeyIdentifier), MANDATORY);
        findings.extension(
                take(Extension.extendedKeyUsage), "extended key usage", CRITICAL, ExtendedKeyUsage::getInstance);
        if (barCodes) {
            findings.extension(
                    take(SignerRules.DOCUMENT_TYPES), "list of document types", OPTIONAL, this::documentTypes);
        }
        for (ASN1ObjectIdentifier oid : fields.getExtensions().getExtensionOIDs()) {
            findings.expect(checked.contains(oid), "It has the extension " + oid + ".");
        }
    }

    /** Checks the extensions that name the keys and say what they are for. */
    private void keys() {
        findings.authorityKey(take(Extension.authorityKeyIdentifier), kind == Kind.CSCA ? OPTIONAL : MANDATORY);
        findings.extension(
                take(Extension.subjectKeyIdentifier),
                "subject key identifier",
                isAuthority() ? MANDATORY : OPTIONAL,
                SubjectKeyIdentifier::getInstance);
        findings.extension(
                take(Extension.keyUsage),
                "key usage",
                CRITICAL,
                value -> findings.expect(
                        kind == Kind.COMMUNICATION
                                || UsageRules.isOnlyFor(
                                        certificate,
                                        isAuthority()
                                                ? KeyUsage.keyCertSign | KeyUsage.cRLSign
                                                : KeyUsage.digitalSignature),
                        "Its key usage is not exactly "
                                + (isAuthority() ? "keyCertSign and cRLSign." : "digitalSignature.")));
        boolean signsForDocuments = isAuthority() || kind == Kind.DOCUMENT_SIGNER;
        findings.extension(
                take(Extension.privateKeyUsagePeriod),
                "private key usage period",
                signsForDocuments ? MANDATORY : OPTIONAL,
                value -> {
                    PrivateKeyUsagePeriod period = PrivateKeyUsagePeriod.getInstance(value);
                    findings.expect(
                            period.getNotBefore() != null || period.getNotAfter() != null,
                            "Its private key usage period has neither a start nor an end.");
                });
        findings.extension(
                take(Extension.extendedKeyUsage),
                signsForDocuments ? "an extended key usage" : "extended key usage",
                signsForDocuments ? FORBIDDEN : CRITICAL,
                ExtendedKeyUsage::getInstance);
        findings.extension(
                take(Extension.basicConstraints),
                "basic constraints",
                isAuthority() ? CRITICAL : FORBIDDEN,
                value -> findings.expect(
                        certificate.getBasicConstraints() == 0, "It is not an authority with a path length of 0."));
        findings.extension(
                take(SignerRules.DOCUMENT_TYPES),
                kind == Kind.DOCUMENT_SIGNER ? "list of document types" : "a list of document types",
                kind == Kind.DOCUMENT_SIGNER ? MANDATORY : FORBIDDEN,
                this::documentTypes);
    }

    private void documentTypes(ASN1Encodable value) {
        findings.expect(
                value instanceof ASN1Sequence list
                        && list.size() == 2
                        && new ASN1Integer(0).equals(list.getObjectAt(0))
                        && list.getObjectAt(1) instanceof ASN1Set types
                        && types.size() > 0
                        && Stream.of(types.toArray())
                                .allMatch(type -> type instanceof ASN1PrintableString code
                                        && code.getString().matches(".{1,2}")),
                "Its list of document types is not a version of 0 and a set of codes of one or two characters.");
    }

    /** Checks the extensions that say who the state is, and where its CRL is. */
    private void names() {
        findings.extension(
                take(Extension.subjectAlternativeName),
                "subject alternative name",
                MANDATORY,
                value -> alternativeName(value, "subject"));
        findings.extension(
                take(Extension.issuerAlternativeName),
                "issuer alternative name",
                MANDATORY,
                value -> alternativeName(value, "issuer"));
        findings.extension(
                take(Extension.cRLDistributionPoints),
                "CRL distribution point",
                kind == Kind.COMMUNICATION && !spoc ? OPTIONAL : MANDATORY,
                value -> {
                    for (DistributionPoint point :
                            CRLDistPoint.getInstance(value).getDistributionPoints()) {
                        findings.expect(
                                point.getReasons() == null && point.getCRLIssuer() == null,
                                "Its CRL distribution point has reasons or a CRL issuer.");
                        findings.expect(
                                point.getDistributionPoint() != null
                                        && point.getDistributionPoint().getName() instanceof GeneralNames names
                                        && Stream.of(names.getNames())
                                                .allMatch(name -> name.getName()
                                                        .toString()
                                                        .matches("(?is)(https?|ldap)://.+")),
                                "Its CRL distribution point is not an HTTP, HTTPS or LDAP URL.");
                    }
                });
        findings.extension(
                take(Rollovers.NAME_CHANGE),
                isAuthority() ? "name change extension" : "a name change extension",
                kind == Kind.LINK ? MANDATORY : kind == Kind.CSCA ? OPTIONAL : FORBIDDEN,
                ASN1Null::getInstance);
    }

    private void alternativeName(ASN1Encodable value, String role) {
        List<GeneralName> names = List.of(GeneralNames.getInstance(value).getNames());
        findings.expect(
                names.stream()
                        .anyMatch(name -> Set.of(
                                        GeneralName.rfc822Name,
                                        GeneralName.dNSName,
                                        GeneralName.uniformResourceIdentifier)
                                .contains(name.getTagNo())),
                "Its " + role + " alternative name has no e-mail address, host name or URL.");
        findings.expect(
                names.stream()
                        .anyMatch(name ->
                                name.getName() instanceof X500Name state && state.getRDNs(BCStyle.L).length > 0),
                "Its " + role + " alternative name has no locality with the state's code.");
    }

    private void others() {
        findings.extension(
                take(Extension.certificatePolicies),
                "list of certificate policies",
                OPTIONAL,
                CertificatePolicies::getInstance);
        findings.forbidden(take(Extension.nameConstraints), "name constraints");
        findings.forbidden(take(Extension.policyConstraints), "policy constraints");
        findings.forbidden(take(Extension.policyMappings), "policy mappings");
        findings.forbidden(take(Extension.inhibitAnyPolicy), "an inhibitAnyPolicy");
        findings.forbidden(take(Extension.freshestCRL), "a freshest CRL");
        findings.forbidden(take(Extension.subjectDirectoryAttributes), "subject directory attributes");
        findings.forbidden(take(MiscObjectIdentifiers.netscapeCertType), "a Netscape certificate type");
        findings.othersNotCritical(fields.getExtensions(), checked);
    }

    private @Nullable Extension take(ASN1ObjectIdentifier oid) {
        checked.add(oid);
        return fields.getExtension(oid);
    }
}
