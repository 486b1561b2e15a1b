package org.pqtrust.core;

import java.security.InvalidKeyException;
import java.security.PrivateKey;
import java.security.Provider;
import java.security.cert.X509Certificate;
import java.util.List;
import org.bouncycastle.asn1.pkcs.PrivateKeyInfo;
import org.bouncycastle.asn1.x509.SubjectPublicKeyInfo;
import org.jspecify.annotations.Nullable;
import org.pqtrust.core.internal.keyfile.KeyFileContent;
import org.pqtrust.core.internal.keys.JcaKeys;
import org.pqtrust.core.internal.keys.KeyPairs;
import org.pqtrust.core.internal.keys.ProviderPrivateKey;
import org.pqtrust.core.internal.keys.ProviderPublicKey;
import org.pqtrust.core.internal.shared.Certificates;
import org.pqtrust.core.internal.shared.Handles;
import org.pqtrust.core.internal.shared.PrivateKeyHandle;
import org.pqtrust.core.internal.shared.PublicKeyHandle;
import org.pqtrust.core.internal.version.BouncyCastleVersion;

/** Serves {@link Handles} from the credentials' hidden fields and from the key and key file packages. */
final class KeyBridge implements Handles.Keys {
    @Override
    public PublicKeyHandle of(PublicCredential credential) {
        return credential.handle();
    }

    @Override
    public PrivateKeyHandle of(PrivateCredential credential) {
        return credential.handle;
    }

    @Override
    public PublicKeyHandle publicKey(SubjectPublicKeyInfo info) {
        return ProviderPublicKey.of(info);
    }

    @Override
    public PublicKeyHandle publicKey(Algorithm algorithm, byte[] key) {
        return ProviderPublicKey.of(algorithm, key);
    }

    @Override
    public PrivateKeyHandle privateKey(PrivateKey key, Algorithm algorithm, @Nullable Provider provider)
            throws InvalidKeyException {
        if (key instanceof JcaKeys.Private ours) {
            return ours.handle();
        }
        if (provider != null) {
            return ProviderPrivateKey.opaque(algorithm, key, provider);
        }
        if (key.getEncoded() == null) {
            throw new InvalidKeyException("A key that gives out no bytes needs its provider to be named");
        }
        return KeyPairs.load(PrivateKeyInfo.getInstance(key.getEncoded())).privateKey();
    }

    @Override
    public PublicCredential compact(PublicCredential credential) {
        return credential.compact();
    }

    @Override
    public byte[] certificateDigest(PublicCredential credential) {
        return credential.certificateDigest().clone();
    }

    @Override
    public List<X509Certificate> certificatesIn(byte[] file) {
        return KeyFileContent.parse(file, "the input", new char[0], KeyFileContent::certificates);
    }

    @Override
    public boolean holdsKey(byte[] file) {
        return KeyFileContent.holdsKey(file);
    }

    @Override
    public PublicCredential inChain(List<X509Certificate> chain) {
        BouncyCastleVersion.check();
        return new PublicCredential(ProviderPublicKey.inChain(Certificates.publicKeyInfo(chain.get(0))), chain);
    }
}
