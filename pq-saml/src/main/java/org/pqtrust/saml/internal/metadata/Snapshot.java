package org.pqtrust.saml.internal.metadata;

import java.time.Instant;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.pqtrust.core.PqTrustException;
import org.pqtrust.core.Protection;

/**
 * The entities of a source at one moment.
 *
 * @param skipped why an entity's description was refused; it is in {@code listings} too if an earlier one still serves
 */
public record Snapshot(Map<String, Listing> listings, Map<String, PqTrustException> skipped) implements Directory {
    static final Snapshot EMPTY = new Snapshot(Map.of(), Map.of());

    public Snapshot {
        listings = Collections.unmodifiableMap(listings);
        skipped = Collections.unmodifiableMap(skipped);
    }

    public static Snapshot of(Feed feed) {
        return of(feed, feed.signature(), feed.isAlone());
    }

    static Snapshot of(Feed feed, @Nullable Protection signature, boolean alone) {
        Map<String, Listing> listings = new LinkedHashMap<>();
        feed.entities().forEach((entityId, entity) -> listings.put(entityId, new Listing(entity, signature, alone)));
        return new Snapshot(listings, feed.skipped());
    }

    @Override
    public @Nullable Listing find(String entityId) {
        Listing listing = listings.get(entityId);
        PqTrustException cause = skipped.get(entityId);
        if (listing == null && cause != null) {
            throw new PqTrustException(cause.reason(), cause.getMessage());
        }
        return listing;
    }

    @Override
    public Snapshot snapshot() {
        return this;
    }

    /** Takes refused entities out, and puts in their place whatever {@code earlier} has of them that is still valid. */
    Snapshot without(Map<String, PqTrustException> refused, Snapshot earlier, Instant now) {
        Map<String, Listing> kept = new LinkedHashMap<>(listings);
        for (String entityId : refused.keySet()) {
            kept.compute(entityId, (id, listing) -> {
                Listing last = earlier.listings.get(id);
                return last != null && last.isValidAt(now) ? last : null;
            });
        }
        Map<String, PqTrustException> problems = new LinkedHashMap<>(skipped);
        problems.putAll(refused);
        return new Snapshot(kept, problems);
    }
}
