package org.pqtrust.xmldsig.internal;

import java.util.List;
import org.pqtrust.core.Algorithm;
import org.pqtrust.core.PrivateCredential;
import org.pqtrust.core.internal.Digest;
import org.pqtrust.xmldsig.KeyHint;
import org.pqtrust.xmldsig.internal.xml.Ids;
import org.pqtrust.xmldsig.internal.xml.Namespace;
import org.w3c.dom.Document;
import org.w3c.dom.Element;

/** A signature by one key, while its references are being added. */
final class SignatureDraft {
    private final PrivateCredential key;
    private final SignatureMethod method;
    private final Element signature;
    private final Element signedInfo;

    SignatureDraft(Document document, PrivateCredential key, SignatureMethod method) {
        this.key = key;
        this.method = method;
        this.signature = Namespace.DS.create(document, "Signature");
        this.signedInfo = Namespace.DS.append(signature, "SignedInfo");
        Canonicalization.EXCLUSIVE.appendTo(signedInfo, "CanonicalizationMethod");
        Namespace.DS.appendMethod(signedInfo, "SignatureMethod", method.uri());
    }

    Element element() {
        return signature;
    }

    /** Returns a digest whose collision resistance matches the key: SHA-256 reaches NIST category 2 and no further. */
    Digest digest() {
        Algorithm algorithm = key.algorithm();
        return algorithm.nistLevel().orElse(0) > 2
                        || algorithm == Algorithm.ECDSA_P384
                        || algorithm == Algorithm.ECDSA_P521
                ? Digest.SHA512
                : Digest.SHA256;
    }

    /** Adds a reference to an element by its ID, or to the whole document if the root has none. */
    void cover(Element element, List<Filter> filters) {
        String id = Ids.idOf(element);
        Reference reference =
                new Reference(id == null ? "" : "#" + id, filters, Canonicalization.exclusiveFor(element), digest());
        reference.appendTo(
                signedInfo, reference.digestOf(id == null ? element.getOwnerDocument() : element, signature));
    }

    void sign(KeyHint hint) {
        Namespace.DS.appendBase64(
                signature, "SignatureValue", method.sign(key, Canonicalization.EXCLUSIVE.toBytes(signedInfo)));
        KeyInfos.append(signature, key.publicCredential(), hint);
    }
}
