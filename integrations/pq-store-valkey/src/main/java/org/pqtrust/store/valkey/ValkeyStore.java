package org.pqtrust.store.valkey;

import io.lettuce.core.RedisClient;
import io.lettuce.core.RedisCommandExecutionException;
import io.lettuce.core.RedisCommandInterruptedException;
import io.lettuce.core.RedisException;
import io.lettuce.core.SetArgs;
import io.lettuce.core.api.sync.RedisCommands;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.pqtrust.core.PqTrustException;
import org.pqtrust.core.Reason;
import org.pqtrust.store.StateStore;

/**
 * A {@link StateStore} on Valkey or Redis: one server, a primary that Sentinel watches, or a cluster. The servers must not
 * evict keys. Thread-safe.
 *
 * <p>A call fails if a server is silent for two seconds, or is no longer the primary. Later calls then fail at once, until the
 * store has found the primary and connected again in the background.
 *
 * <pre>{@code
 * // Give the store to each builder's store(), and close it when the application stops.
 * ValkeyStore store = ValkeyStore.connect(System.getenv("VALKEY_URL"));
 * ServiceProvider.Builder builder = ServiceProvider.builder().store(store);
 * }</pre>
 */
public final class ValkeyStore implements StateStore, AutoCloseable {
    private static final long REPLICA_WAIT_MILLIS = 1000;
    private static final long RECONNECT_MILLIS = 250;

    private final StoreAddress address;
    private final RedisClient client = RedisClient.create();

    /** The connections in use; null from a failure until they are replaced. */
    private final AtomicReference<@Nullable Primaries> primaries = new AtomicReference<>();

    private volatile @Nullable RuntimeException lastFailure;
    private volatile boolean hasServed;
    private final ScheduledExecutorService reconnecting = Executors.newSingleThreadScheduledExecutor(task -> {
        Thread thread = new Thread(task, "pqtrust-valkey");
        thread.setDaemon(true);
        return thread;
    });

    @SuppressWarnings("FutureReturnValueIgnored")
    private ValkeyStore(StoreAddress address) {
        this.address = address;
        client.setOptions(Primaries.OPTIONS);
        // The first attempt also loads Lettuce's classes, and on a busy machine may time out for that reason alone.
        connectIfNeeded();
        if (!connectIfNeeded()) {
            client.shutdown();
            throw new PqTrustException(
                    Reason.STORE_UNAVAILABLE,
                    "Cannot connect to the store; check its address and password, and that it is running.",
                    lastFailure);
        }
        reconnecting.scheduleWithFixedDelay(
                this::connectIfNeeded, RECONNECT_MILLIS, RECONNECT_MILLIS, TimeUnit.MILLISECONDS);
    }

    /**
     * Connects to one of these addresses, where {@code rediss} means TLS and {@code redis} means none.
     *
     * <ul>
     * <li>One server: {@code rediss://:password@host:6379/0}
     * <li>Sentinel: {@code rediss-sentinel://:password@host1:26379,host2:26379,host3:26379?sentinelPassword=other#name}
     * <li>A cluster: {@code rediss-cluster://:password@host1:6379,host2:6379}
     * </ul>
     *
     * <p>The parameter {@code replicas=N} makes each write wait until that many replicas have it, so that a failover loses no
     * replay record. The default is 1 with Sentinel or a cluster, and otherwise 0.
     *
     * @throws PqTrustException {@link Reason#STORE_UNAVAILABLE} if the server does not answer or refuses the password
     */
    public static ValkeyStore connect(String address) {
        return new ValkeyStore(StoreAddress.parse(address));
    }

    @Override
    public void put(String key, String value, Duration lifetime) {
        set(key, value, expiring(lifetime));
    }

    @Override
    public Optional<String> get(String key) {
        return call(key, commands -> Optional.ofNullable(commands.get(key)));
    }

    @Override
    public boolean claim(String key, Duration lifetime) {
        return set(key, "", expiring(lifetime).nx());
    }

    /** Closes the connections and stops their threads. */
    @Override
    public void close() {
        reconnecting.shutdownNow();
        client.shutdown();
    }

    /** Returns whether the key was written. Values wait for the replicas too, since one may revoke an earlier value. */
    private boolean set(String key, String value, SetArgs options) {
        return call(key, commands -> write(commands, key, value, options));
    }

    private boolean write(RedisCommands<String, String> commands, String key, String value, SetArgs options) {
        boolean written = commands.set(key, value, options) != null;
        if (written
                && address.replicas() > 0
                && commands.waitForReplication(address.replicas(), REPLICA_WAIT_MILLIS) < address.replicas()) {
            throw new PqTrustException(
                    Reason.STORE_UNAVAILABLE,
                    "A write did not reach " + address.replicas()
                            + " of the store's replicas, so a failover could lose it; start a replica, or lower replicas= in the store's address.");
        }
        return written;
    }

    private <T> T call(String key, Function<RedisCommands<String, String>, T> work) {
        Primaries connected = primaries.get();
        if (connected == null) {
            throw unavailable(lastFailure);
        }
        try {
            return work.apply(connected.of(key));
        } catch (RedisException | PqTrustException e) {
            // A primary that has lost its replicas may have been replaced, so it is looked up again like a silent one.
            if (!isFull(e)
                    && !(e instanceof RedisCommandInterruptedException)
                    && primaries.compareAndSet(connected, null)) {
                lastFailure = e;
                connected.close();
            }
            throw unavailable(e);
        }
    }

    private boolean connectIfNeeded() {
        Primaries known = primaries.get();
        if (known != null && known.areOpen()) {
            return true;
        }
        if (known != null && primaries.compareAndSet(known, null)) {
            known.close();
        }
        Primaries found = null;
        try {
            found = new Primaries(client, address);
            if (hasServed && address.replicas() > 0) {
                // A primary that has been replaced still answers reads, and knows of no later revocation. Only a write
                // shows it up.
                for (String key : found.aKeyForEach("pqtrust:replicas:")) {
                    write(found.of(key), key, "", expiring(Duration.ofSeconds(1)));
                }
            }
            primaries.set(found);
            hasServed = true;
            return true;
        } catch (RuntimeException e) {
            if (found != null) {
                found.close();
            }
            lastFailure = e;
            return false;
        }
    }

    private static boolean isFull(@Nullable RuntimeException failure) {
        return failure instanceof RedisCommandExecutionException
                && String.valueOf(failure.getMessage()).startsWith("OOM");
    }

    private static PqTrustException unavailable(@Nullable RuntimeException cause) {
        String message = isFull(cause)
                ? "The store is full; raise its maxmemory."
                : "The store does not answer as a primary, so replay cannot be ruled out; check its servers and the network.";
        return new PqTrustException(
                Reason.STORE_UNAVAILABLE, cause instanceof PqTrustException own ? own.getMessage() : message, cause);
    }

    /** Returns the expiry option for a lifetime, rounded up so that no record expires early. */
    private static SetArgs expiring(Duration lifetime) {
        return SetArgs.Builder.px(lifetime.toMillis() + 1);
    }
}
