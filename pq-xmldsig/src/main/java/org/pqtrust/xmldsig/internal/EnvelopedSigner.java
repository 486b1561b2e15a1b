package org.pqtrust.xmldsig.internal;

import java.util.List;
import org.pqtrust.core.PqTrustException;
import org.pqtrust.core.PrivateCredential;
import org.pqtrust.core.Protection;
import org.pqtrust.core.PublicCredential;
import org.pqtrust.core.Reason;
import org.pqtrust.xmldsig.KeyHint;
import org.pqtrust.xmldsig.internal.xml.Namespace;
import org.w3c.dom.Element;

/** Signs an element in place. Immutable and thread-safe. */
public final class EnvelopedSigner {
    private final PrivateCredential key;
    private final SignatureMethod method;
    private final KeyHint hint;

    public EnvelopedSigner(List<PrivateCredential> keys, KeyHint hint) {
        if (keys.size() != 1) {
            throw new PqTrustException(
                    Reason.KEY_UNUSABLE, "A signer has one key, not " + keys.size() + "; give only one.");
        }
        this.key = keys.get(0);
        this.method = SignatureMethod.forKey(key.algorithm());
        this.hint = hint;
    }

    public List<PublicCredential> keys() {
        return List.of(key.publicCredential());
    }

    public Protection protection() {
        return key.algorithm().protection();
    }

    /** Signs the root, or an element with an ID, and returns the elements that were added to it. */
    public List<Element> sign(Element element) {
        if (!Namespace.DS.children(element, "Signature").isEmpty()) {
            throw new PqTrustException(
                    Reason.INVALID_ARGUMENT,
                    "The element is signed already, and another signature would break that one; sign the unsigned original.");
        }
        SignatureDraft draft = new SignatureDraft(element.getOwnerDocument(), key, method);
        Placement.insertSignature(element, draft.element());
        draft.cover(element, List.of(Filter.ENVELOPED));
        draft.sign(hint);
        return List.of(draft.element());
    }
}
