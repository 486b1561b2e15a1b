package org.pqtrust.emrtd.internal.trust;

import static org.pqtrust.core.internal.shared.Texts.quote;

import java.security.cert.X509Certificate;
import java.text.ParseException;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;
import org.bouncycastle.asn1.ASN1Encodable;
import org.bouncycastle.asn1.ASN1GeneralizedTime;
import org.bouncycastle.asn1.ASN1Integer;
import org.bouncycastle.asn1.ASN1ObjectIdentifier;
import org.bouncycastle.asn1.ASN1Sequence;
import org.bouncycastle.asn1.ASN1Set;
import org.bouncycastle.asn1.ASN1String;
import org.bouncycastle.asn1.icao.ICAOObjectIdentifiers;
import org.bouncycastle.asn1.x509.ExtendedKeyUsage;
import org.bouncycastle.asn1.x509.Extension;
import org.bouncycastle.asn1.x509.Extensions;
import org.bouncycastle.asn1.x509.KeyPurposeId;
import org.bouncycastle.asn1.x509.KeyUsage;
import org.bouncycastle.asn1.x509.PrivateKeyUsagePeriod;
import org.jspecify.annotations.Nullable;
import org.pqtrust.core.PqTrustException;
import org.pqtrust.core.Reason;
import org.pqtrust.pki.internal.shared.UsageRules;
import org.pqtrust.pki.internal.shared.X509Parts;

/** What ICAO Doc 9303-12 lets a certificate sign, and when. */
public final class SignerRules {
    public static final ASN1ObjectIdentifier DOCUMENT_TYPES = new ASN1ObjectIdentifier("2.23.136.1.1.6.2");

    /** The tolerance for a stated signing time, because some issuers write local time as if it were UTC. */
    private static final Duration SLACK = Duration.ofDays(1);

    /** The time that RFC 5280, section 4.1.2.5, gives to what never ends. */
    private static final Instant NO_END = Instant.parse("9999-12-31T23:59:59Z");

    private SignerRules() {}

    public static boolean has(X509Certificate certificate, ASN1ObjectIdentifier extension) {
        return certificate.getExtensionValue(extension.getId()) != null;
    }

    /** Returns whether a certificate is meant as a CSCA's or a link. Some states leave out or misstate the basic constraints. */
    public static boolean isMeantAsCsca(X509Certificate certificate) {
        boolean[] usage = certificate.getKeyUsage();
        return certificate.getBasicConstraints() >= 0
                || (usage == null
                        ? X509Parts.isSelfIssued(certificate)
                        : UsageRules.allows(certificate, KeyUsage.keyCertSign));
    }

    public static boolean signsMasterLists(X509Certificate certificate) {
        ExtendedKeyUsage usage = ExtendedKeyUsage.fromExtensions(X509Parts.extensions(certificate));
        return usage != null
                && usage.hasKeyPurposeId(
                        KeyPurposeId.getInstance(ICAOObjectIdentifiers.id_icao_cscaMasterListSigningKey));
    }

    /**
     * Refuses a certificate that is not a Document Signer's for this document code. A listed type of one letter covers
     * every code that begins with it.
     */
    public static void checkSigns(X509Certificate certificate, String documentCode) {
        if (certificate.getBasicConstraints() >= 0 || has(certificate, Extension.extendedKeyUsage)) {
            throw new PqTrustException(
                    Reason.KEY_USAGE_REFUSED,
                    X509Parts.name(certificate) + " is not a Document Signer; have one sign the document.");
        }
        List<String> types = documentTypes(certificate);
        if (!types.isEmpty() && types.stream().noneMatch(type -> !type.isEmpty() && documentCode.startsWith(type))) {
            throw new PqTrustException(
                    Reason.KEY_USAGE_REFUSED,
                    X509Parts.name(certificate) + " may sign documents of type " + quote(types) + ", not "
                            + quote(documentCode) + "; use another signer.");
        }
    }

    /** Returns when a certificate's key may sign: within both its validity and its private key usage period. */
    public static SigningPeriod signingPeriod(X509Certificate certificate) {
        Instant start = certificate.getNotBefore().toInstant();
        Instant end = certificate.getNotAfter().toInstant();
        SigningPeriod usage = usagePeriod(certificate, Duration.ZERO);
        return new SigningPeriod(
                certificate,
                Collections.max(List.of(start, usage.start())),
                Collections.min(List.of(end, usage.end())));
    }

    /** Refuses a document whose stated signing time is outside the signer's private key usage period. */
    public static void checkSignedAt(X509Certificate certificate, @Nullable Instant time) {
        if (time != null) {
            usagePeriod(certificate, SLACK).check(time);
        }
    }

    /**
     * Returns the document types that a signer may sign, or none if it is not restricted. ICAO's form is a version and a set, but
     * Indonesia and the Philippines write a bare sequence, so every string in the extension counts.
     */
    public static List<String> documentTypes(X509Certificate certificate) {
        ASN1Encodable value = Extensions.getExtensionParsedValue(X509Parts.extensions(certificate), DOCUMENT_TYPES);
        return value == null ? List.of() : strings(value, 2).toList();
    }

    private static Stream<String> strings(ASN1Encodable value, int depth) {
        if (value instanceof ASN1String type) {
            return Stream.of(type.getString().replace("<", "").strip());
        }
        if (value instanceof ASN1Integer) {
            return Stream.empty();
        }
        if (depth == 0 || !(value instanceof ASN1Sequence || value instanceof ASN1Set)) {
            throw X509Parts.malformed("list of document types in its certificate", null);
        }
        return Stream.of(value instanceof ASN1Set set ? set.toArray() : ((ASN1Sequence) value).toArray())
                .flatMap(part -> strings(part, depth - 1));
    }

    private static SigningPeriod usagePeriod(X509Certificate certificate, Duration slack) {
        PrivateKeyUsagePeriod period = PrivateKeyUsagePeriod.getInstance(
                Extensions.getExtensionParsedValue(X509Parts.extensions(certificate), Extension.privateKeyUsagePeriod));
        return new SigningPeriod(
                certificate,
                instant(period == null ? null : period.getNotBefore(), Instant.EPOCH)
                        .minus(slack),
                instant(period == null ? null : period.getNotAfter(), NO_END).plus(slack));
    }

    private static Instant instant(@Nullable ASN1GeneralizedTime time, Instant otherwise) {
        try {
            return time == null ? otherwise : time.getDate().toInstant();
        } catch (ParseException e) {
            throw X509Parts.malformed("private key usage period", e);
        }
    }
}
