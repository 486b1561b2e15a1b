package org.pqtrust.xmldsig.internal.shared;

import java.io.Reader;
import org.w3c.dom.Element;
import org.w3c.dom.Node;

/**
 * Watches a document while it is parsed. A listener may remove the root's children as they end, so that a large
 * document is never held whole.
 */
public interface ParseListener {
    ParseListener NONE = new ParseListener() {};

    /** Returns the reader from which the parser takes the document's text. */
    default Reader watch(Reader text) {
        return text;
    }

    /** Called for each element, comment and processing instruction, before it has content. */
    default void nodeAdded(Node node) {}

    /**
     * Called for each complete child element of the root.
     *
     * @param size about how many characters have been read so far
     */
    default void childEnded(Element child, long size) {}

    /**
     * Called each time that another page's worth of a spooled document has been read, even in the middle of a text.
     *
     * @param innermost the element that is being read
     */
    default void pageFilled(Element innermost, long size) {}

    /** Called at the end of a document for a listener that only looks on, if it has been shown every child of the root. */
    default void documentEnded() {}

    /** Called for each element with an attribute that may be an ID, before the element has content. */
    default void mayHaveId(Element element) {}
}
