package org.pqtrust.emrtd;

import com.google.errorprone.annotations.CheckReturnValue;
import java.io.IOException;
import java.io.InputStream;
import java.security.cert.X509Certificate;
import java.time.Clock;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;
import org.bouncycastle.asn1.ASN1Encodable;
import org.bouncycastle.asn1.ASN1Encoding;
import org.bouncycastle.asn1.ASN1Sequence;
import org.bouncycastle.asn1.ASN1Set;
import org.bouncycastle.asn1.icao.CscaMasterList;
import org.bouncycastle.asn1.icao.ICAOObjectIdentifiers;
import org.pqtrust.core.Policy;
import org.pqtrust.core.PqTrustException;
import org.pqtrust.core.PrivateCredential;
import org.pqtrust.core.Protection;
import org.pqtrust.core.Reason;
import org.pqtrust.core.internal.shared.Certificates;
import org.pqtrust.core.internal.shared.Checks;
import org.pqtrust.core.internal.shared.Der;
import org.pqtrust.core.internal.shared.Pem;
import org.pqtrust.core.internal.shared.PolicyChecks;
import org.pqtrust.core.internal.shared.SafeFiles;
import org.pqtrust.emrtd.internal.cms.CmsMessage;
import org.pqtrust.emrtd.internal.cms.CmsSigner;
import org.pqtrust.emrtd.internal.trust.Countries;
import org.pqtrust.emrtd.internal.trust.PostQuantumCscas;
import org.pqtrust.emrtd.internal.trust.SignerRules;
import org.pqtrust.pki.ChainValidator;
import org.pqtrust.pki.KeyPurpose;
import org.pqtrust.pki.VerifiedChain;
import org.pqtrust.pki.internal.shared.X509Parts;

/**
 * Signs and verifies master lists: a state's signed lists of the CSCA certificates that it trusts (ICAO Doc 9303-12,
 * section 9).
 *
 * <pre>{@code
 * ChainValidator ownCsca = ChainValidator.builder()
 *         .trust(CertificateFiles.read(Path.of("csca.pem")))
 *         .allowMissingCrls()
 *         .build();
 * byte[] encoded = Files.readAllBytes(Path.of("masterlist.ml"));
 *
 * VerifiedMasterList list = MasterList.verify(encoded, ownCsca, Policy.defaults());
 * TrustMaterial trusted = TrustMaterial.of(list.certificates());
 * }</pre>
 */
public final class MasterList {
    static final int MOST_BYTES = 64 << 20;

    private MasterList() {}

    /**
     * Writes a master list of CSCA and link certificates, signed by a key from {@link Csca#issueListSigner}. The list must carry the
     * signer's own CSCA, which is added if it follows the signer's certificate in the key's chain.
     */
    public static byte[] sign(Collection<X509Certificate> cscas, PrivateCredential key) {
        return sign(cscas, key, Clock.systemUTC());
    }

    /** Signs like {@link #sign(Collection, PrivateCredential)}, at this clock's time and not the system's. */
    public static byte[] sign(Collection<X509Certificate> cscas, PrivateCredential key, Clock clock) {
        Instant now = clock.instant();
        CmsSigner signer = new CmsSigner(key);
        X509Certificate own = key.publicCredential().certificates().get(0);
        requireListSigner(own);
        SignerRules.signingPeriod(own).check(now);
        Checks.required(cscas, "a certificate").forEach(MasterList::requireCsca);
        X509Certificate ownCsca = Stream.concat(
                        key.publicCredential().certificates().stream().skip(1), cscas.stream())
                .filter(csca -> csca.getSubjectX500Principal().equals(own.getIssuerX500Principal())
                        && X509Parts.isSignedBy(
                                own, X509Parts.key(csca), Policy.defaults().allowLegacy()))
                .findFirst()
                .orElseThrow(() -> new PqTrustException(
                        Reason.PROFILE_VIOLATED,
                        "A master list must carry the CSCA that certified " + X509Parts.name(own)
                                + "; add that CSCA's certificate to the list."));
        CscaMasterList list = new CscaMasterList(Stream.concat(cscas.stream(), Stream.of(ownCsca))
                .distinct()
                .map(certificate -> X509Parts.holder(certificate).toASN1Structure())
                .toArray(org.bouncycastle.asn1.x509.Certificate[]::new));
        return Der.encode(signer.withIssuer(ownCsca)
                .sign(
                        ICAOObjectIdentifiers.id_icao_cscaMasterList,
                        Der.encode(list),
                        CmsSigner.Form.ENCAPSULATED,
                        now,
                        List.of(),
                        false));
    }

    /**
     * Verifies a master list of up to 64 MiB in DER, PEM or base64. The certificates in the list are parsed, but not
     * validated.
     *
     * @param validator trusts the CSCA of the list's signer
     * @param policy the floor for the list's own signature
     */
    @CheckReturnValue
    public static VerifiedMasterList verify(byte[] encoded, ChainValidator validator, Policy policy) {
        return CmsMessage.guarded("The master list", () -> {
            CmsMessage message = open(encoded);
            List<X509Certificate> chain = message.chain(List.of());
            Protection signature = message.verify(chain.get(0), message, policy);
            VerifiedChain signer = validator.validate(chain, KeyPurpose.SIGNING);
            requireListSigner(chain.get(0));
            String country = Countries.of(chain.get(0));
            signer.links().forEach(link -> Countries.require(country, link.certificate()));
            Protection weakest = Collections.min(List.of(signature, signer.protection()));
            PostQuantumCscas cscas = new PostQuantumCscas(validator.trusted().stream());
            Protection floor = policy.signatureFloor(cscas.byCountry().getOrDefault(country, List.of()));
            PolicyChecks.floor("master list's signature", weakest, floor);
            return new VerifiedMasterList(content(message), signer, weakest, message.signingTime());
        });
    }

    /**
     * Verifies like {@link #verify(byte[], ChainValidator, Policy)}, from a stream, which is read to its end and left
     * open.
     */
    @CheckReturnValue
    public static VerifiedMasterList verify(InputStream encoded, ChainValidator validator, Policy policy) {
        return verify(SafeFiles.readStream(encoded, MOST_BYTES), validator, policy);
    }

    /**
     * Returns the certificates of a list that the operator trusts as a file. The signature is checked only to detect
     * damage: the signer is not validated.
     */
    static List<X509Certificate> trusted(byte[] encoded) {
        return CmsMessage.guarded("The master list", () -> {
            CmsMessage message = open(encoded);
            message.verify(
                    message.chain(List.of()).get(0), message, Policy.defaults().allowLegacy());
            return content(message);
        });
    }

    /** Returns only those certificates of a list that are of its signer's own country. */
    static List<X509Certificate> ownCountry(byte[] encoded) {
        String country = CmsMessage.guarded(
                "The master list",
                () -> Countries.of(open(encoded).chain(List.of()).get(0)));
        return trusted(encoded).stream()
                .filter(certificate -> Countries.of(certificate).equals(country))
                .toList();
    }

    static boolean matches(byte[] encoded) {
        try {
            return CmsMessage.guarded("", () -> open(encoded)) != null;
        } catch (PqTrustException e) {
            return false;
        }
    }

    static CmsMessage open(byte[] encoded) throws IOException {
        Checks.limit(encoded.length, MOST_BYTES, "bytes in a master list");
        CmsMessage message =
                new CmsMessage(CmsMessage.firstValue(Pem.values(encoded, "").get(0)));
        if (!ICAOObjectIdentifiers.id_icao_cscaMasterList.equals(message.type())) {
            throw new IOException("Not a master list");
        }
        return message;
    }

    static List<X509Certificate> content(CmsMessage message) throws IOException {
        List<X509Certificate> certificates = new ArrayList<>();
        for (ASN1Encodable entry :
                ASN1Set.getInstance(ASN1Sequence.getInstance(message.content()).getObjectAt(1))) {
            certificates.add(Certificates.parse(entry.toASN1Primitive().getEncoded(ASN1Encoding.DL)));
        }
        return List.copyOf(certificates);
    }

    private static void requireCsca(X509Certificate certificate) {
        if (!SignerRules.isMeantAsCsca(certificate)) {
            throw new PqTrustException(
                    Reason.PROFILE_VIOLATED,
                    "A master list holds only CSCAs and links, and " + X509Parts.name(certificate)
                            + " is neither; leave it out.");
        }
    }

    private static void requireListSigner(X509Certificate certificate) {
        if (!SignerRules.signsMasterLists(certificate)) {
            throw new PqTrustException(
                    Reason.KEY_USAGE_REFUSED,
                    X509Parts.name(certificate) + " is not a master list signer; have one sign the list.");
        }
    }
}
