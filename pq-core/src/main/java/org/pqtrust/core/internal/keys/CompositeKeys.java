package org.pqtrust.core.internal.keys;

import java.io.IOException;
import java.security.Provider;
import java.util.Arrays;
import java.util.List;
import org.bouncycastle.asn1.ASN1ObjectIdentifier;
import org.bouncycastle.asn1.ASN1OctetString;
import org.bouncycastle.asn1.ASN1Sequence;
import org.bouncycastle.asn1.ASN1TaggedObject;
import org.bouncycastle.asn1.DEROctetString;
import org.bouncycastle.asn1.DERSequence;
import org.bouncycastle.asn1.pkcs.PrivateKeyInfo;
import org.bouncycastle.asn1.sec.ECPrivateKey;
import org.bouncycastle.asn1.x509.SubjectPublicKeyInfo;
import org.pqtrust.core.Algorithm;
import org.pqtrust.core.internal.shared.AlgorithmDetails;
import org.pqtrust.core.internal.shared.Der;
import org.pqtrust.core.internal.shared.EcCurves;
import org.pqtrust.core.internal.shared.Providers;

/**
 * The encoding of composite keys: the post-quantum half, then the classical one.
 *
 * <p>Bouncy Castle's own composites work only when it is installed as a global provider, and have no Falcon pairs. So
 * where Conscrypt does not offer a composite, its halves run on their own providers and are combined here.
 */
final class CompositeKeys {
    private CompositeKeys() {}

    static boolean isComposite(Algorithm algorithm) {
        return !AlgorithmDetails.of(algorithm).halves().isEmpty();
    }

    static boolean combinedHere(Algorithm algorithm, Provider provider) {
        return isComposite(algorithm) && !Providers.isNative(provider);
    }

    /**
     * Returns the provider for one half. An ML-DSA half signs with a context string, which only Bouncy Castle takes.
     */
    static Provider providerOfHalf(Algorithm half) {
        if (half == Algorithm.X25519) {
            return Providers.forX25519Half();
        }
        return half.family() == Algorithm.Family.ML_DSA ? Providers.bouncyCastle() : Providers.forAlgorithm(half);
    }

    static List<ProviderPublicKey> publicHalves(Algorithm algorithm, SubjectPublicKeyInfo info) {
        List<Algorithm> types = AlgorithmDetails.of(algorithm).halves();
        byte[] key = info.getPublicKeyData().getOctets();
        int split = types.get(0).publicKeyBytes();
        byte[] classical = Arrays.copyOfRange(key, split, key.length);
        // A composite's name promises the size of its RSA half, and a shorter half would weaken the pair in silence.
        if (KeyTypes.identify(KeyTypes.publicKeyInfo(types.get(1), classical)) != types.get(1)) {
            throw new IllegalArgumentException("The classical half is not " + types.get(1));
        }
        return List.of(
                ProviderPublicKey.of(types.get(0), Arrays.copyOf(key, split), providerOfHalf(types.get(0))),
                ProviderPublicKey.of(types.get(1), classical, providerOfHalf(types.get(1))));
    }

    static List<PrivateKeyInfo> privateHalves(Algorithm algorithm, PrivateKeyInfo info) throws IOException {
        List<Algorithm> types = AlgorithmDetails.of(algorithm).halves();
        if (types.get(0).family() == Algorithm.Family.FALCON) {
            ASN1Sequence pair = ASN1Sequence.getInstance(info.parsePrivateKey());
            return List.of(
                    PrivateKeyInfo.getInstance(pair.getObjectAt(0)), PrivateKeyInfo.getInstance(pair.getObjectAt(1)));
        }
        byte[] key = info.getPrivateKey().getOctets();
        int split = types.get(0).family() == Algorithm.Family.ML_DSA ? 32 : 64;
        byte[] classical = Arrays.copyOfRange(key, split, key.length);
        return List.of(
                KeyTypes.seedKeyInfo(types.get(0), Arrays.copyOf(key, split)),
                new PrivateKeyInfo(
                        KeyTypes.identifier(types.get(1)),
                        isRaw(types.get(1)) ? Der.encode(new DEROctetString(classical)) : classical));
    }

    /** Joins two keys in the form that {@link KeyPairs} keeps. */
    static PrivateKeyInfo join(Algorithm algorithm, PrivateKeyInfo postQuantum, PrivateKeyInfo classical)
            throws IOException {
        List<Algorithm> types = AlgorithmDetails.of(algorithm).halves();
        if (types.get(0).family() == Algorithm.Family.FALCON) {
            return new PrivateKeyInfo(KeyTypes.identifier(algorithm), new DERSequence(postQuantum, classical));
        }
        byte[] seed = ASN1OctetString.getInstance(ASN1TaggedObject.getInstance(postQuantum.parsePrivateKey()), false)
                .getOctets();
        byte[] rest = classical.getPrivateKey().getOctets();
        if (isRaw(types.get(1))) {
            rest = ASN1OctetString.getInstance(rest).getOctets();
        } else if (types.get(1).family() == Algorithm.Family.ECDSA) {
            // A composite's EC half is encoded with its curve and without its public key.
            rest = Der.encode(new ECPrivateKey(
                    EcCurves.of(types.get(1)).getN().bitLength(),
                    ECPrivateKey.getInstance(rest).getKey(),
                    new ASN1ObjectIdentifier(types.get(1).oid())));
        }
        return new PrivateKeyInfo(KeyTypes.identifier(algorithm), Der.concat(seed, rest));
    }

    private static boolean isRaw(Algorithm classical) {
        return classical.family() == Algorithm.Family.EDDSA || classical.family() == Algorithm.Family.XDH;
    }
}
