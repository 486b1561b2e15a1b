package org.pqtrust.core.internal.keys;

import static java.util.Objects.requireNonNull;

import java.security.GeneralSecurityException;
import java.security.NoSuchAlgorithmException;
import java.security.PrivateKey;
import java.security.Provider;
import java.security.Signature;
import java.util.List;
import javax.crypto.Cipher;
import javax.crypto.NoSuchPaddingException;
import javax.crypto.spec.OAEPParameterSpec;
import org.bouncycastle.asn1.pkcs.PrivateKeyInfo;
import org.jspecify.annotations.Nullable;
import org.pqtrust.core.Algorithm;
import org.pqtrust.core.PqTrustException;
import org.pqtrust.core.Reason;
import org.pqtrust.core.internal.shared.PrivateKeyHandle;
import org.pqtrust.core.internal.shared.Providers;
import org.pqtrust.core.internal.shared.SignatureScheme;

/** A private key with the provider that uses it. */
public final class ProviderPrivateKey implements PrivateKeyHandle {

    private final Algorithm algorithm;
    private final PrivateKey key;
    private final Provider provider;
    private final @Nullable PrivateKeyInfo exportable;

    /** The halves of a composite that its provider does not run as one algorithm, or of X-Wing; otherwise empty. */
    private final List<KeyPairs.Pair> halves;

    private final @Nullable Delegate delegate;

    /** Signs in place of a provider. */
    public interface Delegate {
        byte[] sign(SignatureScheme scheme, byte[] message);
    }

    ProviderPrivateKey(
            Algorithm algorithm,
            @Nullable PrivateKey key,
            Provider provider,
            @Nullable PrivateKeyInfo exportable,
            List<KeyPairs.Pair> halves) {
        this(algorithm, key, provider, exportable, halves, null);
    }

    private ProviderPrivateKey(
            Algorithm algorithm,
            @Nullable PrivateKey key,
            Provider provider,
            @Nullable PrivateKeyInfo exportable,
            List<KeyPairs.Pair> halves,
            @Nullable Delegate delegate) {
        this.delegate = delegate;
        this.algorithm = algorithm;
        this.key = key != null ? key : new JcaKeys.Private(this);
        this.halves = halves;
        this.provider = provider;
        this.exportable = exportable;
    }

    public static ProviderPrivateKey opaque(Algorithm algorithm, PrivateKey key, Provider provider) {
        return new ProviderPrivateKey(algorithm, requireNonNull(key), requireNonNull(provider), null, List.of());
    }

    public static ProviderPrivateKey delegating(Algorithm algorithm, Delegate delegate) {
        return new ProviderPrivateKey(algorithm, null, Providers.forAlgorithm(algorithm), null, List.of(), delegate);
    }

    @Override
    public @Nullable StatefulKey state() {
        return delegate instanceof StatefulKey stateful ? stateful : null;
    }

    public boolean isExternal() {
        return delegate != null && state() == null;
    }

    @Override
    public Algorithm algorithm() {
        return algorithm;
    }

    @Override
    public PrivateKey key() {
        return key;
    }

    @Override
    public Provider provider() {
        return provider;
    }

    /** Returns the key's bytes, to write them to a file. */
    @Override
    public PrivateKeyInfo exportSecret() {
        if (exportable == null) {
            throw new PqTrustException(
                    Reason.KEY_UNUSABLE,
                    "An opaque key cannot be written to a file; back it up with its provider's tools.");
        }
        return exportable;
    }

    @Override
    public byte[] sign(SignatureScheme scheme, byte[] message) {
        if (delegate != null) {
            return delegate.sign(scheme, message);
        }
        if (!halves.isEmpty()) {
            return CompositeSignatures.sign(algorithm, halves, message);
        }
        try {
            Signature signer = JcaNames.signature(provider, algorithm, scheme);
            // Given a source of randomness, Bouncy Castle signs ML-DSA hedged, as Conscrypt always does.
            signer.initSign(key, Providers.random());
            signer.update(message);
            return signer.sign();
        } catch (GeneralSecurityException | RuntimeException e) {
            throw JcaNames.providerFailed(provider, "sign", algorithm, e);
        }
    }

    @Override
    public byte @Nullable [] decapsulate(byte[] ciphertext) {
        try {
            return halves.isEmpty()
                    ? Kems.decapsulate(this, ciphertext)
                    : CompositeKems.decapsulate(algorithm, halves, ciphertext);
        } catch (NoSuchAlgorithmException e) {
            throw JcaNames.providerFailed(provider, "decrypt", algorithm, e);
        } catch (GeneralSecurityException | RuntimeException e) {
            return null;
        }
    }

    @Override
    public byte @Nullable [] decrypt(OAEPParameterSpec parameters, byte[] ciphertext) {
        try {
            Cipher cipher;
            try {
                cipher = Cipher.getInstance(JcaNames.RSA_OAEP, provider);
            } catch (NoSuchAlgorithmException | NoSuchPaddingException noOaep) {
                return RawRsaOaep.decrypt(provider, key, parameters, ciphertext);
            }
            cipher.init(Cipher.DECRYPT_MODE, key, parameters);
            return cipher.doFinal(ciphertext);
        } catch (NoSuchAlgorithmException | NoSuchPaddingException e) {
            throw JcaNames.providerFailed(provider, "decrypt", algorithm, e);
        } catch (GeneralSecurityException | RuntimeException e) {
            return null;
        }
    }
}
