package org.pqtrust.saml;

import static java.util.Objects.requireNonNull;

import java.io.InputStream;
import java.net.URI;
import java.net.http.HttpClient;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.pqtrust.core.Limits;
import org.pqtrust.core.Policy;
import org.pqtrust.core.PqTrustException;
import org.pqtrust.core.PublicCredential;
import org.pqtrust.core.Reason;
import org.pqtrust.core.internal.shared.Checks;
import org.pqtrust.core.internal.shared.SafeFiles;
import org.pqtrust.saml.internal.binding.BackChannel;
import org.pqtrust.saml.internal.message.SamlValues;
import org.pqtrust.saml.internal.message.Timing;
import org.pqtrust.saml.internal.metadata.Entity;
import org.pqtrust.saml.internal.metadata.EntityDirectory;
import org.pqtrust.saml.internal.metadata.FeedReader;
import org.pqtrust.saml.internal.metadata.ListedEntity;
import org.pqtrust.saml.internal.metadata.PartnerOrigin;
import org.pqtrust.saml.internal.metadata.Snapshot;
import org.pqtrust.saml.internal.refresh.MdqService;
import org.pqtrust.saml.internal.refresh.MetadataLocation;
import org.pqtrust.saml.internal.refresh.MetadataRefresher;
import org.pqtrust.saml.internal.refresh.RefreshSettings;
import org.pqtrust.saml.internal.refresh.WebLocation;
import org.pqtrust.saml.internal.rollover.PinFile;
import org.pqtrust.xmldsig.internal.shared.DomInput;
import org.pqtrust.xmldsig.internal.shared.Octets;
import org.w3c.dom.Node;

/**
 * SAML metadata: one entity, an aggregate nested to any depth, or a query service. Thread-safe.
 *
 * <p>Metadata that is loaded stays as it was read. Metadata that is followed is refreshed in the background until it is
 * closed, and its partners' post-quantum keys are pinned. Either way a partner is refused once its {@code validUntil} passes.
 *
 * <pre>{@code
 * Metadata federation = Metadata.loader()
 *         .signedBy(KeyFiles.readPublic(Path.of("federation.crt")))
 *         .follow(URI.create("https://federation.example.org/metadata.xml"), Path.of("metadata-state"));
 * ServiceProvider.Builder builder = ServiceProvider.builder().trust(federation);
 * }</pre>
 */
public final class Metadata implements AutoCloseable {
    private static final int LONGEST_NAME = 200;

    private final EntityDirectory directory;
    private final Clock clock;
    private final @Nullable ScheduledExecutorService refresher;

    private Metadata(EntityDirectory directory, Clock clock, @Nullable ScheduledExecutorService refresher) {
        this.directory = directory;
        this.clock = clock;
        this.refresher = refresher;
    }

    /** Reads a file that you trust as it is, like any other configuration. A signature in it is not checked. */
    public static Metadata load(Path file) {
        return loader().load(file);
    }

    /** Starts reading with other settings, such as the keys that must have signed. */
    public static Loader loader() {
        return new Loader();
    }

    /**
     * Returns the IDs of the entities that are known now, in the document's order. For a query service, those are the
     * ones used so far.
     */
    public Set<String> entityIds() {
        return directory.snapshot().listings().keySet();
    }

    /**
     * Returns the display name of each identity provider by its entity ID. One that publishes no name has its entity ID
     * as its name.
     */
    public Map<String, String> identityProviderNames() {
        Map<String, String> names = new LinkedHashMap<>();
        directory.snapshot().listings().forEach((entityId, listing) -> {
            Entity.Role idp = listing.entity().idp();
            if (idp != null) {
                names.put(entityId, displayName(idp.info()).orElse(entityId));
            }
        });
        return Collections.unmodifiableMap(names);
    }

    /** Returns the role's name or else its organisation's, if that is short enough for a list. */
    private static Optional<String> displayName(EntityInfo info) {
        return Stream.concat(
                        Stream.of(info.displayName()),
                        info.organization().map(EntityInfo.Organization::displayName).stream())
                .flatMap(name -> name.in().stream())
                .filter(name -> name.length() <= LONGEST_NAME)
                .findFirst();
    }

    /** Returns the IDs of the entities that are known now and have this role, in the document's order. */
    public List<String> entityIds(SamlRole role) {
        return directory.snapshot().listings().values().stream()
                .map(ListedEntity::entity)
                .filter(entity -> entity.role(role) != null)
                .map(Entity::entityId)
                .toList();
    }

    /**
     * Returns an entity's names, logos, contacts, entity attributes and requested attributes.
     *
     * @throws PqTrustException {@link Reason#PARTNER_UNKNOWN}, or the reason for which the entity was skipped
     */
    public EntityInfo info(String entityId, SamlRole role) {
        return directory.get(entityId).role(role).info();
    }

    /**
     * Returns the keys that an entity publishes, classical and post-quantum, for a program that does its own SAML.
     *
     * @throws PqTrustException as {@link #info} does, and if the keys that can be used are weaker than those that are published
     */
    public MetadataKeys keys(String entityId, SamlRole role) {
        ListedEntity listing = directory.get(entityId);
        Entity.Role published = listing.role(role);
        PartnerOrigin origin = listing.origin(published);
        origin.checkCurrent(entityId, clock);
        origin.checkSigningKeys(entityId, published.signingKeys(), Policy.defaults());
        origin.checkEncryptionKeys(entityId, published.encryptionKeys());
        return MetadataKeys.of(published.signingKeys(), published.encryptionKeys());
    }

    /** Returns, by entity ID, why each description that is broken, expired, repeated or against its pins was left out. */
    public Map<String, PqTrustException> skipped() {
        return directory.snapshot().skipped();
    }

    /**
     * Returns, by entity ID, why each key, endpoint or scope that cannot be used was left out of an entity that is otherwise in use.
     * Leaving a key out never lowers a partner's protection: where it would, using that partner is refused.
     */
    public Map<String, List<PqTrustException>> omitted() {
        Map<String, List<PqTrustException>> omitted = new LinkedHashMap<>();
        directory.snapshot().listings().forEach((entityId, listing) -> {
            if (!listing.entity().omitted().isEmpty()) {
                omitted.put(entityId, listing.entity().omitted());
            }
        });
        return Collections.unmodifiableMap(omitted);
    }

    /**
     * Starts a partner from an identity provider as it is described now. To follow changes, trust the metadata itself.
     *
     * @throws PqTrustException {@link Reason#PARTNER_UNKNOWN}, or the reason for which the entity was skipped
     */
    public TrustedIdp.Builder identityProvider(String entityId) {
        return TrustedIdp.builder(directory.get(entityId));
    }

    /**
     * Starts a partner from a service provider as it is described now. To follow changes, trust the metadata itself.
     *
     * @throws PqTrustException {@link Reason#PARTNER_UNKNOWN}, or the reason for which the entity was skipped
     */
    public TrustedSp.Builder serviceProvider(String entityId) {
        return TrustedSp.builder(directory.get(entityId));
    }

    /**
     * Reads a followed source again now. Metadata that was loaded does not change.
     *
     * @throws PqTrustException if the source cannot be read or is refused; the last good copy stays in use
     */
    public void refresh() {
        directory.refresh();
    }

    /**
     * Returns why the last read of a followed file or URL failed, while the last good copy stands in. It is empty once a read
     * succeeds, and always for other sources.
     */
    public Optional<PqTrustException> refreshFailure() {
        return Optional.ofNullable(directory.refreshFailure());
    }

    /** Stops refreshing in the background. */
    @Override
    public void close() {
        if (refresher != null) {
            refresher.shutdownNow();
            try {
                refresher.awaitTermination(1, TimeUnit.MINUTES);
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
            }
        }
    }

    Clock clock() {
        return clock;
    }

    EntityDirectory directory() {
        return directory;
    }

    /** Collects the settings for reading metadata. */
    public static final class Loader {
        private static final long LONGEST_TICK_MILLIS = 10_000;

        private final List<PublicCredential> signers = new ArrayList<>();
        private Policy policy = Policy.defaults();
        private Timing timing = new Timing(Clock.systemUTC(), Duration.ZERO);
        private @Nullable Duration longestValidity;
        private Limits limits = Limits.defaults();
        private Duration interval = Duration.ofMinutes(15);
        private @Nullable HttpClient client;
        private boolean trustTls;
        private boolean endless;
        private Predicate<String> wanted = entityId -> true;
        private Consumer<PqTrustException> listener = problem -> System.getLogger("org.pqtrust.saml")
                .log(System.Logger.Level.WARNING, problem.reason() + ": " + problem.getMessage());

        private Loader() {}

        /** Requires a signature over the whole document by these keys. Keys of one kind are alternatives. */
        public Loader signedBy(PublicCredential first, PublicCredential... more) {
            signers.add(requireNonNull(first));
            signers.addAll(List.of(more));
            return this;
        }

        /** Accepts an unsigned download over HTTPS. Whoever controls that server or its certificate chooses the keys. */
        public Loader allowUnsignedOverTls() {
            trustTls = true;
            return this;
        }

        /** Accepts a signed download without {@code validUntil}. Whoever kept an old one can then replay it for ever. */
        public Loader allowNoExpiry() {
            endless = true;
            return this;
        }

        /** Ignores every entity whose ID fails this test. Use it so that a partner's own URL cannot speak for others. */
        public Loader only(Predicate<String> entityIds) {
            wanted = requireNonNull(entityIds);
            return this;
        }

        /** Sets the policy for the metadata's signature, and for nothing else: {@link Policy#defaults()} by default. */
        public Loader policy(Policy value) {
            policy = requireNonNull(value);
            return this;
        }

        /** Sets the longest time between refreshes: 15 minutes by default, from a second to a day. */
        public Loader refreshEvery(Duration value) {
            interval = Checks.between(value, Duration.ofSeconds(1), Duration.ofDays(1), "refresh interval");
            return this;
        }

        /** Sets who is told of failed refreshes, and of entities and parts that are left out: the logger {@code org.pqtrust.saml} by default. */
        public Loader onProblem(Consumer<PqTrustException> value) {
            listener = requireNonNull(value);
            return this;
        }

        /** Sets the client for downloads, with your own TLS, proxy and redirect settings. */
        public Loader httpClient(HttpClient value) {
            client = requireNonNull(value);
            return this;
        }

        /** Sets the clock: the system's by default. */
        public Loader clock(Clock value) {
            timing = new Timing(value, timing.skew());
            return this;
        }

        /** Sets for how long after its {@code validUntil} metadata is still used: not at all by default, 10 minutes at most. */
        public Loader clockSkew(Duration value) {
            timing = new Timing(timing.clock(), value);
            return this;
        }

        /**
         * Refuses a document whose {@code validUntil} is further ahead than this, since a copy of it can be replayed until then. It also
         * refuses one without that date, unless you {@link #allowNoExpiry()}. Federations commonly name 14 to 28 days.
         */
        public Loader longestValidity(Duration value) {
            longestValidity = Checks.between(value, Duration.ofMinutes(1), Duration.ofDays(3660), "longest validity");
            return this;
        }

        /** Sets the bounds on input. */
        public Loader limits(Limits value) {
            limits = requireNonNull(value);
            return this;
        }

        /** Reads a file once. */
        public Metadata load(Path file) {
            return new Metadata(
                    Snapshot.of(reader(false)
                            .apply(Octets.of(SafeFiles.read(file, limits.documentBytes())), file.toString(), null)),
                    timing.clock(),
                    null);
        }

        /** Reads a document from memory. */
        public Metadata parse(byte[] xml) {
            Checks.limit(xml.length, limits.documentBytes(), "bytes of XML");
            return new Metadata(Snapshot.of(reader(false).apply(xml.clone())), timing.clock(), null);
        }

        /** Reads a document from a stream, such as a resource on the class path, and leaves the stream open. */
        public Metadata parse(InputStream xml) {
            return parse(SafeFiles.readStream(xml, limits.documentBytes()));
        }

        /** Reads a {@code Document} or an {@code Element} that your own code has parsed. */
        public Metadata parse(Node xml) {
            return parse(DomInput.toBytes(xml, limits.documentBytes(), limits));
        }

        /** Follows a file, like {@link #follow(URI, Path)}. It needs a signature only after {@link #signedBy}. */
        public Metadata follow(Path file, Path folder) {
            return refreshing(refresher(file, folder, entityId -> false).start());
        }

        /**
         * Downloads a document and keeps it current. It needs {@link #signedBy} or {@link #allowUnsignedOverTls}.
         *
         * @param folder keeps the pinned keys and the last good copy across restarts
         * @throws PqTrustException if the source fails and the folder has no copy that is still valid
         */
        public Metadata follow(URI url, Path folder) {
            return refreshing(refresher(url, folder, entityId -> false).start());
        }

        /** Asks an MDQ service for each entity at its first use, and then follows that like {@link #follow(URI, Path)}. */
        public Metadata query(URI baseUrl, Path folder) {
            return refreshing(
                    new MdqService(client(), trusted(baseUrl), refreshSettings(folder, true, entityId -> false)));
        }

        MetadataRefresher refresher(Path file, Path folder, Predicate<String> takenElsewhere) {
            return new MetadataRefresher(
                    new MetadataLocation.Local(file, limits.documentBytes()),
                    refreshSettings(folder, false, takenElsewhere));
        }

        MetadataRefresher refresher(URI url, Path folder, Predicate<String> takenElsewhere) {
            MetadataLocation location = new WebLocation(client(), trusted(url), limits.documentBytes(), false);
            return new MetadataRefresher(location, refreshSettings(folder, true, takenElsewhere));
        }

        private HttpClient client() {
            return client != null ? client : BackChannel.client(HttpClient.Redirect.NORMAL);
        }

        private String trusted(URI url) {
            String text = SamlValues.url(url.toString(), "metadata URL");
            if (signers.isEmpty() && !(trustTls && WebLocation.isHttps(text))) {
                throw new PqTrustException(
                        Reason.INVALID_ARGUMENT,
                        "Nothing vouches for this download; give the publisher's key to signedBy, or use HTTPS and allowUnsignedOverTls.");
            }
            return text;
        }

        private RefreshSettings refreshSettings(Path folder, boolean remote, Predicate<String> takenElsewhere) {
            new PinFile(folder).prepare();
            return new RefreshSettings(
                    reader(remote && !signers.isEmpty()),
                    takenElsewhere,
                    folder,
                    interval,
                    listener,
                    timing.clock(),
                    limits);
        }

        private FeedReader reader(boolean signedDownload) {
            boolean needsExpiry = !endless && (signedDownload || longestValidity != null);
            return new FeedReader(List.copyOf(signers), policy, timing, limits, wanted, needsExpiry, longestValidity);
        }

        @SuppressWarnings("FutureReturnValueIgnored")
        Metadata refreshing(EntityDirectory directory) {
            ScheduledExecutorService executor = Executors.newSingleThreadScheduledExecutor(task -> {
                Thread thread = new Thread(task, "pqtrust-metadata");
                thread.setDaemon(true);
                return thread;
            });
            long tick = Math.min(interval.toMillis() / 4, LONGEST_TICK_MILLIS);
            executor.scheduleWithFixedDelay(
                    directory::refreshIfDue, directory.isDue() ? 0 : tick, tick, TimeUnit.MILLISECONDS);
            return new Metadata(directory, timing.clock(), executor);
        }
    }
}
