package org.pqtrust.core;

import static java.util.Objects.requireNonNull;

import com.google.errorprone.annotations.CheckReturnValue;
import java.security.KeyStore;
import java.security.PrivateKey;
import java.security.Provider;
import java.util.List;
import java.util.OptionalLong;
import org.bouncycastle.asn1.pkcs.PrivateKeyInfo;
import org.pqtrust.core.internal.keys.CheckedSigner;
import org.pqtrust.core.internal.keys.JcaKeys;
import org.pqtrust.core.internal.keys.KeyPairs;
import org.pqtrust.core.internal.keys.ProviderPrivateKey;
import org.pqtrust.core.internal.keys.StatefulKey;
import org.pqtrust.core.internal.shared.Checks;
import org.pqtrust.core.internal.version.BouncyCastleVersion;

/**
 * A private key with its public half. Thread-safe, and immutable unless it is stateful. {@link KeyFiles} reads one from a file, and {@link
 * CredentialGenerator} makes a new one.
 *
 * <pre>{@code
 * // A key that stays inside an HSM, reached through the HSM's own provider.
 * PrivateCredential inHsm = PrivateCredential.opaque(privateKey, provider, PublicCredential.of(certificate));
 * PublicCredential forPartners = inHsm.publicCredential();
 * }</pre>
 */
public final class PrivateCredential {

    final ProviderPrivateKey handle;
    private final PublicCredential publicCredential;

    PrivateCredential(ProviderPrivateKey handle, PublicCredential publicCredential) {
        this.handle = handle;
        this.publicCredential = publicCredential;
    }

    /**
     * Takes over a key whose bytes can be read, such as one from a software {@link KeyStore}, and runs it on the default
     * provider.
     *
     * @throws PqTrustException {@link Reason#KEY_MISMATCH} if {@code certificate} is for another key
     */
    public static PrivateCredential of(PrivateKey key, PublicCredential certificate) {
        byte[] encoded = key.getEncoded();
        if (encoded == null) {
            throw new PqTrustException(
                    Reason.KEY_UNUSABLE,
                    "The private key does not give out its bytes; pass it with its provider to PrivateCredential.opaque.");
        }
        if (certificate.algorithm().isStateful()) {
            throw StatefulKey.notCopied();
        }
        return imported(KeyPairs.withPublicKey(
                        PrivateKeyInfo.getInstance(encoded),
                        certificate.handle().info()))
                .withCertificate(certificate);
    }

    /**
     * Wraps a key that stays inside your own provider, such as an HSM's. Its bytes are never asked for. The key is used
     * once here, to check that it belongs to {@code certificate}.
     *
     * @throws PqTrustException {@link Reason#KEY_MISMATCH} if it does not, or {@link Reason#KEY_UNUSABLE} if the
     *     provider cannot use it
     */
    public static PrivateCredential opaque(PrivateKey key, Provider provider, PublicCredential certificate) {
        if (certificate.algorithm().isStateful()) {
            throw new PqTrustException(
                    Reason.KEY_UNUSABLE,
                    "Checking this key would use a signature up; wrap it with PrivateCredential.external.");
        }
        ProviderPrivateKey handle = ProviderPrivateKey.opaque(certificate.algorithm(), key, provider);
        if (!KeyPairs.belongTogether(handle, certificate.handle())) {
            throw mismatch(certificate);
        }
        return new PrivateCredential(handle, certificate);
    }

    /** Wraps a key that only your own code can reach, such as a cloud service's. Each of its signatures is verified. */
    public static PrivateCredential external(ExternalSigner signer, PublicCredential certificate) {
        Checks.canCertify(certificate.algorithm());
        return new PrivateCredential(
                ProviderPrivateKey.delegating(
                        certificate.algorithm(), new CheckedSigner(requireNonNull(signer), certificate.handle())),
                certificate);
    }

    /** Makes a new key without a certificate. {@link CredentialGenerator} makes one with. */
    public static PrivateCredential generate(Algorithm algorithm) {
        BouncyCastleVersion.check();
        Checks.notLegacy(algorithm);
        return imported(KeyPairs.generate(algorithm));
    }

    static PrivateCredential imported(PrivateKeyInfo info) {
        KeyPairs.Pair pair = KeyPairs.load(info);
        return new PrivateCredential(pair.privateKey(), new PublicCredential(pair.publicKey(), List.of()));
    }

    /**
     * Returns this key with a certificate for it.
     *
     * @throws PqTrustException {@link Reason#KEY_MISMATCH} if the certificate is for another key
     */
    @CheckReturnValue
    public PrivateCredential withCertificate(PublicCredential certificate) {
        if (!publicCredential.equals(certificate)) {
            throw mismatch(certificate);
        }
        return new PrivateCredential(handle, certificate);
    }

    /** Returns the key's entry in the catalogue. */
    public Algorithm algorithm() {
        return publicCredential.algorithm();
    }

    /** Returns the half to give to partners. */
    public PublicCredential publicCredential() {
        return publicCredential;
    }

    /**
     * Returns a key object for code that calls Santuario or {@code javax.xml.crypto.dsig} itself with a post-quantum or
     * composite algorithm. It gives out no bytes, and other providers cannot use it.
     */
    public PrivateKey privateKey() {
        return new JcaKeys.Private(handle);
    }

    /** Returns the name of the provider that signs or decrypts with this key. */
    public String providerName() {
        return handle.isExternal() ? "external" : handle.provider().getName();
    }

    /** Returns how many more signatures a stateful key can make; empty for any other key, and for an external one. */
    public OptionalLong signaturesLeft() {
        StatefulKey state = handle.state();
        return state == null ? OptionalLong.empty() : OptionalLong.of(state.left());
    }

    @Override
    public String toString() {
        return "private " + publicCredential;
    }

    private static PqTrustException mismatch(PublicCredential certificate) {
        return new PqTrustException(
                Reason.KEY_MISMATCH,
                "The private key does not belong to the certificate of " + certificate
                        + "; give the certificate that was made for it.");
    }
}
