package org.pqtrust.saml.internal.refresh;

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
import org.pqtrust.saml.internal.binding.BackChannel;
import org.pqtrust.saml.internal.message.SamlValues;
import org.pqtrust.saml.internal.metadata.EntityDirectory;
import org.pqtrust.saml.internal.metadata.ListedEntity;
import org.pqtrust.saml.internal.metadata.Snapshot;

/**
 * A service of the Metadata Query Protocol (MDQ). An entity is fetched at its first use and refreshed from then on. A
 * stranger can make us look any name up, so few lookups run at a time, and a failed one is remembered for a moment.
 */
public final class MdqService implements EntityDirectory {
    private static final int MOST_AT_ONCE = 8;
    private static final int MOST_FAILURES = 10_000;
    private static final Duration QUEUE_TIMEOUT = Duration.ofSeconds(5);
    private static final Duration FAILURE_LIFETIME = Duration.ofSeconds(30);

    private final HttpClient client;
    private final String base;
    private final RefreshSettings settings;
    private final Map<String, MetadataRefresher> known = new ConcurrentHashMap<>();
    private final Semaphore slots = new Semaphore(MOST_AT_ONCE, true);
    private final Cache<String, Snapshot> failures;

    public MdqService(HttpClient client, String baseUrl, RefreshSettings settings) {
        this.client = client;
        this.base = baseUrl + (baseUrl.endsWith("/") ? "" : "/") + "entities/";
        this.settings = settings;
        long origin = settings.clock().millis();
        this.failures = Caffeine.newBuilder()
                .executor(Runnable::run)
                .ticker(() -> TimeUnit.MILLISECONDS.toNanos(settings.clock().millis() - origin))
                .maximumSize(MOST_FAILURES)
                .expireAfterWrite(FAILURE_LIFETIME)
                .build();
    }

    @Override
    public @Nullable ListedEntity find(String entityId) {
        // An entity ID of dots alone would name another path on the server.
        if (entityId.length() > SamlValues.LONGEST_ENTITY_ID
                || entityId.matches("\\.*")
                || !settings.reader().wanted().test(entityId)) {
            return null;
        }
        EntityDirectory entry = remembered(entityId);
        return (entry != null ? entry : lookUp(entityId)).find(entityId);
    }

    @Override
    public Snapshot snapshot() {
        Map<String, ListedEntity> listings = new TreeMap<>();
        Map<String, PqTrustException> skipped = new TreeMap<>();
        for (MetadataRefresher refresher : known.values()) {
            listings.putAll(refresher.snapshot().listings());
            skipped.putAll(refresher.snapshot().skipped());
        }
        return new Snapshot(listings, skipped);
    }

    /**
     * Refreshes every entity that is in use. One failure does not stop the others; the first failure is thrown at the
     * end.
     */
    @Override
    public void refresh() {
        failures.invalidateAll();
        List<PqTrustException> problems = new ArrayList<>();
        forEachKnown(refresher -> {
            try {
                refresher.refresh();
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
        forEachKnown(MetadataRefresher::refreshIfDue);
    }

    private void forEachKnown(Consumer<MetadataRefresher> action) {
        known.values().stream()
                .takeWhile(refresher -> !Thread.currentThread().isInterrupted())
                .forEach(action);
        known.values().removeIf(refresher -> refresher.snapshot().equals(Snapshot.EMPTY));
    }

    private @Nullable EntityDirectory remembered(String entityId) {
        MetadataRefresher refresher = known.get(entityId);
        return refresher != null ? refresher : failures.getIfPresent(entityId);
    }

    private EntityDirectory lookUp(String entityId) {
        acquire();
        try {
            EntityDirectory entry = remembered(entityId);
            return entry != null ? entry : fetch(entityId);
        } finally {
            slots.release();
        }
    }

    private EntityDirectory fetch(String entityId) {
        String url = base + URLEncoder.encode(entityId, UTF_8).replace("+", "%20");
        Snapshot outcome;
        try {
            MetadataRefresher refresher = MetadataRefresher.query(
                    new WebLocation(client, url, settings.limits().messageBytes(), true), settings, entityId);
            outcome = refresher.snapshot();
            if (!outcome.equals(Snapshot.EMPTY)) {
                return Objects.requireNonNullElse(known.putIfAbsent(entityId, refresher), refresher);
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
        throw BackChannel.unavailable(URI.create(base), "too many lookups are waiting", null);
    }
}
