package org.pqtrust.emrtd;

import java.security.cert.X509Certificate;
import java.util.List;
import org.pqtrust.emrtd.internal.cms.CmsMessage;
import org.pqtrust.emrtd.internal.lint.CertificateProfiles;
import org.pqtrust.emrtd.internal.lint.CrlProfile;
import org.pqtrust.emrtd.internal.lint.Findings;
import org.pqtrust.emrtd.internal.trust.SignerRules;
import org.pqtrust.pki.RevocationList;

/**
 * Reports where a certificate, a CRL or a master list departs from the profiles of ICAO Doc 9303-12. A post-quantum algorithm is
 * not reported, although the profiles do not list any. Each method returns one sentence for each departure.
 *
 * <pre>{@code
 * CertificateLint.of(certificate).forEach(System.out::println);
 * }</pre>
 */
public final class CertificateLint {
    private CertificateLint() {}

    /** Checks the certificate of a CSCA, a link, a Document Signer, a signer of lists, LDS2 records or bar codes, or a party to communication. */
    public static List<String> of(X509Certificate certificate) {
        return CertificateProfiles.check(certificate);
    }

    /** Checks a CSCA's CRL. */
    public static List<String> ofCrl(RevocationList crl) {
        return CrlProfile.check(crl);
    }

    /** Checks the form of a master list and its signer's certificate, but not the certificates in the list. */
    public static List<String> ofMasterList(byte[] encoded) {
        return CmsMessage.guarded("The master list", () -> {
            CmsMessage message = MasterList.open(encoded);
            X509Certificate signer = message.chain(List.of()).get(0);
            List<X509Certificate> listed = MasterList.content(message);
            Findings findings = new Findings();
            findings.expect(message.signedData().getVersion().hasValue(3), "Its SignedData is not of version 3.");
            findings.expect(message.signedData().getCRLs() == null, "It holds CRLs.");
            findings.expect(message.signingTime() != null, "It has no signing time.");
            findings.expect(
                    listed.stream().allMatch(SignerRules::isMeantAsCsca),
                    "It lists a certificate that is no CSCA's or link.");
            findings.expect(
                    listed.stream()
                            .anyMatch(csca -> csca.getSubjectX500Principal().equals(signer.getIssuerX500Principal())),
                    "It does not list its signer's CSCA.");
            findings.expect(SignerRules.signsMasterLists(signer), "Its signer is no master list signer.");
            of(signer).forEach(finding -> findings.expect(false, "Its signer's certificate: " + finding));
            return findings.toList();
        });
    }
}
