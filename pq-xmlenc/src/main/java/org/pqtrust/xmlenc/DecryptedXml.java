package org.pqtrust.xmlenc;

import org.pqtrust.core.Protection;

/** A decrypted document. Anyone who has the public key could have written it. */
public final class DecryptedXml {
    private final byte[] content;
    private final Protection protection;

    DecryptedXml(byte[] content, Protection protection) {
        this.content = content;
        this.protection = protection;
    }

    /** Returns the document in UTF-8. */
    public byte[] content() {
        return content.clone();
    }

    /** Returns the protection of the weakest part, for its weakest recipient. */
    public Protection protection() {
        return protection;
    }
}
