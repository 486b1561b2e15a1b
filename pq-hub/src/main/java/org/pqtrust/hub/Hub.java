package org.pqtrust.hub;

import static org.pqtrust.core.internal.shared.Texts.quote;

import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.pqtrust.core.PqTrustException;
import org.pqtrust.core.Reason;
import org.pqtrust.hub.internal.config.ConfigReader;
import org.pqtrust.hub.internal.config.HubConfig;
import org.pqtrust.hub.internal.config.MetadataSource;
import org.pqtrust.hub.internal.config.MetadataSources;
import org.pqtrust.hub.internal.config.OperatorHints;
import org.pqtrust.hub.internal.config.StarterFolder;
import org.pqtrust.hub.internal.config.WatchedFiles;
import org.pqtrust.hub.internal.web.AuditLog;
import org.pqtrust.hub.internal.web.Dispatcher;
import org.pqtrust.hub.internal.web.Metrics;
import org.pqtrust.hub.internal.web.Readiness;
import org.pqtrust.hub.internal.web.SourceState;
import org.pqtrust.hub.internal.web.WebServer;
import org.pqtrust.store.StateStore;
import org.pqtrust.store.valkey.ValkeyStore;

/**
 * One running node of a federation hub: a SAML proxy and OpenID Connect provider that stands between identity providers
 * and services, whether they are classical or post-quantum.
 *
 * <pre>{@code
 * Path configuration = Hub.init(Path.of("hub"), "http://127.0.0.1:8080");
 * try (Hub hub = Hub.start(configuration, problem -> System.err.println(problem.getMessage()))) {
 *     System.out.println("Give your services " + hub.url() + "/idp/metadata");
 *     Thread.currentThread().join();
 * }
 * }</pre>
 *
 * <p>The node reloads by itself when its configuration, a key or a partner's metadata file changes. If the new
 * configuration is refused, the last good one stays in use.
 */
public final class Hub implements AutoCloseable {
    private static final Duration CHECK_INTERVAL = Duration.ofSeconds(1);

    private static final long LONGEST_RETRY_SECONDS = 60;

    private final Path file;
    private final Consumer<PqTrustException> problems;
    private final Clock clock = Clock.systemUTC();
    private final Metrics metrics = new Metrics(this::sourceStates);

    /** The actions that close what this node has opened, in the order in which they must run. */
    private final Deque<Runnable> closers = new ArrayDeque<>();

    /** Held for a whole reload, and by nothing else, since opening a new source may take a download. */
    private final Object reloading = new Object();

    private final StateStore store;
    private final WebServer server;
    private volatile LoadedConfiguration loaded;
    private volatile WatchedFiles watched = new WatchedFiles();
    private volatile boolean closed;

    /** When to try a refused reload again, and how long the last such wait was. */
    private volatile Instant retryAt = Instant.MAX;

    private long retrySeconds;

    /** The last reload that a changed file started, and the state of {@code hub.yaml} at that time. */
    private Future<?> lastReload = CompletableFuture.completedFuture(true);

    private WatchedFiles atLastReload = new WatchedFiles();

    @SuppressWarnings("FutureReturnValueIgnored")
    private Hub(Path file, Consumer<PqTrustException> problems) {
        this.file = file;
        this.problems = problems;
        HubConfig config = ConfigReader.read(file, watched, problems);
        try {
            this.store = config.store() == null ? StateStore.inMemory() : connectStore(config.store());
            StoreProbe probe = new StoreProbe(store);
            AuditLog log = new AuditLog(config.auditLog());
            closers.push(log::close);
            this.loaded = load(config, null);
            closers.push(() -> loaded.close());
            HubConfig.ListenSettings listening = config.listening();
            this.server = new WebServer(
                    listening.address(),
                    listening.admin(),
                    listening.tls(),
                    new Dispatcher(
                            () -> loaded.site(),
                            () -> new Readiness(probe.works(), !log.isFailing(), sourceStates()),
                            metrics,
                            log,
                            this::report));
            closers.push(server::close);
            // Each of the three tasks, and a reload, has its own thread, so that none can delay another.
            ScheduledExecutorService timer = Executors.newScheduledThreadPool(4, task -> {
                Thread thread = new Thread(task, "pqtrust-hub-watch");
                thread.setDaemon(true);
                return thread;
            });
            closers.push(timer::shutdownNow);
            for (Runnable task : List.<Runnable>of(() -> reloadIfChanged(timer), log::reopen, probe)) {
                timer.scheduleWithFixedDelay(
                        () -> runAndReport(task),
                        CHECK_INTERVAL.toMillis(),
                        CHECK_INTERVAL.toMillis(),
                        TimeUnit.MILLISECONDS);
            }
        } catch (RuntimeException e) {
            closers.forEach(Runnable::run);
            throw e;
        }
    }

    /**
     * Makes a new folder with keys and a working configuration, and returns the path of its {@code hub.yaml}.
     *
     * @param url the address at which browsers will reach the hub
     */
    public static Path init(Path folder, String url) {
        return StarterFolder.write(folder, url);
    }

    /**
     * Starts a node, which serves until it is closed.
     *
     * @param configuration the path of {@code hub.yaml}
     * @param problems receives what goes wrong in the background, such as a refused reload or metadata refresh. If
     *     memory runs out, the problem has the {@link OutOfMemoryError} among its causes, and the host should exit.
     * @throws PqTrustException if the configuration has a fault (the message names the line), or if a port, the store
     *     or a metadata source is unusable
     */
    public static Hub start(Path configuration, Consumer<PqTrustException> problems) {
        try {
            return new Hub(configuration, problem -> problems.accept(OperatorHints.reword(problem)));
        } catch (PqTrustException e) {
            throw OperatorHints.reword(e);
        }
    }

    /** Returns the public address. */
    public String url() {
        return loaded.config().url();
    }

    /** Returns the port on which this node listens. */
    public int port() {
        return server.port();
    }

    /**
     * Reads the configuration, the keys and the metadata again now. Logins that are under way go on. A download that fails is
     * reported as a problem, and its last good copy stays in use.
     *
     * @throws PqTrustException if the new configuration is refused; the last good one stays in use
     */
    public void reload() {
        replaceConfiguration();
        for (MetadataSources.Followed followed : loaded.sources().followed()) {
            if (!closed && followed.source().kind() == MetadataSource.Kind.URL) {
                runAndReport(followed.metadata()::refresh);
            }
        }
    }

    /** Takes no more connections, lets the requests that have begun finish for up to 20 seconds, and stops. */
    @Override
    public void close() {
        synchronized (closers) {
            closed = true;
            while (!closers.isEmpty()) {
                closers.pop().run();
            }
        }
    }

    private StateStore connectStore(String address) {
        ValkeyStore valkey = ValkeyStore.connect(address);
        closers.push(valkey::close);
        return valkey;
    }

    private LoadedConfiguration load(HubConfig config, @Nullable MetadataSources previous) {
        MetadataSources sources = new MetadataSources(config.metadata(), config.state(), previous, watched, problems);
        return new LoadedConfiguration(config, sources, store, clock, problems);
    }

    private List<SourceState> sourceStates() {
        return loaded.sourceStates(clock.instant());
    }

    /** Starts a reload. An edit to {@code hub.yaml} abandons one that is under way, since it may correct a URL that hangs. */
    private void reloadIfChanged(ExecutorService executor) {
        if (lastReload.isDone()
                ? watched.haveChanged() || clock.instant().isAfter(retryAt)
                : atLastReload.haveChanged()) {
            lastReload.cancel(true);
            atLastReload = new WatchedFiles();
            atLastReload.accept(file);
            lastReload = executor.submit(() -> runAndReport(this::replaceConfiguration));
        }
    }

    private void replaceConfiguration() {
        synchronized (reloading) {
            if (closed) {
                return;
            }
            LoadedConfiguration previous = loaded;
            LoadedConfiguration next = loadAfter(previous);
            boolean abandoned;
            synchronized (closers) {
                // An interrupt may have made a file unreadable, so what was loaded in spite of one is not used.
                abandoned = closed || Thread.currentThread().isInterrupted();
                loaded = abandoned ? previous : next;
            }
            (abandoned ? next : previous).close();
            if (!abandoned) {
                Optional.ofNullable(next.config().listening().tls()).ifPresent(server::replaceTls);
                metrics.countReload("done");
            }
        }
    }

    private LoadedConfiguration loadAfter(LoadedConfiguration previous) {
        watched = new WatchedFiles();
        retryAt = Instant.MAX;
        try {
            HubConfig config = ConfigReader.read(file, watched, problems);
            if (!restartOnlySettings(config).equals(restartOnlySettings(previous.config()))) {
                throw new PqTrustException(
                        Reason.INVALID_ARGUMENT,
                        "The url, listen, admin, store, auditLog or pairwiseSecret changed, or TLS was switched; restart the hub, or change it back.");
            }
            return loadOrPlanRetry(config, previous.sources());
        } catch (RuntimeException e) {
            metrics.countReload(Thread.currentThread().isInterrupted() ? "abandoned" : "refused");
            throw e instanceof PqTrustException refusal ? OperatorHints.reword(refusal) : e;
        }
    }

    /** A new source or signer may be refused only because of what its server sends now. No file would change when that is mended. */
    private LoadedConfiguration loadOrPlanRetry(HubConfig config, MetadataSources previous) {
        try {
            LoadedConfiguration next = load(config, previous);
            retrySeconds = 0;
            return next;
        } catch (PqTrustException e) {
            if (config.metadata().stream().anyMatch(source -> source.kind() == MetadataSource.Kind.URL)) {
                retrySeconds = Math.min(2 * retrySeconds + 4, LONGEST_RETRY_SECONDS);
                retryAt = clock.instant().plusSeconds(retrySeconds);
            }
            throw e;
        }
    }

    private void runAndReport(Runnable task) {
        try {
            task.run();
        } catch (RuntimeException | Error e) {
            // The scheduler never runs a task again once it has thrown, so every failure is caught. A task that was
            // interrupted has been abandoned on purpose.
            if (e instanceof Error || !(closed || Thread.currentThread().isInterrupted())) {
                report(e);
            }
        }
    }

    private void report(Throwable failure) {
        if (failure instanceof PqTrustException refusal) {
            problems.accept(refusal);
        } else if (failure instanceof OutOfMemoryError) {
            problems.accept(new PqTrustException(
                    Reason.LIMIT_EXCEEDED, "The hub ran out of memory; restart it with a larger heap.", failure));
        } else {
            problems.accept(new PqTrustException(
                    Reason.INVALID_ARGUMENT,
                    "A task of the hub failed with " + quote(failure) + "; restart the hub.",
                    failure));
        }
    }

    /** Returns the settings that a reload must not change. */
    private static List<@Nullable Object> restartOnlySettings(HubConfig config) {
        HubConfig.ListenSettings listening = config.listening();
        return Arrays.asList(
                config.url(),
                listening.address(),
                listening.admin(),
                listening.tls() == null,
                config.store(),
                config.auditLog(),
                config.keys().pairwise());
    }
}
