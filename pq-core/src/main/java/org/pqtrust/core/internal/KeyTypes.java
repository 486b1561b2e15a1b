package org.pqtrust.core.internal;

import java.util.Arrays;
import java.util.Comparator;
import org.bouncycastle.asn1.ASN1ObjectIdentifier;
import org.bouncycastle.asn1.DERNull;
import org.bouncycastle.asn1.pkcs.PKCSObjectIdentifiers;
import org.bouncycastle.asn1.pkcs.RSAPublicKey;
import org.bouncycastle.asn1.x509.AlgorithmIdentifier;
import org.bouncycastle.asn1.x509.SubjectPublicKeyInfo;
import org.bouncycastle.asn1.x9.X9ObjectIdentifiers;
import org.pqtrust.core.Algorithm;
import org.pqtrust.core.PqTrustException;
import org.pqtrust.core.Reason;

/** Finds the catalogue entry for an encoded key. */
final class KeyTypes {
    private static final int LARGEST_RSA_BITS = 16_384;

    private KeyTypes() {}

    static Algorithm identify(SubjectPublicKeyInfo info) {
        if (!PKCSObjectIdentifiers.rsaEncryption.equals(info.getAlgorithm().getAlgorithm())) {
            return identify(info.getAlgorithm());
        }
        int bits = RSAPublicKey.getInstance(info.getPublicKeyData().getOctets())
                .getModulus()
                .bitLength();
        return Arrays.stream(Algorithm.values())
                .filter(entry -> entry.family() == Algorithm.Family.RSA
                        && entry.outputBytes() * 8 <= bits
                        && bits <= LARGEST_RSA_BITS)
                .max(Comparator.comparingInt(Algorithm::outputBytes))
                .orElseThrow(() -> new PqTrustException(
                        Reason.KEY_UNUSABLE,
                        "An RSA key of " + bits + " bits is never accepted; use one of 2048 to " + LARGEST_RSA_BITS
                                + " bits."));
    }

    /** Returns the first entry with this identifier; for RSA only the family is meaningful. */
    static Algorithm identify(AlgorithmIdentifier identifier) {
        boolean curve = X9ObjectIdentifiers.id_ecPublicKey.equals(identifier.getAlgorithm())
                && identifier.getParameters() instanceof ASN1ObjectIdentifier;
        String oid = curve
                ? identifier.getParameters().toString()
                : identifier.getAlgorithm().getId();
        for (Algorithm entry : Algorithm.values()) {
            if (entry.oid().equals(oid)) {
                return entry;
            }
        }
        throw new PqTrustException(
                Reason.KEY_UNUSABLE,
                "The key's algorithm or curve (OID " + oid
                        + ") is not supported; `pqtrust algorithms` lists those that are.");
    }

    /** Gives each key one encoding, so that equal keys have equal fingerprints. */
    static SubjectPublicKeyInfo normalize(Algorithm algorithm, SubjectPublicKeyInfo info) {
        byte[] key = info.getPublicKeyData().getOctets();
        return switch (algorithm.family()) {
            case RSA ->
                new SubjectPublicKeyInfo(
                        new AlgorithmIdentifier(PKCSObjectIdentifiers.rsaEncryption, DERNull.INSTANCE), key);
            case ECDSA ->
                new SubjectPublicKeyInfo(
                        info.getAlgorithm(),
                        EcCurves.of(algorithm).getCurve().decodePoint(key).getEncoded(false));
            // Java 17 adds NULL parameters to a key whose algorithm it does not know.
            default ->
                new SubjectPublicKeyInfo(
                        new AlgorithmIdentifier(info.getAlgorithm().getAlgorithm()), key);
        };
    }
}
