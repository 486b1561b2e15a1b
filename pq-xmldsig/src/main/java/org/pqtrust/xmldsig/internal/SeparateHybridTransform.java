package org.pqtrust.xmldsig.internal;

import java.io.OutputStream;
import java.net.URI;
import org.apache.xml.security.signature.XMLSignatureInput;
import org.apache.xml.security.transforms.TransformSpi;
import org.apache.xml.security.transforms.TransformationException;
import org.pqtrust.core.PqTrustException;
import org.pqtrust.core.Reason;
import org.pqtrust.xmldsig.internal.xml.Dom;
import org.pqtrust.xmldsig.internal.xml.Namespace;
import org.w3c.dom.Element;

/** Our Santuario transform: removes the element's own classical signature and the content of its own carrier. */
public final class SeparateHybridTransform extends TransformSpi {
    public static final String URI = "urn:pqtrust:xml:1#separate-hybrid";

    static void apply(XMLSignatureInput input) {
        Element signed = Dom.elementOf(input.getSubNode());
        Element carrier = Carriers.find(signed);
        if (carrier == null || !Carriers.isSealed(carrier)) {
            throw Carriers.incomplete();
        }
        Element classical = Namespace.DS.optional(signed, "Signature", Reason.SIGNATURE_MALFORMED);
        Exclusion.require(input, node -> node.isSameNode(classical) || carrier.isSameNode(node.getParentNode()));
    }

    @Override
    protected String engineGetURI() {
        return URI;
    }

    @Override
    protected XMLSignatureInput enginePerformTransform(
            XMLSignatureInput input, OutputStream out, Element transform, String baseUri, boolean secureValidation)
            throws TransformationException {
        if (input.getSubNode() == null) {
            throw new TransformationException(
                    "empty", new Object[] {"The separate-hybrid transform needs an element of the same document"});
        }
        try {
            apply(input);
        } catch (PqTrustException e) {
            throw new TransformationException(e);
        }
        return input;
    }
}
