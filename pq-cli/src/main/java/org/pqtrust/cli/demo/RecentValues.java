package org.pqtrust.cli.demo;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.pqtrust.saml.internal.shared.SamlFields;

/** Keeps the most recently added values, each under a random key that cannot be guessed. Not thread-safe. */
public final class RecentValues<T> {
    static final int CAPACITY = 256;

    private final Map<String, T> values = new LinkedHashMap<>();

    String add(T value) {
        if (values.size() == CAPACITY) {
            values.remove(values.keySet().iterator().next());
        }
        String key = SamlFields.newId();
        values.put(key, value);
        return key;
    }

    @Nullable
    T get(String key) {
        return values.get(key);
    }

    /** Returns the key of the oldest value that passes a test. */
    Optional<String> keyOf(Predicate<T> test) {
        return values.entrySet().stream()
                .filter(entry -> test.test(entry.getValue()))
                .map(Map.Entry::getKey)
                .findFirst();
    }
}
