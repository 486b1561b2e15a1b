package org.pqtrust.xmldsig.internal.xml;

import org.apache.xml.security.c14n.CanonicalizationException;
import org.apache.xml.security.c14n.implementations.CanonicalizerPhysical;
import org.apache.xml.security.utils.UnsyncByteArrayOutputStream;
import org.w3c.dom.Node;

/** Serialises a DOM as UTF-8, with Santuario's writer that adds and drops no namespace declaration. */
public final class XmlWriter {
    private XmlWriter() {}

    public static byte[] toBytes(Node node) {

        UnsyncByteArrayOutputStream out = new UnsyncByteArrayOutputStream();
        try {
            new CanonicalizerPhysical().engineCanonicalizeSubTree(node, out);
        } catch (CanonicalizationException e) {
            throw new IllegalStateException("A DOM that we parsed or built cannot be written", e);
        }
        return out.toByteArray();
    }
}
