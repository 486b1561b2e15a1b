package org.pqtrust.saml.internal.metadata;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import java.net.URI;
import java.net.URLEncoder;
import java.net.http.HttpClient;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.pqtrust.core.PqTrustException;
import org.pqtrust.saml.internal.Values;
import org.pqtrust.saml.internal.binding.Http;

/**
 * A service of the Metadata Query Protocol. An entity is fetched at its first use and followed from then on. Anyone can
 * make a party look a name up, so lookups are few at a time and their failures are remembered for a moment.
 */
public final class QueryService implements Directory {
    private static final int MOST_AT_ONCE = 8;
    private static final int MOST_FAILURES = 10_000;
    private static final Duration QUEUE_TIMEOUT = Duration.ofSeconds(5);
    private static final Duration FAILURE_LIFETIME = Duration.ofSeconds(30);

    private final HttpClient client;
    private final String base;
    private final Following how;
    private final Map<String, Follower> known = new ConcurrentHashMap<>();
    private final Semaphore slots = new Semaphore(MOST_AT_ONCE, true);
    private final Cache<String, Snapshot> failures;

    public QueryService(HttpClient client, String baseUrl, Following how) {
        this.client = client;
        this.base = baseUrl + (baseUrl.endsWith("/") ? "" : "/") + "entities/";
        this.how = how;
        long origin = how.clock().millis();
        this.failures = Caffeine.newBuilder()
                .executor(Runnable::run)
                .ticker(() -> TimeUnit.MILLISECONDS.toNanos(how.clock().millis() - origin))
                .maximumSize(MOST_FAILURES)
                .expireAfterWrite(FAILURE_LIFETIME)
                .build();
    }

    @Override
    public @Nullable Listing find(String entityId) {
        // Dots alone would name another path on the server.
        if (entityId.length() > Values.LONGEST_ENTITY_ID
                || entityId.matches("\\.*")
                || !how.reader().wanted().test(entityId)) {
            return null;
        }
        Directory entry = remembered(entityId);
        return (entry != null ? entry : lookUp(entityId)).find(entityId);
    }

    @Override
    public Snapshot snapshot() {
        Map<String, Listing> listings = new TreeMap<>();
        Map<String, PqTrustException> skipped = new TreeMap<>();
        for (Follower follower : known.values()) {
            listings.putAll(follower.snapshot().listings());
            skipped.putAll(follower.snapshot().skipped());
        }
        return new Snapshot(listings, skipped);
    }

    /** One entity's failure does not keep the others from being refreshed. The first is thrown. */
    @Override
    public void refresh() {
        failures.invalidateAll();
        List<PqTrustException> problems = new ArrayList<>();
        forEachKnown(follower -> {
            try {
                follower.refresh();
            } catch (PqTrustException e) {
                problems.add(e);
            }
        });
        if (!problems.isEmpty()) {
            throw problems.get(0);
        }
    }

    @Override
    public void refreshIfDue() {
        forEachKnown(Follower::refreshIfDue);
    }

    private void forEachKnown(Consumer<Follower> action) {
        known.values().stream()
                .takeWhile(follower -> !Thread.currentThread().isInterrupted())
                .forEach(action);
        known.values().removeIf(follower -> follower.snapshot().equals(Snapshot.EMPTY));
    }

    private @Nullable Directory remembered(String entityId) {
        Follower follower = known.get(entityId);
        return follower != null ? follower : failures.getIfPresent(entityId);
    }

    private Directory lookUp(String entityId) {
        acquire();
        try {
            Directory entry = remembered(entityId);
            return entry != null ? entry : fetch(entityId);
        } finally {
            slots.release();
        }
    }

    private Directory fetch(String entityId) {
        String url = base + URLEncoder.encode(entityId, UTF_8).replace("+", "%20");
        Snapshot outcome;
        try {
            Follower follower =
                    Follower.start(new WebLocation(client, url, how.limits().messageBytes(), true), how, entityId);
            outcome = follower.snapshot();
            if (!outcome.equals(Snapshot.EMPTY)) {
                return Objects.requireNonNullElse(known.putIfAbsent(entityId, follower), follower);
            }
        } catch (PqTrustException e) {
            outcome = new Snapshot(Map.of(), Map.of(entityId, e));
        }
        failures.put(entityId, outcome);
        return outcome;
    }

    private void acquire() {
        try {
            if (slots.tryAcquire(QUEUE_TIMEOUT.toMillis(), TimeUnit.MILLISECONDS)) {
                return;
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        throw Http.unavailable(URI.create(base), "too many lookups are waiting", null);
    }
}
