package org.pqtrust.xmldsig.internal;

import org.apache.xml.security.signature.XMLSignatureInput;
import org.apache.xml.security.transforms.Transforms;
import org.pqtrust.core.internal.Checks;
import org.pqtrust.xmldsig.internal.xml.Dom;
import org.pqtrust.xmldsig.internal.xml.Namespace;
import org.w3c.dom.Element;

/** The transforms that take parts out of what a reference covers. Any transform not here or canonicalising is refused. */
enum Filter {
    /** Removes the signature that the reference belongs to. */
    ENVELOPED(Transforms.TRANSFORM_ENVELOPED_SIGNATURE);

    private final String uri;

    Filter(String uri) {
        this.uri = uri;
    }

    static Filter read(Element transform) {
        for (Filter filter : values()) {
            if (filter.uri.equals(Dom.algorithm(transform))) {
                return filter;
            }
        }
        throw Checks.refusedAlgorithm("transform", Dom.algorithm(transform));
    }

    void appendTo(Element transforms) {
        Namespace.DS.appendMethod(transforms, "Transform", uri);
    }

    void apply(XMLSignatureInput input, Element signature) {
        input.setExcludeNode(signature);
    }
}
