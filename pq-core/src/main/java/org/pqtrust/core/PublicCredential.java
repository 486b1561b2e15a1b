package org.pqtrust.core;

import java.lang.ref.SoftReference;
import java.security.PublicKey;
import java.security.cert.X509Certificate;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.bouncycastle.asn1.x509.SubjectPublicKeyInfo;
import org.jspecify.annotations.Nullable;
import org.pqtrust.core.internal.keys.ProviderPublicKey;
import org.pqtrust.core.internal.shared.Certificates;
import org.pqtrust.core.internal.shared.Digest;
import org.pqtrust.core.internal.version.BouncyCastleVersion;

/**
 * A public key, with its certificate chain if it came with one. Immutable and thread-safe.
 *
 * <p>A credential that you configure as trusted is a pinned key: the dates, issuer and extensions of its certificate
 * are not checked. Two credentials are equal when their keys are. {@link KeyFiles} reads one from a file.
 *
 * <pre>{@code
 * PublicCredential partner = PublicCredential.of(certificate);
 * System.out.println(partner.algorithm() + " " + partner.fingerprint());
 * }</pre>
 */
public final class PublicCredential {

    /** The key and its certificates as objects, which take several times the memory of their encoding. */
    private record Parsed(ProviderPublicKey handle, List<X509Certificate> certificates) {}

    /** Parses a certificate when it is needed, and lets the garbage collector take the result. */
    private static final class OnDemand implements Supplier<Parsed> {
        private final byte[] certificate;
        private volatile @Nullable SoftReference<Parsed> last;

        OnDemand(byte[] certificate) {
            this.certificate = certificate;
        }

        @Override
        public Parsed get() {
            SoftReference<Parsed> known = last;
            Parsed parsed = known == null ? null : known.get();
            if (parsed == null) {
                parsed = KeyFiles.parsePublic(certificate).parsed.get();
                last = new SoftReference<>(parsed);
            }
            return parsed;
        }
    }

    private final Algorithm algorithm;
    private final String fingerprint;
    private final Supplier<Parsed> parsed;

    /** Made at first use: each message names its key by it, and most keys in a federation's metadata are never used. */
    private volatile byte @Nullable [] certificateDigest;

    PublicCredential(ProviderPublicKey handle, List<X509Certificate> certificates) {
        Parsed whole = new Parsed(handle, List.copyOf(certificates));
        this.algorithm = handle.algorithm();
        this.fingerprint = handle.fingerprint();
        this.parsed = () -> whole;
    }

    private PublicCredential(PublicCredential original) {
        this.algorithm = original.algorithm;
        this.fingerprint = original.fingerprint;
        this.parsed = new OnDemand(Certificates.encode(original.certificates().get(0)));
    }

    /** Wraps the key of a certificate. Any certificates that follow are its chain, nearest issuer first. */
    public static PublicCredential of(X509Certificate certificate, X509Certificate... chain) {
        List<X509Certificate> all = new ArrayList<>(List.of(certificate));
        all.addAll(List.of(chain));
        return of(all);
    }

    /** Wraps a bare public key from any provider. */
    public static PublicCredential of(PublicKey key) {
        BouncyCastleVersion.check();
        return new PublicCredential(
                ProviderPublicKey.of(SubjectPublicKeyInfo.getInstance(key.getEncoded())), List.of());
    }

    static PublicCredential of(List<X509Certificate> chain) {
        BouncyCastleVersion.check();
        return new PublicCredential(ProviderPublicKey.of(Certificates.publicKeyInfo(chain.get(0))), chain);
    }

    /** Returns the key's entry in the catalogue. */
    public Algorithm algorithm() {
        return algorithm;
    }

    /** Returns the key. */
    public PublicKey publicKey() {
        return handle().key();
    }

    /** Returns the key's certificate and then its issuers; empty for a bare key. */
    public List<X509Certificate> certificates() {
        return parsed.get().certificates();
    }

    /** Returns the SHA-256 of the key's SubjectPublicKeyInfo, in hexadecimal. */
    public String fingerprint() {
        return fingerprint;
    }

    /** Returns the name of the provider that verifies or encrypts with this key. */
    public String providerName() {
        return handle().provider().getName();
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof PublicCredential that && fingerprint().equals(that.fingerprint());
    }

    @Override
    public int hashCode() {
        return fingerprint().hashCode();
    }

    @Override
    public String toString() {
        return algorithm() + " key " + fingerprint().substring(0, 16);
    }

    ProviderPublicKey handle() {
        return parsed.get().handle();
    }

    PublicCredential compact() {
        return certificates().size() == 1 ? new PublicCredential(this) : this;
    }

    byte[] certificateDigest() {
        byte[] digest = certificateDigest;
        if (digest == null) {
            digest = Digest.SHA256.of(Certificates.encode(certificates().get(0)));
            certificateDigest = digest;
        }
        return digest;
    }
}
