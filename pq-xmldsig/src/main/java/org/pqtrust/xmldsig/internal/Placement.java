package org.pqtrust.xmldsig.internal;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.pqtrust.xmldsig.internal.xml.Namespace;
import org.w3c.dom.Element;
import org.w3c.dom.Node;

/** Where a signature goes inside the element that it signs. SAML's schemas fix the place; elsewhere it comes last. */
final class Placement {
    private Placement() {}

    static boolean isSaml(Element element) {
        return Namespace.SAMLP.contains(element)
                || Namespace.SAML.is(element, "Assertion")
                || Namespace.MD.contains(element);
    }

    static void insertSignature(Element signed, Element signature) {
        signed.insertBefore(
                signature, isSaml(signed) ? after(signed, Namespace.SAML.children(signed, "Issuer")) : null);
    }

    /** Returns the node that follows the last of these children, or the first child if there are none. */
    private static @Nullable Node after(Element parent, List<Element> leading) {
        return leading.isEmpty()
                ? parent.getFirstChild()
                : leading.get(leading.size() - 1).getNextSibling();
    }
}
