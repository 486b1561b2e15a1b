package org.pqtrust.emrtd.internal.lint;

import static org.pqtrust.emrtd.internal.lint.Findings.Presence.MANDATORY;
import static org.pqtrust.emrtd.internal.lint.Findings.Presence.OPTIONAL;

import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.bouncycastle.asn1.ASN1Sequence;
import org.bouncycastle.asn1.x509.CRLNumber;
import org.bouncycastle.asn1.x509.CertificateList;
import org.bouncycastle.asn1.x509.Extension;
import org.bouncycastle.asn1.x509.Extensions;
import org.bouncycastle.asn1.x509.GeneralNames;
import org.bouncycastle.asn1.x509.TBSCertList;
import org.pqtrust.pki.RevocationList;

/** The profile of a CSCA's CRL (ICAO Doc 9303-12, section 7.1.4). */
public final class CrlProfile {
    private static final Duration LONGEST = Duration.ofDays(90);

    private CrlProfile() {}

    public static List<String> check(RevocationList list) {
        CertificateList encoded = CertificateList.getInstance(list.encoded());
        TBSCertList signed = encoded.getTBSCertList();
        Extensions extensions = signed.getExtensions();
        Findings findings = new Findings();
        findings.expect(signed.getVersionNumber() == 2, "It is not of version 2.");
        findings.signature(signed.getSignature(), encoded.getSignatureAlgorithm());
        findings.name(signed.getIssuer(), "issuer");
        findings.time(signed.getThisUpdate());
        findings.expect(!hasEmptyList(signed), "Its list of revoked certificates is there, and empty.");
        findings.expect(list.nextUpdate().isPresent(), "It has no time for the next update.");
        list.nextUpdate().ifPresent(end -> {
            findings.time(signed.getNextUpdate());
            findings.expect(!end.isAfter(list.thisUpdate().plus(LONGEST)), "It lasts over 90 days.");
        });
        findings.authorityKey(Extensions.getExtension(extensions, Extension.authorityKeyIdentifier), MANDATORY);
        findings.extension(
                Extensions.getExtension(extensions, Extension.issuerAlternativeName),
                "issuer alternative name",
                OPTIONAL,
                GeneralNames::getInstance);
        findings.extension(
                Extensions.getExtension(extensions, Extension.cRLNumber),
                "CRL number",
                MANDATORY,
                value -> findings.expect(
                        CRLNumber.getInstance(value).getCRLNumber().bitLength() < 160,
                        "Its CRL number has more than 20 bytes."));
        findings.forbidden(Extensions.getExtension(extensions, Extension.deltaCRLIndicator), "a delta CRL indicator");
        findings.forbidden(
                Extensions.getExtension(extensions, Extension.issuingDistributionPoint),
                "an issuing distribution point");
        findings.forbidden(Extensions.getExtension(extensions, Extension.freshestCRL), "a freshest CRL");
        for (TBSCertList.CRLEntry entry : signed.getRevokedCertificates()) {
            findings.forbidden(Extensions.getExtension(entry.getExtensions(), Extension.reasonCode), "reason codes");
            findings.forbidden(
                    Extensions.getExtension(entry.getExtensions(), Extension.instructionCode), "hold instructions");
            findings.forbidden(
                    Extensions.getExtension(entry.getExtensions(), Extension.invalidityDate), "invalidity dates");
            findings.forbidden(
                    Extensions.getExtension(entry.getExtensions(), Extension.certificateIssuer),
                    "entries of other issuers");
            findings.othersNotCritical(
                    entry.getExtensions(),
                    Set.of(
                            Extension.reasonCode,
                            Extension.instructionCode,
                            Extension.invalidityDate,
                            Extension.certificateIssuer));
        }
        return findings.toList();
    }

    private static boolean hasEmptyList(TBSCertList signed) {
        return Stream.of(ASN1Sequence.getInstance(signed.toASN1Primitive()).toArray())
                .anyMatch(field -> field instanceof ASN1Sequence list && list.size() == 0);
    }
}
