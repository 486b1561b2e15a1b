package org.pqtrust.store;

import java.time.Clock;
import java.time.Duration;
import java.util.Optional;
import org.pqtrust.core.Reason;
import org.pqtrust.store.internal.shared.MemoryStore;

/**
 * Where pending logins and replay records are kept. All nodes of one party must share one store. Implementations must be
 * thread-safe, and throw if they cannot answer: the login is then refused with {@link Reason#STORE_UNAVAILABLE}.
 *
 * <pre>{@code
 * ServiceProvider.Builder builder = ServiceProvider.builder().store(StateStore.inMemory(100_000));
 * }</pre>
 */
public interface StateStore {
    /** Returns a store inside this process, which takes at most about a fifth of the heap. */
    static StateStore inMemory() {
        return new MemoryStore(Clock.systemUTC(), MemoryStore.DEFAULT_CAPACITY);
    }

    /**
     * Returns a store inside this process, for this many values and as many replay records. A long value counts once for each
     * 256 characters. When full, the store drops its oldest values, but never a replay record.
     */
    static StateStore inMemory(int capacity) {
        return inMemory(capacity, Clock.systemUTC());
    }

    /** Returns a store like {@link #inMemory(int)}, whose records expire by this clock and not the system's. */
    static StateStore inMemory(int capacity, Clock clock) {
        return new MemoryStore(clock, capacity);
    }

    /** Keeps a value for at most {@code lifetime}. Losing it early only makes a user log in again. */
    void put(String key, String value, Duration lifetime);

    /** Returns a value from {@link #put} that has not expired. */
    Optional<String> get(String key);

    /**
     * Atomically records a key, and returns true only to the first caller. The record must last for all of {@code
     * lifetime}: losing it early allows a replay.
     */
    boolean claim(String key, Duration lifetime);
}
