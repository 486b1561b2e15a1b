package org.pqtrust.saml.internal.metadata;

import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.pqtrust.core.internal.shared.Digest;
import org.pqtrust.xmldsig.internal.shared.Dom;
import org.w3c.dom.Element;
import org.w3c.dom.NamedNodeMap;
import org.w3c.dom.Node;

/**
 * Tells whether an entity's description has changed between two documents.
 *
 * @param weight at least a third of the bytes that the description takes as a DOM
 */
record EntityDigest(String sha256, long weight) {
    /** What a node weighs, beside its text. */
    static final int NODE_WEIGHT = 32;

    /** The attributes that publishers renew in each document. Only validUntil has a meaning here, and it is never cached. */
    private static final Set<String> RENEWED = Set.of("ID", "validUntil", "cacheDuration");

    static EntityDigest of(Element entity) {
        return Objects.requireNonNull(within(Long.MAX_VALUE, entity));
    }

    /** Returns null for an entity with more characters than this. Its DOM may be small even so, since elements share their names. */
    static @Nullable EntityDigest within(long longest, Element entity) {
        StringBuilder text = new StringBuilder(1 << 14);
        // With the declarations around the entity and those inside it, each prefix says what its namespace is.
        Dom.declarationsInScope(entity.getParentNode()).forEach((name, uri) -> appendPair(name, uri, text));
        long nodes = append(entity, RENEWED, longest, text);
        return text.length() > longest
                ? null
                : new EntityDigest(Digest.SHA256.hex(text.toString()), text.length() + nodes * NODE_WEIGHT);
    }

    /** Writes a tree, and returns the number of its nodes. The marks are characters that XML cannot hold, so no two trees give the same text. */
    private static long append(Node node, Set<String> ignoredAttributes, long longest, StringBuilder text) {
        if (node.getNodeType() != Node.ELEMENT_NODE) {
            appendPair(node.getNodeName(), node.getNodeValue(), text);
            return 1;
        }
        long nodes = 1;
        text.append('\1').append(node.getNodeName()).append('\0');
        if (node.hasAttributes()) {
            NamedNodeMap attributes = node.getAttributes();
            for (int i = 0; i < attributes.getLength(); i++) {
                Node attribute = attributes.item(i);
                if (!ignoredAttributes.contains(attribute.getNodeName())) {
                    appendPair(attribute.getNodeName(), attribute.getNodeValue(), text.append('\2'));
                    nodes++;
                }
            }
        }
        for (Node child = node.getFirstChild();
                child != null && text.length() <= longest;
                child = child.getNextSibling()) {
            nodes += append(child, Set.of(), longest, text);
        }
        text.append('\3');
        return nodes;
    }

    private static void appendPair(String name, String value, StringBuilder text) {
        text.append(name).append('\0').append(value).append('\0');
    }
}
