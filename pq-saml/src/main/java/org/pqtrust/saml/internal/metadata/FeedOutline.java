package org.pqtrust.saml.internal.metadata;

import org.jspecify.annotations.Nullable;
import org.pqtrust.xmldsig.internal.shared.Dom;
import org.pqtrust.xmldsig.internal.shared.Namespace;
import org.pqtrust.xmldsig.internal.shared.OversizedEntities;
import org.pqtrust.xmldsig.internal.shared.ParseListener;
import org.pqtrust.xmldsig.internal.shared.XmlParser;
import org.w3c.dom.Document;
import org.w3c.dom.Element;

/**
 * A copy of a feed in which each entity that has not changed is an empty element. It is made while the feed's signature is checked, so that a refresh parses the
 * feed once. Until that check has passed, the feed is only hashed and copied, within a budget.
 */
final class FeedOutline implements ParseListener {
    /** Thrown when an entity was left empty, and has to be read after all. */
    static final class Insufficient extends RuntimeException {
        private static final long serialVersionUID = 1L;

        Insufficient() {
            super(null, null, false, false);
        }
    }

    private static final String EMPTIED = "org.pqtrust.emptied";

    /** The outline may weigh this part of the heap. A feed with more changes is parsed a second time. */
    private static final int HEAP_SHARE = 32;

    private final EntityCache cache;
    private @Nullable Document copy = XmlParser.newDocument();
    private long room;
    private boolean ended;

    FeedOutline(EntityCache cache) {
        this(cache, Runtime.getRuntime().maxMemory() / HEAP_SHARE);
    }

    FeedOutline(EntityCache cache, long room) {
        this.cache = cache;
        this.room = room;
    }

    /** Returns the digest of what an empty entity of an outline stands for, and null for any other element. */
    static @Nullable EntityDigest standingFor(Element entity) {
        return (EntityDigest) entity.getUserData(EMPTIED);
    }

    /** Returns the outline's root, or null if the feed could not be outlined. */
    @Nullable
    Element root() {
        return ended && copy != null ? copy.getDocumentElement() : null;
    }

    @Override
    public void childEnded(Element child, long size) {
        if (copy != null) {
            if (!copy.hasChildNodes()) {
                copy.appendChild(copy.importNode(child.getParentNode(), false));
            }
            copy = add(child, copy.getDocumentElement()) ? copy : null;
        }
    }

    @Override
    public void documentEnded() {
        ended = true;
    }

    /** Adds an element to its group's copy, and returns whether the outline can go on. */
    private boolean add(Element element, Element group) {
        if (!Namespace.MD.contains(element)) {
            return true;
        }
        if (Namespace.MD.is(element, "EntitiesDescriptor")) {
            Element inner = append(element, false, weightOfTag(element), group);
            return inner != null && Dom.children(element).stream().allMatch(child -> add(child, inner));
        }
        EntityDigest digest = OversizedEntities.problemOf(element) == null ? EntityDigest.within(room, element) : null;
        if (digest == null) {
            return false;
        }
        // A role's validUntil is checked in each document, so an entity that has one stays whole.
        boolean known = cache.holds(MetadataReader.entityIdOf(element), digest)
                && Dom.children(element).stream().noneMatch(role -> role.hasAttribute("validUntil"));
        Element added = append(element, !known, weightOfTag(element) + (known ? 0 : digest.weight()), group);
        if (added != null && known) {
            added.setUserData(EMPTIED, digest, null);
        }
        return added != null;
    }

    private @Nullable Element append(Element element, boolean whole, long weight, Element group) {
        room -= weight;
        return room < 0
                ? null
                : (Element) group.appendChild(group.getOwnerDocument().importNode(element, whole));
    }

    private static long weightOfTag(Element element) {
        return EntityDigest.NODE_WEIGHT
                + Dom.attributes(element).stream()
                        .mapToLong(attribute -> EntityDigest.NODE_WEIGHT
                                + attribute.getName().length()
                                + attribute.getValue().length())
                        .sum();
    }
}
