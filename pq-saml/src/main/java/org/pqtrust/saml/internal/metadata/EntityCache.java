package org.pqtrust.saml.internal.metadata;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.security.MessageDigest;
import java.time.Instant;
import java.util.HexFormat;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.pqtrust.core.internal.shared.Digest;
import org.pqtrust.xmldsig.internal.shared.Dom;
import org.w3c.dom.Attr;
import org.w3c.dom.Element;
import org.w3c.dom.Node;

/**
 * Lets the documents of one source share the entities that have not changed, so that a refresh does not hold two copies of a
 * federation's keys. Thread-safe.
 */
public final class EntityCache {
    /** The attributes that publishers renew in each document. Only validUntil has a meaning here, and it is never cached. */
    private static final Set<String> RENEWED = Set.of("ID", "validUntil", "cacheDuration");

    private record Entry(String digest, EntityInfoReader.Inherited inherited, Entity entity) {}

    private final Map<String, Entry> entries = new ConcurrentHashMap<>();

    /** Returns the entity that was read from the same content inside like groups, or else the one that {@code reading} gives. */
    Entity get(
            String entityId,
            Element element,
            EntityInfoReader.Inherited inherited,
            @Nullable Instant validUntil,
            Supplier<Entity> reading) {
        MessageDigest hash = Digest.SHA256.start();
        add(element, RENEWED, hash);
        String digest = HexFormat.of().formatHex(hash.digest());
        Entry entry = entries.get(entityId);
        if (entry == null
                || !entry.digest().equals(digest)
                || !entry.inherited().equals(inherited)) {
            entry = new Entry(digest, inherited, reading.get());
            entries.put(entityId, entry);
        }
        Entity known = entry.entity();
        return new Entity(known.entityId(), validUntil, known.idp(), known.sp(), known.ignoredRoles(), known.omitted());
    }

    /** Forgets every other entity. */
    public void keepOnly(Set<String> entityIds) {
        entries.keySet().retainAll(entityIds);
    }

    /** Hashes a node. Each text has its length before it, and each list an end mark, so that no two trees give the same input. */
    private static void add(Node node, Set<String> ignoredAttributes, MessageDigest hash) {
        hash.update((byte) node.getNodeType());
        add(node.getNamespaceURI(), hash);
        add(node.getNodeName(), hash);
        add(node.getNodeValue(), hash);
        if (node instanceof Element element) {
            for (Attr attribute : Dom.attributes(element)) {
                if (!ignoredAttributes.contains(attribute.getName())) {
                    add(attribute, Set.of(), hash);
                }
            }
            for (Node child = element.getFirstChild(); child != null; child = child.getNextSibling()) {
                add(child, Set.of(), hash);
            }
            hash.update((byte) 0);
        }
    }

    private static void add(@Nullable String text, MessageDigest hash) {
        byte[] bytes = Objects.requireNonNullElse(text, "").getBytes(UTF_8);
        hash.update(ByteBuffer.allocate(Integer.BYTES).putInt(bytes.length).array());
        hash.update(bytes);
    }
}
