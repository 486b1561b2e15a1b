package org.pqtrust.emrtd;

import java.security.cert.X509Certificate;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.bouncycastle.asn1.ASN1ObjectIdentifier;
import org.bouncycastle.asn1.BERTags;
import org.bouncycastle.asn1.DEROctetString;
import org.bouncycastle.asn1.DERTaggedObject;
import org.bouncycastle.asn1.cms.Attribute;
import org.bouncycastle.asn1.icao.DataGroupHash;
import org.bouncycastle.asn1.icao.ICAOObjectIdentifiers;
import org.bouncycastle.asn1.icao.LDSSecurityObject;
import org.bouncycastle.asn1.icao.LDSVersionInfo;
import org.jspecify.annotations.Nullable;
import org.pqtrust.core.PqTrustException;
import org.pqtrust.core.PrivateCredential;
import org.pqtrust.core.Protection;
import org.pqtrust.core.Reason;
import org.pqtrust.core.internal.shared.Certificates;
import org.pqtrust.core.internal.shared.Der;
import org.pqtrust.core.internal.shared.Digest;
import org.pqtrust.emrtd.internal.cms.CmsSigner;
import org.pqtrust.emrtd.internal.holder.HolderFields;
import org.pqtrust.emrtd.internal.sod.HybridOids;
import org.pqtrust.emrtd.internal.trust.Countries;
import org.pqtrust.emrtd.internal.trust.SignerRules;
import org.pqtrust.emrtd.internal.trust.SigningPeriod;

/**
 * Signs EF.SOD for a {@link PassportIssuer}. One key gives an ordinary signature. A classical and a post-quantum key
 * give a hybrid, whose post-quantum signature is nested in the classical one. Thread-safe.
 *
 * <pre>{@code
 * // Each key carries its certificate from Csca.issueSigner, the classical one with SignerTerms.hybridOnly().
 * DocumentSigner hybrid = DocumentSigner.of(rsaKey, mlDsaKey);
 * }</pre>
 */
public final class DocumentSigner {
    private static final int SOD_TAG = 23;

    /** A signing time with the longest encoding: from 2050 on, a time takes two more bytes. */
    private static final Instant LONG_TIME = Instant.parse("2050-01-01T00:00:00Z");

    private static final LDSVersionInfo VERSION = new LDSVersionInfo("0108", "040000");

    private final List<X509Certificate> certificates;
    private final List<SigningPeriod> periods;
    private final CmsSigner outer;
    private final @Nullable CmsSigner inner;
    private final Attribute marker;
    private final Digest digest;
    private final Protection protection;
    private final String country;
    private final Map<Integer, Integer> largest = new ConcurrentHashMap<>();

    /** The last day that all of the certificates are valid to its end, in UTC. */
    private final LocalDate lastDay;

    /** The pairs of state and document code that the certificates were found to allow, so that each is checked once. */
    private final Set<List<String>> allowed = ConcurrentHashMap.newKeySet();

    private DocumentSigner(List<PrivateCredential> keys) {
        this.outer = new CmsSigner(keys.get(0));
        this.inner = keys.size() == 1 ? null : new CmsSigner(keys.get(1));
        this.certificates = keys.stream()
                .map(key -> key.publicCredential().certificates().get(0))
                .toList();
        this.periods = certificates.stream().map(SignerRules::signingPeriod).toList();
        this.marker = CmsSigner.attribute(
                HybridOids.OURS.marker(),
                new DEROctetString(Digest.SHA512.of(Certificates.encode(certificates.get(0)))));
        this.protection =
                inner != null ? Protection.HYBRID : keys.get(0).algorithm().protection();
        this.digest = protection == Protection.CLASSICAL ? Digest.SHA256 : Digest.SHA512;
        this.country = Countries.of(certificates.get(0));
        Instant end = certificates.stream()
                .map(certificate -> certificate.getNotAfter().toInstant())
                .min(Comparator.naturalOrder())
                .orElseThrow();
        this.lastDay = LocalDate.ofInstant(end.plusSeconds(1), ZoneOffset.UTC).minusDays(1);
        certificates.forEach(certificate -> Countries.require(country, certificate));
        if (SignerRules.has(certificates.get(0), HybridOids.OURS.hybridOnly()) != (inner != null)) {
            throw new PqTrustException(
                    Reason.HYBRID_INCOMPLETE,
                    "A hybrid needs a classical signer that is marked as hybrid only, and such a signer needs its other half; give both, or another certificate.");
        }
    }

    /**
     * Creates a signer from one key, or from a classical and a post-quantum key in any order. Each key needs its
     * certificate.
     */
    public static DocumentSigner of(PrivateCredential... keys) {
        List<PrivateCredential> sorted = Stream.of(keys)
                .sorted(Comparator.comparing(key -> key.algorithm().protection()))
                .toList();
        long classical = sorted.stream()
                .filter(key -> key.algorithm().protection() == Protection.CLASSICAL)
                .count();
        if (keys.length != 1 && (keys.length != 2 || classical != 1)) {
            throw new PqTrustException(
                    Reason.KEY_UNUSABLE,
                    "A signer has one key, or one classical and one post-quantum key for a hybrid; give only those.");
        }
        return new DocumentSigner(sorted);
    }

    /** Returns the protection of this signer's signatures. */
    public Protection protection() {
        return protection;
    }

    /** Returns the two-letter code of the signer's country. */
    public String country() {
        return country;
    }

    /** Refuses a document that these keys may not sign now. */
    void checkMaySign(String state, String documentCode, Instant now) {
        List<String> kind = List.of(state, documentCode);
        if (!allowed.contains(kind)) {
            for (X509Certificate certificate : certificates) {
                Countries.require(Countries.ofState(state), certificate);
                SignerRules.checkSigns(certificate, documentCode);
            }
            allowed.add(kind);
        }
        periods.forEach(period -> period.check(now));
    }

    /** Refuses a document that would outlive a certificate, since no inspector could verify it to its last day. */
    void checkValidThrough(LocalDate expiry) {
        if (expiry.isAfter(lastDay)) {
            throw HolderFields.invalid(
                    "date of expiry",
                    expiry,
                    "is after " + lastDay
                            + ", the last whole day of the signer's certificate; shorten the document's life, or use a newer signer");
        }
    }

    List<X509Certificate> certificates() {
        return certificates;
    }

    /** Returns the largest size, in bytes, of an EF.SOD over this many data groups. Nothing is signed. */
    int largestSod(int groups) {
        return largest.computeIfAbsent(groups, count -> {
            SortedMap<Integer, byte[]> empty = new TreeMap<>();
            IntStream.rangeClosed(1, count).forEach(number -> empty.put(number, new byte[0]));
            return sod(empty, LONG_TIME, true).length;
        });
    }

    byte[] sod(SortedMap<Integer, byte[]> groups, Instant now, boolean dryRun) {
        DataGroupHash[] hashes = groups.entrySet().stream()
                .map(group -> new DataGroupHash(group.getKey(), new DEROctetString(digest.of(group.getValue()))))
                .toArray(DataGroupHash[]::new);
        byte[] content = Der.encode(new LDSSecurityObject(CmsSigner.identifier(digest), hashes, VERSION));
        ASN1ObjectIdentifier type = ICAOObjectIdentifiers.id_icao_ldsSecurityObject;
        List<Attribute> half = inner == null
                ? List.of()
                : List.of(CmsSigner.attribute(
                        HybridOids.OURS.inner(),
                        inner.sign(type, content, CmsSigner.Form.DETACHED, now, List.of(marker), dryRun)));
        return Der.encode(new DERTaggedObject(
                true,
                BERTags.APPLICATION,
                SOD_TAG,
                outer.sign(type, content, CmsSigner.Form.ENCAPSULATED, now, half, dryRun)));
    }
}
