package org.pqtrust.xmldsig.internal.xml;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.List;
import javax.xml.XMLConstants;
import org.jspecify.annotations.Nullable;
import org.pqtrust.core.internal.Checks;
import org.w3c.dom.Attr;
import org.w3c.dom.Document;
import org.w3c.dom.Element;
import org.w3c.dom.Node;
import org.xml.sax.Attributes;
import org.xml.sax.Locator;
import org.xml.sax.SAXException;
import org.xml.sax.SAXParseException;
import org.xml.sax.ext.DefaultHandler2;
import org.xml.sax.ext.Locator2;

/** Turns the parser's events into a DOM, and stops it at the first limit. CDATA becomes plain text. */
final class DomBuilder extends DefaultHandler2 {
    /** Resolving a prefix and canonicalising an element each take time in proportion to this number. */
    private static final int MAX_NAMESPACES_IN_SCOPE = 256;

    /** More levels, and more namespaces, than a signature or an encryption adds. */
    private static final int HEADROOM = 16;

    private final StringBuilder text = new StringBuilder();
    private final List<Attr> declarations = new ArrayList<>();
    private @Nullable Document document;
    private @Nullable Node current;
    private @Nullable Locator locator;
    private long maxDepth;
    private boolean nearLimit;
    private int depth;
    private int namespaces;

    void begin(Document target, long depthLimit) {
        // The parser has already checked every name.
        target.setStrictErrorChecking(false);
        document = target;
        current = target;
        maxDepth = depthLimit;
        nearLimit = false;
    }

    boolean cameNearLimit() {
        return nearLimit;
    }

    Document finish() {
        Document result = document();
        document = null;
        current = null;
        return result;
    }

    @Override
    public void setDocumentLocator(Locator value) {
        locator = value;
    }

    @Override
    public void startPrefixMapping(String prefix, String uri) {
        Checks.limit(++namespaces, MAX_NAMESPACES_IN_SCOPE, "namespace declarations in scope");
        Attr declaration = document()
                .createAttributeNS(XMLConstants.XMLNS_ATTRIBUTE_NS_URI, prefix.isEmpty() ? "xmlns" : "xmlns:" + prefix);
        declaration.setValue(uri);
        declarations.add(declaration);
    }

    @Override
    public void endPrefixMapping(String prefix) {
        namespaces--;
    }

    @Override
    public void startElement(String uri, String localName, String name, Attributes attributes) throws SAXException {
        if (depth == 0 && locator instanceof Locator2 source && "1.1".equals(source.getXMLVersion())) {
            throw new SAXException("XML 1.1 has no canonical form; use version 1.0");
        }
        Checks.limit(++depth, maxDepth, "levels of nested elements");
        nearLimit |= depth + HEADROOM > maxDepth || namespaces + HEADROOM > MAX_NAMESPACES_IN_SCOPE;
        Element element = document().createElementNS(uri.isEmpty() ? null : uri, name);
        declarations.forEach(element::setAttributeNodeNS);
        declarations.clear();
        for (int i = 0; i < attributes.getLength(); i++) {
            element.setAttributeNS(
                    attributes.getURI(i).isEmpty() ? null : attributes.getURI(i),
                    attributes.getQName(i),
                    attributes.getValue(i));
        }
        append(element);
        current = element;
    }

    @Override
    public void endElement(String uri, String localName, String name) {
        flushText();
        depth--;
        current = requireNonNull(current).getParentNode();
    }

    @Override
    public void characters(char[] characters, int start, int length) {
        text.append(characters, start, length);
    }

    @Override
    public void comment(char[] characters, int start, int length) {
        append(document().createComment(new String(characters, start, length)));
    }

    @Override
    public void processingInstruction(String target, String data) {
        append(document().createProcessingInstruction(target, data));
    }

    @Override
    public void error(SAXParseException e) throws SAXException {
        throw e;
    }

    private void append(Node node) {
        flushText();
        requireNonNull(current).appendChild(node);
    }

    private void flushText() {
        if (!text.isEmpty()) {
            requireNonNull(current).appendChild(document().createTextNode(text.toString()));
            text.setLength(0);
        }
    }

    private Document document() {
        return requireNonNull(document);
    }
}
