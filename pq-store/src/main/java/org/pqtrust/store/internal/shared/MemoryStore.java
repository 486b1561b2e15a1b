package org.pqtrust.store.internal.shared;

import java.time.Clock;
import java.time.Duration;
import java.util.Optional;
import org.pqtrust.core.PqTrustException;
import org.pqtrust.core.Reason;
import org.pqtrust.store.StateStore;

/** The store of a single process. */
public final class MemoryStore implements StateStore {
    /** Stands for capacities that follow the heap: about an eighth of it for values, and a sixteenth for claims. */
    public static final int DEFAULT_CAPACITY = Integer.MAX_VALUE;

    private static final Duration LONGEST_LIFETIME = Duration.ofDays(365_000_000);

    private final Clock clock;
    private final MemoryValues values;
    private final MemoryClaims claims;

    public MemoryStore(Clock clock, int capacity) {
        if (capacity < 1) {
            throw new PqTrustException(Reason.INVALID_ARGUMENT, "A store's capacity must be at least 1.");
        }
        long heap = Runtime.getRuntime().maxMemory();
        this.clock = clock;
        this.values = new MemoryValues(capacity == DEFAULT_CAPACITY ? heap / 8 / MemoryValues.BYTES_EACH : capacity);
        this.claims = new MemoryClaims(capacity == DEFAULT_CAPACITY ? heap / 16 / MemoryClaims.BYTES_EACH : capacity);
    }

    @Override
    public void put(String key, String value, Duration lifetime) {
        long now = clock.millis();
        values.put(key, value, now, end(now, lifetime));
    }

    @Override
    public Optional<String> get(String key) {
        return values.get(key, clock.millis());
    }

    @Override
    public boolean claim(String key, Duration lifetime) {
        long now = clock.millis();
        return claims.claim(key, now, end(now, lifetime));
    }

    /** Returns when a record ends, rounded up to a millisecond so that none expires early. */
    private static long end(long now, Duration lifetime) {
        return now
                + (lifetime.compareTo(LONGEST_LIFETIME) > 0 ? LONGEST_LIFETIME : lifetime)
                        .plusNanos(999_999)
                        .toMillis();
    }
}
