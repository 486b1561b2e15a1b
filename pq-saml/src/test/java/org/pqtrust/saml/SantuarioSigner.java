package org.pqtrust.saml;

import java.io.ByteArrayInputStream;
import java.io.StringWriter;
import java.security.Key;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.transform.TransformerFactory;
import javax.xml.transform.dom.DOMSource;
import javax.xml.transform.stream.StreamResult;
import org.apache.xml.security.algorithms.MessageDigestAlgorithm;
import org.apache.xml.security.signature.XMLSignature;
import org.apache.xml.security.transforms.Transforms;
import org.apache.xml.security.transforms.params.InclusiveNamespaces;
import org.pqtrust.testing.Edits;
import org.pqtrust.xmldsig.PqXmlSecurity;
import org.w3c.dom.Document;
import org.w3c.dom.Element;
import org.w3c.dom.Node;

/** Signs as other products do: with Santuario's own XMLSignature, and a PrefixList on both canonicalisations. */
record SantuarioSigner(String method, Key key, String prefixList) {
    /** In place of a prefix list, asks for inclusive canonicalisation. */
    static final String INCLUSIVE = "#inclusive";

    private static final String EXCLUSIVE = Transforms.TRANSFORM_C14N_EXCL_OMIT_COMMENTS;

    /** Signs the first element with this local name, where it stands. */
    String sign(String xml, String localName) throws Exception {
        PqXmlSecurity.register();
        // Tests sign documents that are past the limits which the parser has from Java 24 on.
        DocumentBuilderFactory parsers = DocumentBuilderFactory.newDefaultNSInstance();
        parsers.setAttribute("jdk.xml.maxElementDepth", "0");
        parsers.setAttribute("jdk.xml.elementAttributeLimit", "0");
        Document document = parsers.newDocumentBuilder().parse(new ByteArrayInputStream(Edits.bytes(xml)));
        Element element =
                (Element) document.getElementsByTagNameNS("*", localName).item(0);
        element.setIdAttribute("ID", true);

        boolean inclusive = prefixList.equals(INCLUSIVE);
        XMLSignature signature =
                new XMLSignature(document, "", method, inclusive ? Transforms.TRANSFORM_C14N_OMIT_COMMENTS : EXCLUSIVE);
        Node issuer = element.getElementsByTagNameNS("*", "Issuer").item(0);
        element.insertBefore(
                signature.getElement(), issuer == null ? element.getFirstChild() : issuer.getNextSibling());
        Transforms transforms = new Transforms(document);
        transforms.addTransform(Transforms.TRANSFORM_ENVELOPED_SIGNATURE);
        if (!inclusive) {
            signature
                    .getElement()
                    .getElementsByTagNameNS("*", "CanonicalizationMethod")
                    .item(0)
                    .appendChild(new InclusiveNamespaces(document, prefixList).getElement());
            transforms.addTransform(EXCLUSIVE, new InclusiveNamespaces(document, prefixList).getElement());
        }
        signature.addDocument(
                "#" + element.getAttribute("ID"), transforms, MessageDigestAlgorithm.ALGO_ID_DIGEST_SHA256);
        signature.sign(key);

        StringWriter out = new StringWriter();
        TransformerFactory.newDefaultInstance()
                .newTransformer()
                .transform(new DOMSource(document), new StreamResult(out));
        return out.toString();
    }
}
