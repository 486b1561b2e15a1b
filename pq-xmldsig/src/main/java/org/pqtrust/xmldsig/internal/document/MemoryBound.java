package org.pqtrust.xmldsig.internal.document;

import java.io.FilterReader;
import java.io.IOException;
import java.io.Reader;
import java.util.HashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.pqtrust.core.PqTrustException;
import org.pqtrust.core.Reason;
import org.pqtrust.xmldsig.internal.shared.Dom;
import org.pqtrust.xmldsig.internal.shared.ParseListener;
import org.w3c.dom.Attr;
import org.w3c.dom.Element;
import org.w3c.dom.NamedNodeMap;
import org.w3c.dom.Node;
import org.w3c.dom.ProcessingInstruction;

/**
 * Stops a parse that would fill the heap. Streaming and paging keep an honest feed's DOM small, but a server that does not have the
 * signing key could send what neither can drop: one endless attribute, say, or millions of different names.
 *
 * <p>The sizes are estimates of Java's own objects, on the high side.
 */
final class MemoryBound implements ParseListener {
    private static final int NODE_BYTES = 96;
    /** A processing instruction may mark a page, which has records of its own. */
    private static final int MARKER_BYTES = 512;
    /** The parser collects a tag, a comment or a text in arrays that it doubles, and then copies it. */
    private static final int UNFINISHED_BYTES_A_CHARACTER = 12;
    /** The DOM is weighed each time that this part of the bound has been read. Tiny elements grow it by 40 bytes a character. */
    private static final int WEIGHINGS = 256;

    private final long mostBytes;
    private final ParseListener next;
    private final Set<String> names = new HashSet<>();
    private @Nullable Node document;

    /** What stays outside the DOM until the parse ends: the parser's table of names, and what is kept of each ID. */
    private long lastingBytes;

    private long domBytes;
    private long readSinceNode;
    private long readSinceWeighing;

    MemoryBound(long mostBytes, ParseListener next) {
        this.mostBytes = mostBytes;
        this.next = next;
    }

    @Override
    public Reader watch(Reader text) {
        return new FilterReader(text) {
            @Override
            public int read(char[] into, int offset, int length) throws IOException {
                int count = super.read(into, offset, length);
                check(Math.max(count, 0));
                return count;
            }
        };
    }

    @Override
    public void nodeAdded(Node node) {
        document = node.getOwnerDocument();
        readSinceNode = 0;
        remember(node.getNodeName());
        if (node.hasAttributes()) {
            NamedNodeMap attributes = node.getAttributes();
            for (int i = 0; i < attributes.getLength(); i++) {
                Attr attribute = (Attr) attributes.item(i);
                remember(attribute.getName());
                if (Dom.isDeclaration(attribute)) {
                    remember(attribute.getValue());
                }
            }
        }
    }

    @Override
    public void mayHaveId(Element element) {
        lastingBytes += bytesOf(element);
        next.mayHaveId(element);
    }

    @Override
    public void childEnded(Element child, long size) {
        next.childEnded(child, size);
    }

    @Override
    public void pageFilled(Element innermost, long size) {
        readSinceNode = 0;
        next.pageFilled(innermost, size);
    }

    private void remember(String name) {
        // The parser holds a name whole and in two parts, each as a string and as an array.
        if (names.add(name)) {
            lastingBytes += 4L * NODE_BYTES + 8L * name.length();
        }
    }

    private void check(int characters) {
        readSinceNode += characters;
        readSinceWeighing += characters;
        if (readSinceWeighing > mostBytes / WEIGHINGS) {
            readSinceWeighing = 0;
            domBytes = 0;
            for (Node node = document; node != null; node = following(node)) {
                domBytes += bytesOf(node);
            }
        }
        if (domBytes + lastingBytes + readSinceNode * UNFINISHED_BYTES_A_CHARACTER > mostBytes) {
            throw new PqTrustException(
                    Reason.LIMIT_EXCEEDED,
                    "Checking its signature would take more than " + (mostBytes >> 20)
                            + " MB of memory; check that it is the publisher's file, or give Java a larger heap.");
        }
    }

    /** Returns the next node in document order. */
    private static @Nullable Node following(Node node) {
        Node found = node.getFirstChild();
        for (Node above = node; found == null && above != null; above = above.getParentNode()) {
            found = above.getNextSibling();
        }
        return found;
    }

    /** Returns the size of a node with its attributes, and without its children. */
    private static long bytesOf(Node node) {
        if (node instanceof Element element) {
            return NODE_BYTES
                    + Dom.attributes(element).stream()
                            .mapToLong(MemoryBound::bytesOf)
                            .sum();
        }
        String text = node.getNodeValue();
        return (node instanceof ProcessingInstruction ? MARKER_BYTES : NODE_BYTES)
                + (text == null ? 0 : 2L * text.length());
    }
}
