package org.pqtrust.saml.internal.metadata;

import java.time.Instant;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.w3c.dom.Element;

/**
 * Lets the documents of one source share the entities that have not changed, so that a refresh does not hold two copies of a
 * federation's keys. Thread-safe.
 */
public final class EntityCache {

    private record Entry(EntityDigest digest, EntityInfoReader.Inherited inherited, Entity entity) {}

    private final Map<String, Entry> entries = new ConcurrentHashMap<>();

    /** Returns the entity that was read from the same content inside like groups, or else the one that {@code reading} gives. */
    Entity get(
            String entityId,
            Element element,
            EntityInfoReader.Inherited inherited,
            @Nullable Instant validUntil,
            Supplier<Entity> reading) {
        EntityDigest emptied = FeedOutline.standingFor(element);
        EntityDigest digest = emptied != null ? emptied : EntityDigest.of(element);
        Entry entry = entries.get(entityId);
        if (entry == null
                || !entry.digest().equals(digest)
                || !entry.inherited().equals(inherited)) {
            if (emptied != null) {
                throw new FeedOutline.Insufficient();
            }
            entry = new Entry(digest, inherited, reading.get());
            entries.put(entityId, entry);
        }
        Entity known = entry.entity();
        return new Entity(known.entityId(), validUntil, known.idp(), known.sp(), known.ignoredRoles(), known.omitted());
    }

    boolean holds(String entityId, EntityDigest digest) {
        Entry entry = entries.get(entityId);
        return entry != null && entry.digest().equals(digest);
    }

    boolean isEmpty() {
        return entries.isEmpty();
    }

    /** Forgets every other entity. */
    public void keepOnly(Set<String> entityIds) {
        entries.keySet().retainAll(entityIds);
    }
}
