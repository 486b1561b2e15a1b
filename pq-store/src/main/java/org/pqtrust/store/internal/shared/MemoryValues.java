package org.pqtrust.store.internal.shared;

import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.TreeSet;

/**
 * The values of a {@link MemoryStore}. To make room it drops the expired ones, and then the oldest. A cache library would keep
 * what is read often instead, and so drop the login that has just begun. Times are in milliseconds.
 */
final class MemoryValues {
    /** About how much memory one unit of the capacity takes, with its key and bookkeeping. */
    static final int BYTES_EACH = 512;

    /** A value counts as one more unit for each this many characters, so that the capacity bounds memory. */
    private static final int USUAL_LENGTH = 256;

    private record Entry(String key, String value, long end) {
        int units() {
            return 1 + value.length() / USUAL_LENGTH;
        }
    }

    private final long capacity;
    private final Map<String, Entry> oldestFirst = new LinkedHashMap<>();
    private final NavigableSet<Entry> byEnd =
            new TreeSet<>(Comparator.comparingLong(Entry::end).thenComparing(Entry::key));
    private long units;

    MemoryValues(long capacity) {
        this.capacity = capacity;
    }

    synchronized void put(String key, String value, long now, long end) {
        Entry entry = new Entry(key, value, end);
        remove(key);
        while (!byEnd.isEmpty() && byEnd.first().end() <= now) {
            remove(byEnd.first().key());
        }
        while (!oldestFirst.isEmpty() && units + entry.units() > capacity) {
            remove(oldestFirst.keySet().iterator().next());
        }
        oldestFirst.put(key, entry);
        byEnd.add(entry);
        units += entry.units();
    }

    synchronized Optional<String> get(String key, long now) {
        return Optional.ofNullable(oldestFirst.get(key))
                .filter(entry -> now < entry.end())
                .map(Entry::value);
    }

    private void remove(String key) {
        Entry entry = oldestFirst.remove(key);
        if (entry != null) {
            byEnd.remove(entry);
            units -= entry.units();
        }
    }
}
