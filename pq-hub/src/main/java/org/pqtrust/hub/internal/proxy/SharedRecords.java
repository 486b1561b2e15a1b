package org.pqtrust.hub.internal.proxy;

import static java.util.Objects.requireNonNull;

import java.time.Clock;
import java.time.Duration;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.pqtrust.core.Reason;
import org.pqtrust.core.internal.shared.Digest;
import org.pqtrust.hub.internal.web.Json;
import org.pqtrust.store.StateStore;
import org.pqtrust.store.internal.shared.StoreRecords;

/**
 * Keeps the hub's records as JSON in the store that all nodes share. Each type of record must have {@link StoredAs}. If
 * the store fails, the request is refused.
 */
public final class SharedRecords {
    private final StoreRecords records;

    public SharedRecords(StateStore store, Clock clock, String hubUrl) {
        // The format's version is part of every key, so that a node never reads records in another format.
        this.records = new StoreRecords(store, clock, "hub 1 " + hubUrl);
    }

    /** Returns a digest, which is safe to store or log in place of the secret. */
    static String digest(String secret) {
        return Digest.SHA256.hex(secret);
    }

    public void put(String id, Record value, Duration lifetime) {
        records.put(kind(value.getClass()), id, Json.write(value), lifetime);
    }

    public <T extends Record> Optional<T> get(@Nullable String id, Class<T> type) {
        return Optional.ofNullable(id)
                .flatMap(key -> records.get(kind(type), key))
                .filter(json -> !json.isEmpty())
                .map(json -> Json.read(json, type));
    }

    /**
     * Revokes a record. The record is overwritten rather than listed as revoked under another key, so that a store that
     * evicts the change has no record left either.
     */
    public void erase(String id, Class<? extends Record> type) {
        records.put(kind(type), id, "", Duration.ofSeconds(1));
    }

    /** Marks a record as used. Every call after the first, on any node, is refused with {@link Reason#REPLAYED}. */
    public void useOnce(String id, Class<? extends Record> type, Duration lifetime) {
        // Pass a digest: a refusal quotes the ID, and the ID may be a code or a token.
        records.useOnce(kind(type), "", digest(id), lifetime);
    }

    boolean isFirstUse(String id, Class<? extends Record> type, Duration lifetime) {
        return records.isFirstUse(kind(type), "", id, lifetime);
    }

    private static String kind(Class<?> type) {
        return requireNonNull(type.getAnnotation(StoredAs.class)).value();
    }
}
