package org.pqtrust.core.internal.keys;

import java.security.GeneralSecurityException;
import java.security.NoSuchAlgorithmException;
import java.security.Provider;
import java.security.PublicKey;
import java.security.Signature;
import java.security.spec.X509EncodedKeySpec;
import java.util.List;
import java.util.function.Supplier;
import javax.crypto.Cipher;
import javax.crypto.spec.OAEPParameterSpec;
import org.bouncycastle.asn1.x509.SubjectPublicKeyInfo;
import org.pqtrust.core.Algorithm;
import org.pqtrust.core.PqTrustException;
import org.pqtrust.core.Reason;
import org.pqtrust.core.internal.shared.Der;
import org.pqtrust.core.internal.shared.Digest;
import org.pqtrust.core.internal.shared.Encapsulation;
import org.pqtrust.core.internal.shared.Providers;
import org.pqtrust.core.internal.shared.PublicKeyHandle;
import org.pqtrust.core.internal.shared.SignatureScheme;

/** A public key, converted once for the provider that will use it. */
public final class ProviderPublicKey implements PublicKeyHandle {
    private final Algorithm algorithm;
    private final SubjectPublicKeyInfo info;
    private final PublicKey key;
    private final Provider provider;
    private final String fingerprint;
    /** The halves of a composite that its provider does not run as one algorithm, or of X-Wing; otherwise empty. */
    private final List<ProviderPublicKey> halves;

    private ProviderPublicKey(Algorithm algorithm, SubjectPublicKeyInfo info, Provider provider)
            throws GeneralSecurityException {
        byte[] encoded = Der.encode(info);
        this.algorithm = algorithm;
        this.info = info;
        this.provider = provider;
        this.fingerprint = Digest.SHA256.hex(encoded);
        // A composite key is split even where its provider runs it whole, so that both providers refuse the same keys.
        List<ProviderPublicKey> split =
                CompositeKeys.isComposite(algorithm) ? CompositeKeys.publicHalves(algorithm, info) : List.of();
        if (algorithm.isStateful() || CompositeKeys.combinedHere(algorithm, provider)) {
            this.halves = split;
            this.key = new JcaKeys.Public(algorithm, encoded);
        } else {
            SubjectPublicKeyInfo plain = algorithm.family() == Algorithm.Family.DSA
                    ? info
                    : new SubjectPublicKeyInfo(KeyTypes.providerIdentifier(algorithm), bytes());
            this.halves = algorithm == Algorithm.X_WING ? CompositeKeys.publicHalves(XWing.COMPOSITE, info) : List.of();
            this.key =
                    JcaNames.keyFactory(provider, algorithm).generatePublic(new X509EncodedKeySpec(Der.encode(plain)));
        }
    }

    public static ProviderPublicKey of(SubjectPublicKeyInfo info) {
        return of(KeyTypes.identify(info), info.getPublicKeyData().getOctets());
    }

    /** Takes a key like {@link #of(SubjectPublicKeyInfo)}, and also one that only certificate chains and passports may have. */
    public static ProviderPublicKey inChain(SubjectPublicKeyInfo info) {
        Algorithm algorithm = KeyTypes.identifyAny(info);
        return algorithm.family() == Algorithm.Family.DSA
                ? load(algorithm, () -> info, Providers.bouncyCastle())
                : of(algorithm, info.getPublicKeyData().getOctets());
    }

    /** Takes a key without its X.509 wrapping. */
    public static ProviderPublicKey of(Algorithm algorithm, byte[] key) {
        return of(algorithm, key, Providers.forAlgorithm(algorithm));
    }

    static ProviderPublicKey of(Algorithm algorithm, byte[] key, Provider provider) {
        return load(algorithm, () -> KeyTypes.publicKeyInfo(algorithm, key), provider);
    }

    private static ProviderPublicKey load(Algorithm algorithm, Supplier<SubjectPublicKeyInfo> info, Provider provider) {
        try {
            return new ProviderPublicKey(algorithm, info.get(), provider);
        } catch (PqTrustException e) {
            throw e;
        } catch (Exception e) {
            // Conscrypt's native code throws checked exceptions that it does not declare.
            throw new PqTrustException(
                    Reason.KEY_MALFORMED,
                    "The " + algorithm + " public key is damaged; get a new copy from its owner.",
                    e);
        }
    }

    @Override
    public Algorithm algorithm() {
        return algorithm;
    }

    @Override
    public SubjectPublicKeyInfo info() {
        return info;
    }

    @Override
    public PublicKey key() {
        return key;
    }

    @Override
    public Provider provider() {
        return provider;
    }

    @Override
    public String fingerprint() {
        return fingerprint;
    }

    @Override
    public boolean verifies(SignatureScheme scheme, byte[] message, byte[] signature) {
        if (algorithm.isStateful()) {
            return HashBasedKey.verifies(info, message, signature);
        }
        if (!halves.isEmpty()) {
            return CompositeSignatures.verifies(algorithm, halves, message, signature);
        }
        try {
            Signature verifier = JcaNames.signature(provider, algorithm, scheme);
            verifier.initVerify(key);
            verifier.update(message);
            return verifier.verify(signature);
        } catch (NoSuchAlgorithmException e) {
            throw JcaNames.providerFailed(provider, "verify", algorithm, e);
        } catch (GeneralSecurityException | RuntimeException e) {
            // A failure here is the signature's fault: its sender also chose the PSS parameters, which may not fit the
            // key.
            return false;
        }
    }

    @Override
    public Encapsulation encapsulate() {
        try {
            return halves.isEmpty() ? Kems.encapsulate(this) : CompositeKems.encapsulate(algorithm, halves);
        } catch (GeneralSecurityException | IllegalStateException e) {
            throw JcaNames.providerFailed(provider, "encrypt", algorithm, e);
        }
    }

    @Override
    public byte[] encrypt(OAEPParameterSpec parameters, byte[] secret) {
        try {
            Cipher cipher = Cipher.getInstance(JcaNames.RSA_OAEP, provider);
            cipher.init(Cipher.ENCRYPT_MODE, key, parameters, Providers.random());
            return cipher.doFinal(secret);
        } catch (GeneralSecurityException e) {
            throw JcaNames.providerFailed(provider, "encrypt", algorithm, e);
        }
    }

    @Override
    public boolean lacksHalf(byte[] signature) {
        return CompositeSignatures.lacksHalf(algorithm, signature);
    }
}
