package org.pqtrust.xmlenc.internal;

import org.jspecify.annotations.Nullable;
import org.pqtrust.core.Algorithm;
import org.pqtrust.core.PrivateCredential;
import org.pqtrust.core.Protection;
import org.pqtrust.core.PublicCredential;
import org.pqtrust.core.Reason;
import org.pqtrust.core.internal.Checks;
import org.pqtrust.xmldsig.KeyHint;
import org.pqtrust.xmldsig.internal.KeyInfos;
import org.pqtrust.xmldsig.internal.xml.Dom;
import org.pqtrust.xmldsig.internal.xml.Namespace;
import org.w3c.dom.Element;

/** One way in which a message carries its content key to one recipient. */
interface KeyTransport {
    Protection protection();

    boolean fits(Algorithm key);

    /** Returns the content key, or null without saying why. */
    byte @Nullable [] open(PrivateCredential key);

    static KeyTransport read(Element encryptedKey) {
        Element method = Namespace.XENC.required(encryptedKey, "EncryptionMethod", Reason.DECRYPTION_FAILED);
        String uri = Dom.algorithm(method);
        byte[] value = CipherData.read(encryptedKey);
        if (uri.equals(KemTransport.URI)) {
            return new KemTransport(method, value);
        }
        if (uri.equals(OaepTransport.URI) || uri.equals(OaepTransport.URI_11)) {
            return new OaepTransport(method, value);
        }
        throw Checks.refusedAlgorithm("key transport", uri);
    }

    /** Appends an {@code xenc:EncryptedKey} that carries {@code contentKey} to one recipient. */
    static void append(Element keyInfo, PublicCredential recipient, byte[] contentKey) {
        Element encryptedKey = Namespace.XENC.append(keyInfo, "EncryptedKey");
        boolean rsa = recipient.algorithm().family() == Algorithm.Family.RSA;
        byte[] value = rsa
                ? OaepTransport.seal(encryptedKey, recipient, contentKey)
                : KemTransport.seal(encryptedKey, recipient, contentKey);
        // Classical libraries choose among their keys by certificate. A post-quantum one would double the message.
        KeyInfos.append(encryptedKey, recipient, rsa ? KeyHint.CERTIFICATE : KeyHint.DIGEST);
        CipherData.append(encryptedKey, value);
    }
}
