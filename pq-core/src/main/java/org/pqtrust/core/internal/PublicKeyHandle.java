package org.pqtrust.core.internal;

import java.security.GeneralSecurityException;
import java.security.KeyFactory;
import java.security.Provider;
import java.security.PublicKey;
import java.security.Signature;
import java.security.SignatureException;
import java.security.spec.X509EncodedKeySpec;
import java.util.HexFormat;
import javax.crypto.Cipher;
import javax.crypto.spec.OAEPParameterSpec;
import org.bouncycastle.asn1.x509.SubjectPublicKeyInfo;
import org.pqtrust.core.Algorithm;
import org.pqtrust.core.PqTrustException;
import org.pqtrust.core.Reason;

/** A public key, converted once for the provider that will use it. */
public final class PublicKeyHandle {
    private final Algorithm algorithm;
    private final SubjectPublicKeyInfo info;
    private final PublicKey key;
    private final Provider provider;
    private final String fingerprint;

    private PublicKeyHandle(Algorithm algorithm, SubjectPublicKeyInfo info) throws GeneralSecurityException {
        byte[] encoded = Der.encode(info);
        this.algorithm = algorithm;
        this.info = info;
        this.provider = Providers.forAlgorithm(algorithm);
        this.key = KeyFactory.getInstance(JcaNames.key(algorithm), provider)
                .generatePublic(new X509EncodedKeySpec(encoded));
        this.fingerprint = HexFormat.of().formatHex(Digest.SHA256.of(encoded));
    }

    public static PublicKeyHandle of(byte[] subjectPublicKeyInfo) {
        return of(SubjectPublicKeyInfo.getInstance(subjectPublicKeyInfo));
    }

    public static PublicKeyHandle of(SubjectPublicKeyInfo info) {
        Algorithm algorithm = KeyTypes.identify(info);
        try {
            return new PublicKeyHandle(algorithm, KeyTypes.normalize(algorithm, info));
        } catch (GeneralSecurityException | IllegalArgumentException e) {
            throw new PqTrustException(
                    Reason.KEY_MALFORMED,
                    "The " + algorithm + " public key is damaged; get a new copy from its owner.",
                    e);
        }
    }

    public Algorithm algorithm() {
        return algorithm;
    }

    public SubjectPublicKeyInfo info() {
        return info;
    }

    public PublicKey key() {
        return key;
    }

    public Provider provider() {
        return provider;
    }

    public String fingerprint() {
        return fingerprint;
    }

    /** Returns whether the signature is valid. One that cannot even be decoded is not. */
    public boolean verifies(SignatureScheme scheme, byte[] message, byte[] signature) {
        Signature verifier;
        try {
            verifier = scheme.start(algorithm, provider);
            verifier.initVerify(key);
        } catch (GeneralSecurityException e) {
            throw Checks.providerFailed(provider, "verify", algorithm, e);
        }
        try {
            verifier.update(message);
            return verifier.verify(signature);
        } catch (SignatureException | RuntimeException e) {
            return false;
        }
    }

    public Kems.Encapsulation encapsulate() {
        try {
            return Kems.encapsulate(algorithm, key, provider);
        } catch (GeneralSecurityException e) {
            throw Checks.providerFailed(provider, "encrypt", algorithm, e);
        }
    }

    public byte[] encrypt(OAEPParameterSpec parameters, byte[] secret) {
        try {
            Cipher cipher = Cipher.getInstance(PrivateKeyHandle.OAEP, provider);
            cipher.init(Cipher.ENCRYPT_MODE, key, parameters, Providers.random());
            return cipher.doFinal(secret);
        } catch (GeneralSecurityException e) {
            throw Checks.providerFailed(provider, "encrypt", algorithm, e);
        }
    }
}
