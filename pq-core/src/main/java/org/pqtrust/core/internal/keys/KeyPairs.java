package org.pqtrust.core.internal.keys;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.io.IOException;
import java.security.GeneralSecurityException;
import java.security.InvalidKeyException;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.security.MessageDigest;
import java.security.Provider;
import java.security.interfaces.RSAKey;
import java.security.spec.ECGenParameterSpec;
import java.security.spec.PKCS8EncodedKeySpec;
import java.util.List;
import java.util.function.Function;
import org.bouncycastle.asn1.ASN1ObjectIdentifier;
import org.bouncycastle.asn1.pkcs.PrivateKeyInfo;
import org.bouncycastle.asn1.x509.SubjectPublicKeyInfo;
import org.bouncycastle.asn1.x9.ECNamedCurveTable;
import org.bouncycastle.pqc.jcajce.spec.BIKEParameterSpec;
import org.pqtrust.core.Algorithm;
import org.pqtrust.core.PqTrustException;
import org.pqtrust.core.Reason;
import org.pqtrust.core.internal.shared.AlgorithmDetails;
import org.pqtrust.core.internal.shared.Der;
import org.pqtrust.core.internal.shared.Encapsulation;
import org.pqtrust.core.internal.shared.Providers;
import org.pqtrust.core.internal.shared.SignatureScheme;
import org.pqtrust.core.internal.version.BouncyCastleVersion;

/** Generates private keys, and loads one together with its public key. */
public final class KeyPairs {
    private static final byte[] PROBE = "pqtrust key pair check".getBytes(US_ASCII);

    /** A private key and its public key. */
    public record Pair(ProviderPrivateKey privateKey, ProviderPublicKey publicKey) {}

    private KeyPairs() {}

    public static PrivateKeyInfo generate(Algorithm algorithm) {
        BouncyCastleVersion.checkFor(algorithm);
        if (algorithm.isStateful()) {

            return HashBasedKey.generate(algorithm).encode();
        }
        Provider provider = Providers.forAlgorithm(algorithm);
        try {
            List<Algorithm> halves = AlgorithmDetails.of(algorithm).halves();
            if (!halves.isEmpty()) {
                return CompositeKeys.join(algorithm, generate(halves.get(0)), generate(halves.get(1)));
            }
            KeyPair pair = generator(algorithm, provider).generateKeyPair();
            PrivateKeyInfo made = new PrivateKeyInfo(
                    KeyTypes.identifier(algorithm),
                    PrivateKeyInfo.getInstance(pair.getPrivate().getEncoded())
                            .getPrivateKey()
                            .getOctets());
            return KeyParts.of(
                            algorithm,
                            withPublicKey(
                                    made,
                                    SubjectPublicKeyInfo.getInstance(
                                            pair.getPublic().getEncoded())))
                    .privateKey();
        } catch (GeneralSecurityException | IOException e) {
            throw JcaNames.providerFailed(provider, "generate", algorithm, e);
        }
    }

    /** Puts the public key inside a private key whose algorithm gives no way to derive it. */
    public static PrivateKeyInfo withPublicKey(PrivateKeyInfo key, SubjectPublicKeyInfo publicKey) {
        return switch (KeyTypes.identify(key.getPrivateKeyAlgorithm()).family()) {
            case HQC, BIKE, FRODOKEM, MCELIECE ->
                new PrivateKeyInfo(
                        key.getPrivateKeyAlgorithm(),
                        key.getPrivateKey().getOctets(),
                        null,
                        publicKey.getPublicKeyData().getOctets());
            default -> key;
        };
    }

    static KeyPairGenerator generator(Algorithm algorithm, Provider provider) throws GeneralSecurityException {
        KeyPairGenerator generator =
                KeyPairGenerator.getInstance(JcaNames.of(provider, "KeyPairGenerator", algorithm), provider);
        if (KeyTypes.isRsa(algorithm)) {
            generator.initialize(algorithm.outputBytes() * 8);
        } else if (algorithm.family() == Algorithm.Family.ECDSA) {
            generator.initialize(
                    new ECGenParameterSpec(ECNamedCurveTable.getName(new ASN1ObjectIdentifier(algorithm.oid()))));
        } else if (algorithm.family() == Algorithm.Family.BIKE) {
            generator.initialize(
                    BIKEParameterSpec.fromName(AlgorithmDetails.of(algorithm).jcaName()));
        }
        return generator;
    }

    public static Pair load(PrivateKeyInfo info) {
        return load(info, Providers::forAlgorithm);
    }

    private static Pair load(PrivateKeyInfo info, Function<Algorithm, Provider> providers) {
        Algorithm type = KeyTypes.identify(info.getPrivateKeyAlgorithm());
        try {
            if (type.isStateful()) {

                StatefulKey key = new StatefulKey(HashBasedKey.decode(info));
                return new Pair(ProviderPrivateKey.delegating(key.publicKey().algorithm(), key), key.publicKey());
            }
            KeyParts parts = KeyParts.of(type, info);
            Algorithm algorithm = KeyTypes.identify(KeyTypes.publicKeyInfo(type, parts.publicKey()));
            ProviderPublicKey publicKey =
                    ProviderPublicKey.of(algorithm, parts.publicKey(), providers.apply(algorithm));
            boolean seedless = algorithm.family() == Algorithm.Family.ML_DSA && !parts.derived();
            ProviderPrivateKey privateKey =
                    open(algorithm, parts.privateKey(), seedless ? Providers.bouncyCastle() : publicKey.provider());
            if (!parts.derived() && !worksAsPair(privateKey, publicKey)) {
                throw new InvalidKeyException("The parts of the key disagree");
            }
            return new Pair(privateKey, publicKey);
        } catch (PqTrustException e) {
            throw e;
        } catch (Exception e) {
            // Conscrypt's native code throws checked exceptions that it does not declare.
            throw new PqTrustException(
                    Reason.KEY_MALFORMED,
                    "The private key is damaged or its parts disagree; restore it from a backup.",
                    e);
        }
    }

    private static ProviderPrivateKey open(Algorithm algorithm, PrivateKeyInfo info, Provider provider)
            throws IOException, GeneralSecurityException {
        if (CompositeKeys.combinedHere(algorithm, provider)) {
            return new ProviderPrivateKey(algorithm, null, provider, info, halves(algorithm, info));
        }
        PrivateKeyInfo plain = new PrivateKeyInfo(
                KeyTypes.providerIdentifier(algorithm), info.getPrivateKey().getOctets());
        return new ProviderPrivateKey(
                algorithm,
                JcaNames.keyFactory(provider, algorithm).generatePrivate(new PKCS8EncodedKeySpec(Der.encode(plain))),
                provider,
                info,
                algorithm == Algorithm.X_WING ? halves(XWing.COMPOSITE, XWing.expand(info)) : List.of());
    }

    private static List<Pair> halves(Algorithm composite, PrivateKeyInfo info) throws IOException {
        return CompositeKeys.privateHalves(composite, info).stream()
                .map(half -> load(half, CompositeKeys::providerOfHalf))
                .toList();
    }

    /**
     * Returns whether a private key belongs to a public key. It uses the private key, and so works for one whose bytes
     * cannot be read.
     */
    public static boolean belongTogether(ProviderPrivateKey privateKey, ProviderPublicKey publicKey) {
        // RSA keys are compared by modulus, because one in an HSM may be allowed to decrypt but not to sign.
        if (privateKey.key() instanceof RSAKey ours && publicKey.key() instanceof RSAKey theirs) {
            return ours.getModulus().equals(theirs.getModulus());
        }
        return worksAsPair(privateKey, publicKey);
    }

    private static boolean worksAsPair(ProviderPrivateKey privateKey, ProviderPublicKey publicKey) {
        if (publicKey.algorithm().canSign()) {
            SignatureScheme scheme = SignatureScheme.of(publicKey.algorithm());
            return publicKey.verifies(scheme, PROBE, privateKey.sign(scheme, PROBE));
        }
        Encapsulation sent = publicKey.encapsulate();
        return MessageDigest.isEqual(sent.secret(), privateKey.decapsulate(sent.ciphertext()));
    }
}
