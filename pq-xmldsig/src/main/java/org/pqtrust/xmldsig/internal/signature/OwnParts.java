package org.pqtrust.xmldsig.internal.signature;

import static org.pqtrust.core.internal.shared.Texts.quote;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.pqtrust.core.PqTrustException;
import org.pqtrust.core.Reason;
import org.pqtrust.xmldsig.internal.shared.Dom;
import org.pqtrust.xmldsig.internal.shared.Namespace;
import org.pqtrust.xmldsig.internal.xades.SignedProperties;
import org.w3c.dom.Element;

/**
 * The parts of a signature that it may sign besides its content: its KeyInfo and its XAdES properties. Their digests
 * are checked, but they describe the signature, and are never returned as content.
 */
public final class OwnParts {
    private OwnParts() {}

    /** Returns the part of its own signature that a {@code ds:Reference} names, or null if it names content. */
    public static @Nullable Element namedBy(Element reference, Element signature) {
        String uri = reference.getAttributeNS(null, "URI");
        SignedProperties properties = SignedProperties.in(signature);
        if (properties != null && hasId(properties.element(), uri)) {
            return properties.element();
        }
        if (SignedProperties.isType(reference.getAttributeNS(null, "Type"))) {
            // Otherwise, moving the properties away would switch off the check of the signing certificate.
            throw new PqTrustException(
                    Reason.REFERENCE_REFUSED,
                    "The XAdES properties " + quote(uri)
                            + " are not in their signature; have the document sent again.");
        }
        // Only these two count. Were it anything in KeyInfo, signed content could be hidden by moving it there.
        for (Element info : Namespace.DS.children(signature, "KeyInfo")) {
            List<Element> parts = Namespace.DS.children(info, "X509Data");
            parts.add(0, info);
            for (Element part : parts) {
                if (hasId(part, uri)) {
                    return part;
                }
            }
        }
        return null;
    }

    /** Returns a signature's XAdES properties if one of its references names them, and otherwise null. */
    static @Nullable Element referencedProperties(Element signature) {
        SignedProperties properties = SignedProperties.in(signature);
        return properties != null
                        && Namespace.DS.children(signature, "SignedInfo").stream()
                                .flatMap(info -> Namespace.DS.children(info, "Reference").stream())
                                .anyMatch(
                                        reference -> hasId(properties.element(), reference.getAttributeNS(null, "URI")))
                ? properties.element()
                : null;
    }

    private static boolean hasId(Element element, String uri) {
        return uri.startsWith("#") && uri.substring(1).equals(Dom.attribute(element, "Id"));
    }
}
