package org.pqtrust.core.internal;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.io.IOException;
import java.math.BigInteger;
import java.security.GeneralSecurityException;
import java.security.InvalidKeyException;
import java.security.KeyFactory;
import java.security.KeyPairGenerator;
import java.security.MessageDigest;
import java.security.PrivateKey;
import java.security.Provider;
import java.security.interfaces.RSAKey;
import java.security.spec.PKCS8EncodedKeySpec;
import org.bouncycastle.asn1.DEROctetString;
import org.bouncycastle.asn1.DERTaggedObject;
import org.bouncycastle.asn1.pkcs.PrivateKeyInfo;
import org.bouncycastle.asn1.pkcs.RSAPrivateKey;
import org.bouncycastle.asn1.pkcs.RSAPublicKey;
import org.bouncycastle.asn1.sec.ECPrivateKey;
import org.bouncycastle.asn1.x509.AlgorithmIdentifier;
import org.bouncycastle.asn1.x509.SubjectPublicKeyInfo;
import org.bouncycastle.crypto.params.MLDSAPrivateKeyParameters;
import org.bouncycastle.crypto.params.MLKEMPrivateKeyParameters;
import org.bouncycastle.crypto.util.PrivateKeyFactory;
import org.bouncycastle.math.ec.FixedPointCombMultiplier;
import org.jspecify.annotations.Nullable;
import org.pqtrust.core.Algorithm;
import org.pqtrust.core.PqTrustException;
import org.pqtrust.core.Reason;

/** Generates private keys, and loads one together with the public key that follows from it. */
public final class KeyPairs {
    private static final byte[] PROBE = "pqtrust key pair check".getBytes(US_ASCII);

    /** The two halves of a key. */
    public record Pair(PrivateKeyHandle privateKey, PublicKeyHandle publicKey) {}

    /**
     * A private key in the form that we keep and write, and its public key.
     *
     * @param portable false for an ML-DSA key without its seed, which only Bouncy Castle can use
     */
    private record Parts(PrivateKeyInfo privateKey, SubjectPublicKeyInfo publicKey, boolean portable) {}

    private KeyPairs() {}

    public static PrivateKeyInfo generate(Algorithm algorithm) {
        Provider provider = Providers.forAlgorithm(algorithm);
        try {
            KeyPairGenerator generator = KeyPairGenerator.getInstance(JcaNames.key(algorithm), provider);
            if (algorithm.family() == Algorithm.Family.RSA) {
                generator.initialize(algorithm.outputBytes() * 8);
            } else if (algorithm.family() == Algorithm.Family.ECDSA) {
                generator.initialize(EcCurves.of(algorithm).getCurve().getFieldSize());
            }
            return PrivateKeyInfo.getInstance(
                    generator.generateKeyPair().getPrivate().getEncoded());
        } catch (GeneralSecurityException e) {
            throw Checks.providerFailed(provider, "generate", algorithm, e);
        }
    }

    public static Pair load(PrivateKeyInfo info) {
        Algorithm type = KeyTypes.identify(info.getPrivateKeyAlgorithm());
        try {
            Parts parts = split(type, info);
            PublicKeyHandle publicKey = PublicKeyHandle.of(parts.publicKey());
            Algorithm algorithm = publicKey.algorithm();
            Provider provider = parts.portable() ? publicKey.provider() : Providers.bouncyCastle();
            PrivateKey key = KeyFactory.getInstance(JcaNames.key(algorithm), provider)
                    .generatePrivate(new PKCS8EncodedKeySpec(Der.encode(parts.privateKey())));
            PrivateKeyHandle privateKey = new PrivateKeyHandle(algorithm, key, provider, parts.privateKey());
            // An expanded key has redundant parts, and damage to one would show only as signatures that fail.
            if (!parts.portable() && !belongTogether(privateKey, publicKey)) {
                throw new InvalidKeyException("The parts of the key disagree");
            }
            return new Pair(privateKey, publicKey);
        } catch (PqTrustException e) {
            throw e;
        } catch (IOException | GeneralSecurityException | RuntimeException e) {
            throw new PqTrustException(
                    Reason.KEY_MALFORMED,
                    "The private key is damaged or its parts disagree; restore it from a backup.",
                    e);
        }
    }

    /** Checks by using the key, so that it also works for one whose bytes cannot be read. */
    public static boolean belongTogether(PrivateKeyHandle privateKey, PublicKeyHandle publicKey) {
        // An RSA key in an HSM may be allowed to decrypt but not to sign.
        if (privateKey.key() instanceof RSAKey ours && publicKey.key() instanceof RSAKey theirs) {
            return ours.getModulus().equals(theirs.getModulus());
        }
        if (publicKey.algorithm().canSign()) {
            SignatureScheme scheme = SignatureScheme.of(publicKey.algorithm());
            return publicKey.verifies(scheme, PROBE, privateKey.sign(scheme, PROBE));
        }
        Kems.Encapsulation sent = publicKey.encapsulate();
        return MessageDigest.isEqual(sent.secret(), privateKey.decapsulate(sent.ciphertext()));
    }

    private static Parts split(Algorithm type, PrivateKeyInfo info) throws IOException {
        AlgorithmIdentifier identifier = info.getPrivateKeyAlgorithm();
        // Attributes, such as the key usage that Windows adds, are dropped: not every provider reads them.
        PrivateKeyInfo bare =
                new PrivateKeyInfo(identifier, info.getPrivateKey().getOctets());
        return switch (type.family()) {
            case RSA -> {
                RSAPrivateKey key = RSAPrivateKey.getInstance(info.parsePrivateKey());
                yield new Parts(
                        bare,
                        new SubjectPublicKeyInfo(
                                identifier, new RSAPublicKey(key.getModulus(), key.getPublicExponent())),
                        true);
            }
            case ECDSA -> {
                BigInteger scalar =
                        ECPrivateKey.getInstance(info.parsePrivateKey()).getKey();
                byte[] point = new FixedPointCombMultiplier()
                        .multiply(EcCurves.of(type).getG(), scalar)
                        .getEncoded(false);
                yield new Parts(bare, new SubjectPublicKeyInfo(identifier, point), true);
            }
            case ML_DSA -> {
                MLDSAPrivateKeyParameters key = (MLDSAPrivateKeyParameters) PrivateKeyFactory.createKey(info);
                yield lattice(bare, key.getSeed(), key.getPublicKey());
            }
            case ML_KEM -> {
                MLKEMPrivateKeyParameters key = (MLKEMPrivateKeyParameters) PrivateKeyFactory.createKey(info);
                yield lattice(bare, key.getSeed(), key.getPublicKey());
            }
        };
    }

    /** Prefers the seed form, which RFC 9881 recommends and which is the only one that Conscrypt reads. */
    private static Parts lattice(PrivateKeyInfo given, byte @Nullable [] seed, byte[] publicKey) throws IOException {
        AlgorithmIdentifier identifier = given.getPrivateKeyAlgorithm();
        PrivateKeyInfo kept = seed == null
                ? given
                : new PrivateKeyInfo(identifier, new DERTaggedObject(false, 0, new DEROctetString(seed)));
        return new Parts(kept, new SubjectPublicKeyInfo(identifier, publicKey), seed != null);
    }
}
