package org.pqtrust.pki.internal.shared;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.math.BigInteger;
import java.security.cert.X509Certificate;
import java.time.Duration;
import java.time.Instant;
import java.util.Date;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.ToIntFunction;
import javax.security.auth.x500.X500Principal;
import org.bouncycastle.asn1.ASN1ObjectIdentifier;
import org.bouncycastle.asn1.x500.X500Name;
import org.bouncycastle.asn1.x509.AuthorityKeyIdentifier;
import org.bouncycastle.asn1.x509.BasicConstraints;
import org.bouncycastle.asn1.x509.CRLNumber;
import org.bouncycastle.asn1.x509.Extension;
import org.bouncycastle.asn1.x509.GeneralName;
import org.bouncycastle.asn1.x509.GeneralNames;
import org.bouncycastle.asn1.x509.SubjectKeyIdentifier;
import org.bouncycastle.asn1.x509.SubjectPublicKeyInfo;
import org.bouncycastle.cert.X509CRLHolder;
import org.bouncycastle.cert.X509CertificateHolder;
import org.bouncycastle.cert.X509v2CRLBuilder;
import org.bouncycastle.cert.X509v3CertificateBuilder;
import org.jspecify.annotations.Nullable;
import org.pqtrust.core.PqTrustException;
import org.pqtrust.core.PrivateCredential;
import org.pqtrust.core.Reason;
import org.pqtrust.core.internal.shared.Certificates;
import org.pqtrust.core.internal.shared.Der;
import org.pqtrust.core.internal.shared.X509Signatures;

/**
 * Signs certificates and CRLs. The caller records them.
 *
 * @param certificate the issuer's certificate; null while a root signs its own
 * @param crlUrl where the issuer's CRLs are published; null if nowhere
 */
public record X509Issuer(
        PrivateCredential key,
        @Nullable X509Certificate certificate,
        @Nullable String crlUrl,
        Instant now) {
    public X509Certificate issue(
            X500Name subject, SubjectPublicKeyInfo info, Duration validity, List<Extension> extensions) {
        Map<ASN1ObjectIdentifier, Extension> all = new LinkedHashMap<>();
        if (certificate != null) {
            issuerExtensions(certificate).forEach(extension -> all.put(extension.getExtnId(), extension));
        }
        extensions.forEach(extension -> all.put(extension.getExtnId(), extension));
        if (certificate != null) {
            // A link to the CA's next key does not count towards the path length, under the same name (RFC 5280,
            // 4.2.1.9) or a new one (ICAO Doc 9303-12).
            boolean link = new X500Principal(Der.encode(subject)).equals(certificate.getSubjectX500Principal())
                    || all.containsKey(Rollovers.NAME_CHANGE);
            checkMayIssue(certificate, link ? null : all.get(Extension.basicConstraints));
        }
        X509v3CertificateBuilder builder = Certificates.start(certificate, subject, info, now, validity);
        try {
            for (Extension extension : all.values()) {
                builder.addExtension(extension);
            }
            return Certificates.parse(builder.build(X509Signatures.signer(key)).getEncoded());
        } catch (IOException e) {
            throw new PqTrustException(
                    Reason.INVALID_ARGUMENT, "The names and extensions give no valid certificate; correct them.", e);
        }
    }

    /**
     * Signs a CRL. A CSCA's has no reason codes, since ICAO Doc 9303-12 allows no entry extensions.
     *
     * @param predecessors the certificates of the CA's earlier keys, whose other names the CRL states
     */
    public X509CRLHolder list(
            BigInteger number,
            Duration validity,
            Map<BigInteger, Revocation> revoked,
            List<X509Certificate> predecessors) {
        X509Certificate own = requireNonNull(certificate);
        X509v2CRLBuilder builder = new X509v2CRLBuilder(X509Parts.holder(own).getSubject(), Date.from(now), Locale.ROOT)
                .setNextUpdate(Date.from(now.plus(validity)), Locale.ROOT);
        // The ordinals of the JDK's CRLReason are the reason codes of RFC 5280.
        @SuppressWarnings("EnumOrdinal")
        ToIntFunction<Revocation> code = revocation ->
                Rollovers.hasCscaForm(own) ? 0 : revocation.reason().ordinal();
        revoked.forEach((serial, revocation) ->
                builder.addCRLEntry(serial, Date.from(revocation.time()), code.applyAsInt(revocation)));
        GeneralName[] earlierNames = predecessors.stream()
                .map(X509Certificate::getSubjectX500Principal)
                .distinct()
                .filter(name -> !name.equals(own.getSubjectX500Principal()))
                .map(name -> new GeneralName(X500Name.getInstance(name.getEncoded())))
                .toArray(GeneralName[]::new);
        try {
            if (earlierNames.length > 0) {
                builder.addExtension(Extension.issuerAlternativeName, false, new GeneralNames(earlierNames));
            }
            return builder.addExtension(authorityKey(own))
                    .addExtension(Extension.cRLNumber, false, new CRLNumber(number))
                    .build(X509Signatures.signer(key));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private List<Extension> issuerExtensions(X509Certificate own) {
        return crlUrl == null
                ? List.of(authorityKey(own))
                : List.of(
                        authorityKey(own),
                        X509Parts.extension(
                                Extension.cRLDistributionPoints, false, X509Parts.distributionPoint(crlUrl)));
    }

    private static Extension authorityKey(X509Certificate own) {
        X509CertificateHolder holder = X509Parts.holder(own);
        SubjectKeyIdentifier identifier = SubjectKeyIdentifier.fromExtensions(holder.getExtensions());
        return X509Parts.extension(
                Extension.authorityKeyIdentifier,
                false,
                new AuthorityKeyIdentifier(
                        identifier != null
                                ? identifier.getKeyIdentifier()
                                : Certificates.keyIdentifier(holder.getSubjectPublicKeyInfo())));
    }

    /**
     * Refuses to issue outside the issuer's validity or beyond its path length. The check comes before signing, since a
     * stateful key has few signatures.
     */
    private void checkMayIssue(X509Certificate own, @Nullable Extension constraints) {
        if (now.isBefore(own.getNotBefore().toInstant())) {
            throw new PqTrustException(
                    Reason.NOT_YET_VALID, "The authority's own certificate is not valid yet; check the clock.");
        }
        if (!now.isBefore(own.getNotAfter().toInstant())) {
            throw new PqTrustException(
                    Reason.EXPIRED,
                    "The authority's own certificate expired at "
                            + own.getNotAfter().toInstant() + "; renew it first.");
        }
        BasicConstraints asked = constraints == null
                ? new BasicConstraints(false)
                : BasicConstraints.getInstance(constraints.getParsedValue());
        int allowed = own.getBasicConstraints();
        BigInteger length = asked.getPathLenConstraint();
        if (asked.isCA()
                && allowed != Integer.MAX_VALUE
                && (length == null || length.compareTo(BigInteger.valueOf(allowed)) >= 0)) {
            throw new PqTrustException(
                    Reason.PATH_TOO_LONG,
                    "This authority allows " + allowed
                            + " more below it; ask its parent, or set a smaller path length.");
        }
    }
}
