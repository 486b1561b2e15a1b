package org.pqtrust.xmldsig;

import java.io.ByteArrayOutputStream;
import java.util.List;
import org.pqtrust.core.Protection;
import org.pqtrust.core.PublicCredential;
import org.pqtrust.xmldsig.internal.EnvelopedVerifier;

/** Content that a trusted key signed. Only {@link XmlVerifier} makes one. */
public final class VerifiedXml {
    private final EnvelopedVerifier.Result result;

    VerifiedXml(EnvelopedVerifier.Result result) {
        this.result = result;
    }

    /** Returns exactly the octets that were signed: canonical UTF-8 XML, without the signature and without comments. */
    public synchronized byte[] content() {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        result.content().accept(out);
        return out.toByteArray();
    }

    /** Returns the protection that the signature gives. */
    public Protection protection() {
        return result.protection();
    }

    /** Returns the trusted keys that signed. */
    public List<PublicCredential> signers() {
        return result.signers();
    }
}
