package org.pqtrust.xmldsig.internal;

import java.security.MessageDigest;
import java.util.ArrayList;
import java.util.List;
import org.pqtrust.core.Limits;
import org.pqtrust.core.Policy;
import org.pqtrust.core.PqTrustException;
import org.pqtrust.core.Protection;
import org.pqtrust.core.PublicCredential;
import org.pqtrust.core.Reason;
import org.pqtrust.core.internal.Checks;
import org.pqtrust.core.internal.Digest;
import org.pqtrust.xmldsig.internal.xml.Dom;
import org.pqtrust.xmldsig.internal.xml.Namespace;
import org.w3c.dom.Element;

/** A signature whose SignedInfo a trusted key has signed. The content that it refers to is not checked yet. */
final class AuthenticSignature {
    private final Element element;
    private final PublicCredential signer;
    private final List<Reference> references = new ArrayList<>();
    private final List<byte[]> digests = new ArrayList<>();
    private final boolean usesSha1;

    AuthenticSignature(
            Element element,
            SignatureMethod method,
            PublicCredential signer,
            List<Element> referenceElements,
            Limits limits) {
        this.element = element;
        this.signer = signer;
        for (Element reference : referenceElements) {
            references.add(Reference.read(reference, limits));
            digests.add(Dom.base64(
                    Namespace.DS.required(reference, "DigestValue", Reason.SIGNATURE_MALFORMED),
                    Reason.SIGNATURE_MALFORMED));
        }
        this.usesSha1 = method.legacy() || references.stream().anyMatch(reference -> reference.digest() == Digest.SHA1);
    }

    Element element() {
        return element;
    }

    PublicCredential signer() {
        return signer;
    }

    List<Reference> references() {
        return references;
    }

    void checkStrength(Policy policy) {
        Checks.keyStrength(policy, signer.algorithm());
        if (usesSha1) {
            Checks.legacy(policy, "SHA-1 in the signature");
        }
    }

    /** Returns what the signature is worth: one over a SHA-1 digest is not post-quantum, whatever its key. */
    Protection protection() {
        return usesSha1 ? Protection.CLASSICAL : signer.algorithm().protection();
    }

    void checkDigest(int index, byte[] actual) {
        if (!MessageDigest.isEqual(digests.get(index), actual)) {
            throw new PqTrustException(
                    Reason.DIGEST_MISMATCH,
                    "The content was changed after it was signed; get it again, and do not reformat it.");
        }
    }
}
