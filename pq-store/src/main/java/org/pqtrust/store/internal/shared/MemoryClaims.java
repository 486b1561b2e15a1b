package org.pqtrust.store.internal.shared;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.security.MessageDigest;
import java.util.stream.IntStream;
import org.pqtrust.core.PqTrustException;
import org.pqtrust.core.Reason;
import org.pqtrust.core.internal.shared.Digest;
import org.pqtrust.core.internal.shared.Providers;

/**
 * The replay records of a {@link MemoryStore}. None is dropped before its end, so a full table refuses new ones.
 *
 * <p>A stranger can cause a record with each request that a service signs, so a record is only two numbers in a hash table with
 * linear probing: a salted 64-bit hash of its key, and its end in milliseconds. If two keys share a hash, the second is refused as
 * a replay; a replay is never let through.
 */
final class MemoryClaims {
    /** The memory that a record takes in a table that is as full as it gets: three quarters. */
    static final int BYTES_EACH = 22;

    private static final long FREE = 0;
    private static final int FEWEST_SLOTS = 16;
    private static final int MOST_RECORDS = 1 << 28;

    /** The pause between searches of a full table for expired records, so that refused requests stay cheap. */
    private static final long SWEEP_MILLIS = 1000;

    private final byte[] salt = Providers.randomBytes(16);
    private final int capacity;
    private long[] hashes = new long[FEWEST_SLOTS];
    private long[] ends = new long[FEWEST_SLOTS];
    private int used;
    private long sweptAt;

    MemoryClaims(long capacity) {
        this.capacity = (int) Math.min(capacity, MOST_RECORDS);
    }

    boolean claim(String key, long now, long end) {
        MessageDigest digest = Digest.SHA256.start();
        digest.update(salt);
        long hash = ByteBuffer.wrap(digest.digest(key.getBytes(UTF_8))).getLong();
        return claim(hash == FREE ? 1 : hash, now, end);
    }

    private synchronized boolean claim(long hash, long now, long end) {
        int slot = slotOf(hash, hashes);
        if (hashes[slot] == FREE) {
            makeRoom(now);
            slot = slotOf(hash, hashes);
            hashes[slot] = hash;
            used++;
        } else if (now < ends[slot]) {
            return false;
        }
        ends[slot] = end;
        return true;
    }

    private void makeRoom(long now) {
        if (used < capacity ? used >= hashes.length * 3L / 4 : Math.abs(now - sweptAt) >= SWEEP_MILLIS) {
            sweep(now);
        }
        if (used >= capacity) {
            throw new PqTrustException(
                    Reason.STORE_UNAVAILABLE,
                    "The store holds " + capacity
                            + " unexpired replay records and is full; give Java a larger heap, or the store a larger capacity.");
        }
    }

    /** Moves the unexpired records into a new table, which has room for as many again as far as the capacity allows. */
    private void sweep(long now) {
        int live = (int) liveSlots(now).count();
        int slots = (int) (Math.min(2L * live, capacity) * 4 / 3 + FEWEST_SLOTS);
        long[] newHashes = new long[slots];
        long[] newEnds = new long[slots];
        liveSlots(now).forEach(old -> {
            int slot = slotOf(hashes[old], newHashes);
            newHashes[slot] = hashes[old];
            newEnds[slot] = ends[old];
        });
        hashes = newHashes;
        ends = newEnds;
        used = live;
        sweptAt = now;
    }

    private IntStream liveSlots(long now) {
        return IntStream.range(0, hashes.length).filter(slot -> hashes[slot] != FREE && now < ends[slot]);
    }

    /** Returns the slot that has this hash, or else the free slot where it belongs. */
    private static int slotOf(long hash, long[] table) {
        int slot = Math.floorMod(hash, table.length);
        while (table[slot] != FREE && table[slot] != hash) {
            slot = (slot + 1) % table.length;
        }
        return slot;
    }
}
