package org.pqtrust.emrtd;

import static org.pqtrust.core.internal.shared.Texts.quote;

import java.security.cert.X509Certificate;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.bouncycastle.asn1.ASN1Encodable;
import org.bouncycastle.asn1.ASN1Integer;
import org.bouncycastle.asn1.ASN1ObjectIdentifier;
import org.bouncycastle.asn1.DERGeneralizedTime;
import org.bouncycastle.asn1.DERNull;
import org.bouncycastle.asn1.DERPrintableString;
import org.bouncycastle.asn1.DERSequence;
import org.bouncycastle.asn1.DERSet;
import org.bouncycastle.asn1.DERTaggedObject;
import org.bouncycastle.asn1.icao.ICAOObjectIdentifiers;
import org.bouncycastle.asn1.x500.X500Name;
import org.bouncycastle.asn1.x500.X500NameBuilder;
import org.bouncycastle.asn1.x500.style.BCStyle;
import org.bouncycastle.asn1.x509.ExtendedKeyUsage;
import org.bouncycastle.asn1.x509.Extension;
import org.bouncycastle.asn1.x509.GeneralName;
import org.bouncycastle.asn1.x509.GeneralNames;
import org.bouncycastle.asn1.x509.KeyPurposeId;
import org.pqtrust.core.Algorithm;
import org.pqtrust.core.PqTrustException;
import org.pqtrust.core.Protection;
import org.pqtrust.core.PublicCredential;
import org.pqtrust.core.Reason;
import org.pqtrust.core.internal.shared.CertificateIssuer;
import org.pqtrust.core.internal.shared.Certificates;
import org.pqtrust.core.internal.shared.Checks;
import org.pqtrust.core.internal.shared.Der;
import org.pqtrust.emrtd.internal.sod.HybridOids;
import org.pqtrust.emrtd.internal.trust.Countries;
import org.pqtrust.emrtd.internal.trust.SignerRules;
import org.pqtrust.pki.AuthoritySetup;
import org.pqtrust.pki.CertificateAuthority;
import org.pqtrust.pki.CertificateProfile;
import org.pqtrust.pki.CertificateRequest;
import org.pqtrust.pki.IssuedCertificate;
import org.pqtrust.pki.KeyPurpose;
import org.pqtrust.pki.internal.shared.AlternativeNames;
import org.pqtrust.pki.internal.shared.Rollovers;
import org.pqtrust.pki.internal.shared.X509Parts;

/**
 * A Country Signing CA (CSCA): a {@link CertificateAuthority} that issues certificates by the profiles of ICAO Doc
 * 9303-12. To revoke, use {@link #authority()}.
 *
 * <pre>{@code
 * Csca csca = Csca.create(
 *         CertificateAuthority.in(Path.of("csca")).password(password),
 *         Algorithm.ML_DSA_87,
 *         "CN=CSCA,O=Ministry,C=NL",
 *         "csca@example.org",
 *         "http://example.org/csca.crl");
 *
 * PrivateCredential key = PrivateCredential.generate(Algorithm.ML_DSA_65);
 * CertificateRequest csr = CertificateRequest.of(key, "CN=Document Signer,C=NL");
 * PrivateCredential signer = key.withCertificate(csca.issueSigner(csr, SignerTerms.defaults()));
 * }</pre>
 */
public final class Csca {
    private static final Duration KEY_USE = Duration.ofDays(5 * 365);
    private static final Duration DOCUMENT_LIFE = Duration.ofDays(3660);
    private static final Duration CSCA_LIFE = KEY_USE.plus(DOCUMENT_LIFE).plusDays(365);
    private static final Duration LIST_SIGNER_LIFE = Duration.ofDays(3 * 365);

    private final CertificateAuthority authority;
    private final Clock clock;

    private Csca(CertificateAuthority authority, Clock clock) {
        this.authority = authority;
        this.clock = clock;
    }

    /**
     * Creates a CSCA. Its key may sign for five years from now, by the setup's clock. Its certificate stays valid
     * until the last passport under that key has expired.
     *
     * @param subject with a country and a common name, such as {@code CN=CSCA,O=Ministry,C=NL}
     * @param contact an e-mail address or URL at which other states reach it
     * @param crlUrl where its CRL is published
     */
    public static Csca create(
            AuthoritySetup setup, Algorithm algorithm, String subject, String contact, String crlUrl) {
        X500Name name = CertificateIssuer.parseName(subject);
        checkName(name, Countries.alpha2(Countries.of(name)));
        setup.crlUrl(crlUrl);
        GeneralNames names = new GeneralNames(new GeneralName[] {
            AlternativeNames.parse(contact),
            new GeneralName(new X500NameBuilder()
                    .addRDN(BCStyle.L, Countries.stateOf(Countries.of(name)))
                    .build())
        });

        CertificateProfile profile = CertificateProfile.root()
                .pathLength(0)
                .validFor(CSCA_LIFE)
                .explicitCurve()
                .extension(Extension.subjectAlternativeName.getId(), false, Der.encode(names))
                .extension(Extension.issuerAlternativeName.getId(), false, Der.encode(names))
                .extension(
                        Extension.cRLDistributionPoints.getId(), false, Der.encode(X509Parts.distributionPoint(crlUrl)))
                .extension(
                        Extension.privateKeyUsagePeriod.getId(),
                        false,
                        usagePeriod(setup.clock().instant(), KEY_USE));
        return new Csca(setup.createRoot(algorithm, subject, profile), setup.clock());
    }

    /**
     * Uses an authority as a CSCA.
     *
     * @throws PqTrustException {@link Reason#PROFILE_VIOLATED} if its certificate is not a CSCA's
     */
    public static Csca of(CertificateAuthority authority) {
        return of(authority, Clock.systemUTC());
    }

    /** Uses an authority as a CSCA. Give the same clock that the authority was opened with. */
    public static Csca of(CertificateAuthority authority, Clock clock) {
        requireProfile(authority.certificate());
        return new Csca(authority, clock);
    }

    /** Returns the authority, to revoke and to sign CRLs. */
    public CertificateAuthority authority() {
        return authority;
    }

    /** Issues a Document Signer's certificate. The signer must be of the CSCA's country. */
    public PublicCredential issueSigner(CertificateRequest request, SignerTerms terms) {
        if (terms.isHybridOnly() && request.key().algorithm().protection() != Protection.CLASSICAL) {
            throw new PqTrustException(
                    Reason.INVALID_ARGUMENT,
                    "Only the classical half of a hybrid is marked as that; leave hybridOnly out for this key.");
        }
        DERSet types =
                new DERSet(terms.types().stream().map(DERPrintableString::new).toArray(ASN1Encodable[]::new));
        CertificateProfile profile = signerProfile(request, terms.use().plus(DOCUMENT_LIFE))
                .extension(Extension.privateKeyUsagePeriod.getId(), false, usagePeriod(clock.instant(), terms.use()))
                .extension(SignerRules.DOCUMENT_TYPES.getId(), false, Der.encode(new DERSequence(new ASN1Encodable[] {
                    new ASN1Integer(0), types
                })));
        return authority.issue(
                request,
                terms.isHybridOnly()
                        ? profile.extension(HybridOids.OURS.hybridOnly().getId(), false, Der.encode(DERNull.INSTANCE))
                        : profile);
    }

    /** Certifies a signer of master lists, for three years. The CSCA's own certificate follows, since each list must carry it. */
    public PublicCredential issueListSigner(CertificateRequest request) {
        ExtendedKeyUsage usage =
                new ExtendedKeyUsage(KeyPurposeId.getInstance(ICAOObjectIdentifiers.id_icao_cscaMasterListSigningKey));
        PublicCredential issued = authority.issue(
                request,
                signerProfile(request, LIST_SIGNER_LIFE)
                        .extension(Extension.extendedKeyUsage.getId(), true, Der.encode(usage)));
        return X509Parts.credential(List.of(issued.certificates().get(0), authority.certificate()));
    }

    /**
     * Issues a link certificate, by which this CSCA vouches for its next key. The successor may have any algorithm, and
     * another name in the same country. The link alone hands over no revocations: {@link #succeed} does both.
     */
    public X509Certificate issueLink(X509Certificate successor) {
        requireProfile(successor);
        if (!Rollovers.inOneCountry(
                authority.certificate().getSubjectX500Principal(), successor.getSubjectX500Principal())) {
            throw new PqTrustException(
                    Reason.NAME_MISMATCH,
                    "A link leads to the same CSCA's next key; give the new CSCA a subject in the old one's country.");
        }
        SignerRules.signingPeriod(authority.certificate()).check(clock.instant());
        CertificateProfile profile =
                withOwnDetails(CertificateProfile.intermediate().validFor(CSCA_LIFE));
        for (ASN1ObjectIdentifier kept : List.of(Extension.subjectAlternativeName, Extension.privateKeyUsagePeriod)) {
            profile = profile.extension(kept.getId(), false, value(successor, kept));
        }
        if (!successor.getSubjectX500Principal().equals(authority.certificate().getSubjectX500Principal())) {
            profile = profile.extension(Rollovers.NAME_CHANGE.getId(), false, Der.encode(DERNull.INSTANCE));
        }
        return authority
                .issue(
                        X509Parts.key(successor),
                        successor.getSubjectX500Principal().getName(),
                        profile)
                .certificates()
                .get(0);
    }

    /**
     * Makes this CSCA the next key of another: a rollover. The predecessor signs a link, unless it has done so or its key is used up or past
     * its usage period, and is then retired. From then on this CSCA revokes the signers of both, and its CRL covers both.
     *
     * <p>It also joins two CSCAs that have been in use side by side. If it is cut short, call it again.
     *
     * <pre>{@code
     * Csca old = Csca.of(CertificateAuthority.in(Path.of("csca-2021")).password(password).open());
     * Csca next = Csca.of(CertificateAuthority.in(Path.of("csca-2026")).password(password).open());
     * Optional<X509Certificate> link = next.succeed(old);
     * }</pre>
     *
     * @return the link, to publish with this CSCA's certificate and its new {@linkplain CertificateAuthority#crl() CRL}
     */
    public Optional<X509Certificate> succeed(Csca predecessor) {
        X509Certificate own = authority.certificate();
        Countries.require(Countries.of(predecessor.authority.certificate()), own);
        PublicCredential key = X509Parts.key(own);
        Optional<X509Certificate> link = predecessor.authority.issued().stream()
                .filter(entry -> entry.revokedAt().isEmpty())
                .map(IssuedCertificate::certificate)
                .filter(issued ->
                        Rollovers.isRootOrLink(issued) && X509Parts.key(issued).equals(key))
                .findFirst();
        if (link.isEmpty()
                && authority.successor().isEmpty()
                && predecessor.authority.successor().isEmpty()
                && predecessor.isInUse()) {
            link = Optional.of(predecessor.issueLink(own));
        }
        authority.succeed(predecessor.authority);
        return link;
    }

    private boolean isInUse() {
        try {
            SignerRules.signingPeriod(authority.certificate()).check(clock.instant());
            return authority.signaturesLeft().orElse(1) > 0;
        } catch (PqTrustException e) {
            if (e.reason() != Reason.EXPIRED) {
                throw e;
            }
            return false;
        }
    }

    private CertificateProfile signerProfile(CertificateRequest request, Duration validity) {
        Checks.canSign(request.key().algorithm());
        checkName(X500Name.getInstance(request.subject().getEncoded()), Countries.of(authority.certificate()));
        SignerRules.signingPeriod(authority.certificate()).check(clock.instant());
        return withOwnDetails(CertificateProfile.leaf(KeyPurpose.SIGNING)
                .validFor(validity)
                .without(Extension.basicConstraints.getId()));
    }

    private CertificateProfile withOwnDetails(CertificateProfile profile) {
        byte[] names = value(authority.certificate(), Extension.subjectAlternativeName);
        return profile.explicitCurve()
                .extension(Extension.subjectAlternativeName.getId(), false, names)
                .extension(Extension.issuerAlternativeName.getId(), false, names)
                .extension(
                        Extension.cRLDistributionPoints.getId(),
                        false,
                        value(authority.certificate(), Extension.cRLDistributionPoints));
    }

    private static void requireProfile(X509Certificate certificate) {
        if (!Rollovers.hasCscaForm(certificate)
                || !SignerRules.has(certificate, Extension.subjectAlternativeName)
                || !SignerRules.has(certificate, Extension.cRLDistributionPoints)) {
            throw new PqTrustException(
                    Reason.PROFILE_VIOLATED,
                    X509Parts.name(certificate) + " is no CSCA by ICAO's profile; make one with Csca.create(). "
                            + String.join(" ", CertificateLint.of(certificate)));
        }
    }

    private static void checkName(X500Name subject, String country) {
        if (!subject.toString().contains("C=" + country)
                || !Countries.of(subject).equals(country)) {
            throw new PqTrustException(
                    Reason.COUNTRY_MISMATCH,
                    "The subject " + quote(subject) + " must have C=" + country + "; correct it.");
        }
        if (subject.getRDNs(BCStyle.CN).length == 0) {
            throw new PqTrustException(
                    Reason.PROFILE_VIOLATED, "The subject " + quote(subject) + " has no common name; add CN=.");
        }
    }

    private static byte[] value(X509Certificate certificate, ASN1ObjectIdentifier extension) {
        return X509Parts.holder(certificate)
                .getExtension(extension)
                .getExtnValue()
                .getOctets();
    }

    private static byte[] usagePeriod(Instant start, Duration length) {
        return Der.encode(new DERSequence(new ASN1Encodable[] {
            new DERTaggedObject(false, 0, time(start.minus(Certificates.BACKDATING))),
            new DERTaggedObject(false, 1, time(start.plus(length)))
        }));
    }

    private static DERGeneralizedTime time(Instant instant) {
        return new DERGeneralizedTime(
                DateTimeFormatter.ofPattern("yyyyMMddHHmmss'Z'", Locale.ROOT).format(instant.atOffset(ZoneOffset.UTC)));
    }
}
