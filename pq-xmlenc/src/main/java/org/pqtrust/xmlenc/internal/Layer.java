package org.pqtrust.xmlenc.internal;

import static java.util.Objects.requireNonNull;

import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import org.pqtrust.core.Limits;
import org.pqtrust.core.PqTrustException;
import org.pqtrust.core.PrivateCredential;
import org.pqtrust.core.Protection;
import org.pqtrust.core.PublicCredential;
import org.pqtrust.core.Reason;
import org.pqtrust.core.internal.Checks;
import org.pqtrust.core.internal.Providers;
import org.pqtrust.xmldsig.internal.xml.Dom;
import org.pqtrust.xmldsig.internal.xml.Namespace;
import org.w3c.dom.Document;
import org.w3c.dom.Element;

/** One {@code xenc:EncryptedData}, with the keys that are carried for it. */
final class Layer {
    static final String ELEMENT = Namespace.XENC.uri() + "Element";

    private final ContentCipher cipher;
    private final List<KeyTransport> transports;
    private final byte[] value;

    Layer(Element encryptedData, Limits limits) {
        this.cipher = ContentCipher.forUri(
                Dom.algorithm(Namespace.XENC.required(encryptedData, "EncryptionMethod", Reason.DECRYPTION_FAILED)));
        Element keyInfo = Namespace.DS.optional(encryptedData, "KeyInfo", Reason.DECRYPTION_FAILED);
        List<Element> keys = keyInfo == null ? List.of() : Namespace.XENC.children(keyInfo, "EncryptedKey");
        if (keys.isEmpty() && encryptedData.getParentNode() != null) {
            // SAML core 6.2 also lets them stand beside the data, as Okta does.
            keys = Namespace.XENC.children(encryptedData.getParentNode(), "EncryptedKey");
        }
        Checks.limit(keys.size(), limits.wrappedKeys(), "wrapped keys for one ciphertext");
        this.transports = keys.stream().map(KeyTransport::read).toList();
        this.value = CipherData.read(encryptedData);
        if (transports.isEmpty()) {
            throw Decryptor.failed();
        }
        if (!cipher.authenticated()
                && transports.stream().anyMatch(transport -> transport.protection() != Protection.CLASSICAL)) {
            throw new PqTrustException(
                    Reason.ALGORITHM_REFUSED,
                    "A key carried by a KEM is never used with CBC, under any policy; have the sender use AES-GCM.");
        }
    }

    static Element seal(Document document, byte[] plaintext, String type, List<PublicCredential> recipients) {
        byte[] contentKey = Providers.randomBytes(ContentCipher.AES256_GCM.keyBytes());
        Element data = Namespace.XENC.create(document, "EncryptedData");
        data.setAttributeNS(null, "Type", type);
        Namespace.XENC.appendMethod(data, "EncryptionMethod", ContentCipher.AES256_GCM.uri());
        Element keyInfo = Namespace.DS.append(data, "KeyInfo");
        recipients.forEach(recipient -> KeyTransport.append(keyInfo, recipient, contentKey));
        CipherData.append(data, ContentCipher.encrypt(contentKey, plaintext));
        Arrays.fill(contentKey, (byte) 0);
        return data;
    }

    boolean authenticated() {
        return cipher.authenticated();
    }

    /** Returns the weakest recipient's protection: whoever opens any one wrapped key reads the content. */
    Protection protection() {
        return Collections.min(transports.stream().map(KeyTransport::protection).toList());
    }

    /** The plaintext, and the key that gave it. */
    @SuppressWarnings("ArrayRecordComponent")
    record Opened(byte[] plaintext, PrivateCredential key) {}

    Opened open(List<PrivateCredential> keys) {
        for (KeyTransport transport : transports) {
            for (PrivateCredential key : keys) {
                if (transport.fits(key.algorithm())) {
                    // A key that does not unwrap is replaced by a random one, so that both failures take the same path.
                    byte[] decoy = Providers.randomBytes(cipher.keyBytes());
                    byte[] contentKey = transport.open(key);
                    boolean unwrapped = contentKey != null && contentKey.length == decoy.length;
                    byte[] plaintext = cipher.decrypt(unwrapped ? requireNonNull(contentKey) : decoy, value);
                    if (unwrapped && plaintext != null) {
                        return new Opened(plaintext, key);
                    }
                }
            }
        }
        throw Decryptor.failed();
    }
}
