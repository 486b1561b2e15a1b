package org.pqtrust.xmldsig.internal.shared;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import javax.xml.XMLConstants;
import org.jspecify.annotations.Nullable;
import org.pqtrust.core.PqTrustException;
import org.pqtrust.core.internal.shared.Checks;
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
    /**
     * The most namespace declarations in scope. Resolving a prefix and canonicalising an element each take time in
     * proportion to their number.
     */
    private static final int MAX_NAMESPACES_IN_SCOPE = 256;

    /**
     * A document within this many levels or namespaces of a limit may go past it when a signature or an encryption is
     * added.
     */
    private static final int HEADROOM = 16;

    /** The size that a node is counted as, beside its text. */
    private static final int NODE_SIZE = 32;

    private static final int LONG_TAGS_IN_PAGE = 64;

    /** The most attributes and namespace declarations on one element. */
    static final int MAX_ATTRIBUTES = 256;

    private final List<Attr> declarations = new ArrayList<>();
    private @Nullable Document document;
    private @Nullable Node current;
    private @Nullable Locator locator;
    private ParseListener listener = ParseListener.NONE;
    private char[] text = new char[1024];
    private int textLength;
    private long size;
    private long maxDepth;
    private long pageBytes;
    private long pageEnd;

    /** The depth of an open element with a long start tag, or 0, and the size up to which the page's end waits for that element. */
    private int longTagDepth;

    private long waitUntil;

    private boolean nearLimit;
    private int depth;
    private int namespaces;
    private @Nullable OversizedEntities oversized;

    void begin(
            Document target, long depthLimit, long pageSize, ParseListener watcher, @Nullable OversizedEntities feed) {
        pageBytes = pageSize;
        pageEnd = pageSize;
        longTagDepth = 0;
        oversized = feed;
        listener = watcher;
        size = 0;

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
        listener = ParseListener.NONE;
        oversized = null;
        return result;
    }

    @Override
    public void setDocumentLocator(Locator value) {
        locator = value;
    }

    @Override
    public void startPrefixMapping(String prefix, String uri) {
        namespaces++;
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
        depth++;
        int attributeCount = attributes.getLength() + declarations.size();
        nearLimit |= depth + HEADROOM > maxDepth || namespaces + HEADROOM > MAX_NAMESPACES_IN_SCOPE;
        Element element = document().createElementNS(uri.isEmpty() ? null : uri, qualified(name));
        if (oversized != null) {
            oversized.started(element, attributes.getValue("", "entityID"), depth);
        }
        checkLimits(attributeCount);
        if (!declarations.isEmpty()) {
            declarations.forEach(element::setAttributeNodeNS);
            declarations.clear();
        }
        boolean mayHaveId = false;
        long sizeBefore = size;
        for (int i = 0; i < attributes.getLength(); i++) {
            String namespace = attributes.getURI(i);
            String value = attributes.getValue(i);
            element.setAttributeNS(namespace.isEmpty() ? null : namespace, qualified(attributes.getQName(i)), value);
            mayHaveId |= Ids.isIdName(attributes.getLocalName(i));
            size += NODE_SIZE + value.length();
        }
        size += NODE_SIZE;
        // An element that is open at the end of a page stays in memory, so the page waits for one with a long tag to
        // end.
        if (longTagDepth == 0 && size - sizeBefore > pageBytes / LONG_TAGS_IN_PAGE) {
            longTagDepth = depth;
            waitUntil = size + pageBytes;
        }
        append(element);
        current = element;
        if (mayHaveId) {
            listener.mayHaveId(element);
        }
    }

    private void checkLimits(int attributeCount) {
        if (depth <= maxDepth && namespaces <= MAX_NAMESPACES_IN_SCOPE && attributeCount <= MAX_ATTRIBUTES) {
            return;
        }
        try {
            Checks.limit(depth, maxDepth, "levels of nested elements");
            Checks.limit(attributeCount, MAX_ATTRIBUTES, "attributes on one element");
            Checks.limit(namespaces, MAX_NAMESPACES_IN_SCOPE, "namespace declarations in scope");
        } catch (PqTrustException pastLimit) {
            if (oversized == null || !oversized.excuses(pastLimit, depth, namespaces, attributeCount)) {
                throw pastLimit;
            }
        }
    }

    /**
     * Refuses a name that begins with a colon. The parser lets {@code :a} pass, and the DOM would take it for {@code a}
     * and keep only one of the two.
     */
    private static String qualified(String name) throws SAXException {
        if (name.charAt(0) == ':') {
            throw new SAXException("A name begins with a colon");
        }
        return name;
    }

    @Override
    public void endElement(String uri, String localName, String name) {
        flushText();
        Node ended = requireNonNull(current);
        current = ended.getParentNode();
        if (oversized != null) {
            oversized.ended(ended);
        }
        longTagDepth = longTagDepth == depth ? 0 : longTagDepth;
        if (--depth == 1) {
            listener.childEnded((Element) ended, size);
        }
        endPageIfFull();
    }

    @Override
    public void characters(char[] characters, int start, int length) {
        // Text is collected in an array, because a StringBuilder would copy character by character, and most of a
        // message is base64.
        if (length > text.length - textLength) {
            text = Arrays.copyOf(text, Math.max(textLength + length, text.length + text.length / 2));
        }
        System.arraycopy(characters, start, text, textLength, length);
        textLength += length;
        // A text is not cut between the halves of a surrogate pair, since neither can be written alone.
        if (textLength > 0 && !Character.isHighSurrogate(text[textLength - 1])) {
            endPageIfFull();
        }
    }

    private void endPageIfFull() {
        if (size + textLength >= (longTagDepth == 0 ? pageEnd : Math.max(pageEnd, waitUntil))
                && current instanceof Element innermost) {
            longTagDepth = 0;
            flushText();
            pageEnd = size + pageBytes;
            listener.pageFilled(innermost, size);
        }
    }

    @Override
    public void comment(char[] characters, int start, int length) {
        append(document().createComment(new String(characters, start, length)));
        size += NODE_SIZE + length;
        endPageIfFull();
    }

    @Override
    public void processingInstruction(String target, String data) {
        append(document().createProcessingInstruction(target, data));
        size += NODE_SIZE + data.length();
        endPageIfFull();
    }

    @Override
    public void error(SAXParseException e) throws SAXException {
        throw e;
    }

    private void append(Node node) {
        flushText();
        requireNonNull(current).appendChild(node);
        listener.nodeAdded(node);
    }

    private void flushText() {
        if (textLength > 0) {
            requireNonNull(current).appendChild(document().createTextNode(new String(text, 0, textLength)));
            size += textLength;
            textLength = 0;
        }
    }

    private Document document() {
        return requireNonNull(document);
    }
}
