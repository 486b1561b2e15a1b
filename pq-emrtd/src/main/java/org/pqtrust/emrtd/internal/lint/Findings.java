package org.pqtrust.emrtd.internal.lint;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.time.Instant;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Consumer;
import org.bouncycastle.asn1.ASN1Encodable;
import org.bouncycastle.asn1.ASN1IA5String;
import org.bouncycastle.asn1.ASN1ObjectIdentifier;
import org.bouncycastle.asn1.ASN1Primitive;
import org.bouncycastle.asn1.ASN1PrintableString;
import org.bouncycastle.asn1.ASN1UTCTime;
import org.bouncycastle.asn1.ASN1UTF8String;
import org.bouncycastle.asn1.x500.AttributeTypeAndValue;
import org.bouncycastle.asn1.x500.RDN;
import org.bouncycastle.asn1.x500.X500Name;
import org.bouncycastle.asn1.x500.style.BCStyle;
import org.bouncycastle.asn1.x509.AlgorithmIdentifier;
import org.bouncycastle.asn1.x509.AuthorityKeyIdentifier;
import org.bouncycastle.asn1.x509.Extension;
import org.bouncycastle.asn1.x509.Extensions;
import org.bouncycastle.asn1.x509.Time;
import org.bouncycastle.operator.DefaultAlgorithmNameFinder;
import org.jspecify.annotations.Nullable;
import org.pqtrust.core.PqTrustException;
import org.pqtrust.core.internal.shared.Der;
import org.pqtrust.emrtd.internal.trust.Countries;

/** Collects an object's departures from its profile, with the checks that certificates and CRLs share. */
public final class Findings {
    /** What a profile says of an extension. */
    enum Presence {
        CRITICAL,
        MANDATORY,
        OPTIONAL,
        FORBIDDEN
    }

    private static final Instant YEAR_2050 = Instant.parse("2050-01-01T00:00:00Z");

    private final Set<String> sentences = new LinkedHashSet<>();

    public void expect(boolean holds, String finding) {
        if (!holds) {
            sentences.add(finding);
        }
    }

    /** Runs checks that parse a part. A part that cannot be parsed is a finding, and does not stop the others. */
    void reading(String part, Runnable checks) {
        try {
            checks.run();
        } catch (IllegalArgumentException
                | IllegalStateException
                | ClassCastException
                | IndexOutOfBoundsException
                | PqTrustException e) {
            sentences.add("Its " + part + " cannot be read.");
        }
    }

    public List<String> toList() {
        return List.copyOf(sentences);
    }

    /** Checks whether an extension is there and critical. If it is there, {@code content} checks its value. */
    void extension(@Nullable Extension extension, String name, Presence presence, Consumer<ASN1Encodable> content) {
        if (extension == null) {
            expect(presence == Presence.OPTIONAL || presence == Presence.FORBIDDEN, "It has no " + name + ".");
        } else if (presence == Presence.FORBIDDEN) {
            sentences.add("It has " + name + ".");
        } else {
            expect(
                    extension.isCritical() == (presence == Presence.CRITICAL),
                    "Its " + name + " is " + (extension.isCritical() ? "" : "not ") + "critical.");
            reading(name, () -> content.accept(extension.getParsedValue()));
        }
    }

    void forbidden(@Nullable Extension extension, String name) {
        extension(extension, name, Presence.FORBIDDEN, value -> {});
    }

    /** Reports each critical extension that the profile does not name. */
    void othersNotCritical(@Nullable Extensions extensions, Set<ASN1ObjectIdentifier> named) {
        if (extensions != null) {
            for (ASN1ObjectIdentifier oid : extensions.getCriticalExtensionOIDs()) {
                expect(named.contains(oid), "Its extension " + oid + " is critical.");
            }
        }
    }

    void authorityKey(@Nullable Extension extension, Presence presence) {
        extension(
                extension,
                "authority key identifier",
                presence,
                value -> expect(
                        AuthorityKeyIdentifier.getInstance(value).getKeyIdentifierOctets() != null,
                        "Its authority key identifier names no key."));
    }

    void name(X500Name name, String role) {
        String country = Countries.of(name);
        expect(
                country.matches("[A-Z]{2}") && name.toString().contains("C=" + country),
                "Its " + role + " has no country of two capital letters.");
        expect(name.getRDNs(BCStyle.CN).length > 0, "Its " + role + " has no common name.");
        for (RDN part : name.getRDNs()) {
            for (AttributeTypeAndValue attribute : part.getTypesAndValues()) {
                ASN1Encodable value = attribute.getValue();
                boolean printableOnly =
                        BCStyle.C.equals(attribute.getType()) || BCStyle.SERIALNUMBER.equals(attribute.getType());
                expect(
                        value instanceof ASN1PrintableString
                                || (!printableOnly
                                        && (value instanceof ASN1UTF8String || value instanceof ASN1IA5String)),
                        "Its " + role
                                + (printableOnly
                                        ? "'s country or serial number is no PrintableString."
                                        : " has text that is neither PrintableString nor UTF8String."));
            }
        }
    }

    void time(Time time) {
        ASN1Primitive value = time.toASN1Primitive();
        boolean early = time.getDate().toInstant().isBefore(YEAR_2050);
        // A tag and a length come before the digits and the Z.
        expect(
                value instanceof ASN1UTCTime == early
                        && new String(Der.encode(value), US_ASCII)
                                .substring(2)
                                .matches(early ? "\\d{12}Z" : "\\d{14}Z"),
                "A time in it is not a UTCTime before 2050, or a GeneralizedTime from then, in whole seconds of UTC.");
    }

    void signature(AlgorithmIdentifier inner, AlgorithmIdentifier outer) {
        expect(inner.equals(outer), "It names two different signature algorithms.");
        expect(
                !new DefaultAlgorithmNameFinder()
                        .getAlgorithmName(outer)
                        .toUpperCase(Locale.ROOT)
                        .matches("(SHA1|MD5)WITH.*|ECDSAWITHSHA1"),
                "It is signed with SHA-1 or MD5.");
    }
}
