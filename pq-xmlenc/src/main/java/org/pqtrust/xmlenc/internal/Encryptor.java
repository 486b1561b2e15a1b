package org.pqtrust.xmlenc.internal;

import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import org.pqtrust.core.Policy;
import org.pqtrust.core.Protection;
import org.pqtrust.core.PublicCredential;
import org.pqtrust.core.internal.Checks;
import org.pqtrust.xmldsig.internal.xml.XmlWriter;
import org.w3c.dom.Document;
import org.w3c.dom.Element;

/** Encrypts to one recipient. It checks the floor when it is made, because a later refusal cannot undo disclosure. */
public final class Encryptor {
    private final PublicCredential recipient;

    /** Takes the recipient's keys. Keys of one kind are a rollover, and the first of them is used. */
    public Encryptor(List<PublicCredential> keys, Policy policy) {
        keys.forEach(key -> Checks.canEncrypt(key.algorithm()));
        this.recipient = Collections.max(
                keys, Comparator.comparing(key -> key.algorithm().protection()));
        Checks.floor("encryption", protection(), policy.encryptionFloor());
        Checks.keyStrength(policy, recipient.algorithm());
    }

    public Protection protection() {
        return recipient.algorithm().protection();
    }

    /** Returns the {@code xenc:EncryptedData} for an element, owned by {@code owner} and not yet placed. */
    public Element encrypt(Element element, Document owner) {
        return Layer.seal(owner, XmlWriter.toBytes(element), Layer.ELEMENT, List.of(recipient));
    }
}
