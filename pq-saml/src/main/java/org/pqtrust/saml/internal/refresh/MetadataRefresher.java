package org.pqtrust.saml.internal.refresh;

import static java.util.Objects.requireNonNull;
import static org.pqtrust.core.internal.shared.Texts.quote;

import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.DigestOutputStream;
import java.security.MessageDigest;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.pqtrust.core.PqTrustException;
import org.pqtrust.core.Protection;
import org.pqtrust.core.Reason;
import org.pqtrust.core.internal.shared.Digest;
import org.pqtrust.core.internal.shared.SafeFiles;
import org.pqtrust.saml.internal.metadata.EntityCache;
import org.pqtrust.saml.internal.metadata.EntityDirectory;
import org.pqtrust.saml.internal.metadata.Feed;
import org.pqtrust.saml.internal.metadata.FeedReader;
import org.pqtrust.saml.internal.metadata.ListedEntity;
import org.pqtrust.saml.internal.metadata.MetadataReader;
import org.pqtrust.saml.internal.metadata.Snapshot;
import org.pqtrust.saml.internal.rollover.PinFile;
import org.pqtrust.xmldsig.SpooledDocument;
import org.pqtrust.xmldsig.internal.shared.XmlSignatures;

/** Keeps one document current. Readers see a whole version at a time, and a failure leaves the last good one in place. */
public final class MetadataRefresher implements EntityDirectory {
    /**
     * The wait after a failure. A publisher's cacheDuration or validUntil cannot make the wait shorter than this
     * either.
     */
    private static final Duration SHORTEST_WAIT = Duration.ofMinutes(1);

    private final MetadataLocation location;
    private final RefreshSettings settings;
    private final @Nullable String onlyEntity;
    private final PinFile pins;
    private final String source;
    private final Path copy;
    private final Path versionFile;

    /**
     * The document in use.
     *
     * @param digest the SHA-256 of its bytes
     * @param conditions what to send with the next fetch, to learn whether the document has changed
     * @param confirmed when the source last gave or confirmed it
     */
    private record Document(Feed feed, String digest, Map<String, String> conditions, Instant confirmed) {}

    private volatile Snapshot current = Snapshot.EMPTY;
    private volatile @Nullable Document document;
    private volatile Instant due = Instant.MIN;
    private volatile @Nullable PqTrustException refreshFailure;
    private volatile boolean reading;
    private AtomicLong failures = new AtomicLong();
    private EntityCache cache = new EntityCache();

    /** Whether the next read of the source must apply the pins, even if the document has not changed. */
    private boolean screenAgain;

    /** Makes a refresher without a document. One of the {@code start} methods gives it its first. */
    public MetadataRefresher(MetadataLocation location, RefreshSettings settings) {
        this(location, settings, null);
    }

    /** {@code onlyEntity} is the entity that an MDQ service was asked for; null for any other source. */
    private MetadataRefresher(MetadataLocation location, RefreshSettings settings, @Nullable String onlyEntity) {
        this.location = location;
        this.settings = settings;
        this.onlyEntity = onlyEntity;
        this.pins = new PinFile(settings.folder());
        this.source = Digest.SHA256.hex(location.name()).substring(0, 32);
        this.copy = settings.folder().resolve(source + PinFile.COPY_SUFFIX);
        this.versionFile = settings.folder().resolve(source + ".edition");
    }

    /** Starts to follow one entity at an MDQ service. */
    static MetadataRefresher query(MetadataLocation location, RefreshSettings settings, String entityId) {
        return new MetadataRefresher(location, settings, entityId).start();
    }

    /**
     * Starts from the source, or from the saved copy if the source fails. If the copy is unusable too, the source's
     * failure is thrown.
     */
    public MetadataRefresher start() {
        try {
            refresh();
        } catch (PqTrustException failure) {
            if (document == null && !restore(failure::addSuppressed)) {
                throw failure;
            }
            settings.report(failure);
        }
        return this;
    }

    /**
     * Starts without waiting for a server, unless there is no usable document to start from. A file is always read.
     *
     * @param earlier the refresher of the same location that this one replaces, if any. It is not changed, and may be
     *     in the middle of a download.
     * @param sameRules whether that refresher verifies and reads by the same settings, so that its document can be kept
     */
    public MetadataRefresher startAtOnce(@Nullable MetadataRefresher earlier, boolean sameRules) {
        if (earlier != null) {
            cache = earlier.cache;
            failures = earlier.failures;
            if (sameRules) {
                takeOver(earlier);
            }
        }
        // Why a copy is unusable is not reported here: the download replaces the copy, or else start() reports both.
        return location.isRemote() && (document != null || restore(unusable -> {})) ? this : start();
    }

    private void takeOver(MetadataRefresher earlier) {
        // The schedule is read before the document, so that a refresh that ends in between is repeated rather than
        // lost.
        Instant next = earlier.due;
        boolean interrupted = earlier.reading;
        refreshFailure = earlier.refreshFailure;
        Document kept = earlier.document;
        Snapshot known = earlier.current;
        if (kept != null) {
            current = known;
            installUnrecorded(kept);
            boolean listsMore =
                    !known.listings().keySet().containsAll(current.listings().keySet());
            due = interrupted || listsMore ? Instant.MIN : next;
        }
    }

    /** Returns the source's path or URL, in a form that may be shown. */
    public String name() {
        return FeedReader.withoutSecrets(location.name());
    }

    /** Returns when the source last gave or confirmed the document in use. For a saved copy, that is when it was saved. */
    public Instant confirmed() {
        return requireNonNull(document).confirmed();
    }

    /** Returns when the document in use, or else the last of its entities, expires; null if that is never. */
    public @Nullable Instant expiry() {
        return requireNonNull(document).feed().expiry();
    }

    /** Returns how many reads of the source have failed. */
    public long failures() {
        return failures.get();
    }

    @Override
    public @Nullable ListedEntity find(String entityId) {
        return current.find(entityId);
    }

    @Override
    public Snapshot snapshot() {
        return current;
    }

    @Override
    public @Nullable PqTrustException refreshFailure() {
        return refreshFailure;
    }

    @Override
    public synchronized void refresh() {
        reading = true;
        try {
            readSource();
            refreshFailure = null;
        } catch (PqTrustException e) {
            recordFailure(e);
            throw e;
        } finally {
            reading = false;
            Document inUse = document;
            cache.keepOnly(inUse == null ? Set.of() : inUse.feed().entities().keySet());
        }
    }

    private void recordFailure(PqTrustException failure) {
        if (!Thread.currentThread().isInterrupted()) {
            refreshFailure = failure;
            failures.incrementAndGet();
        }
    }

    @SuppressWarnings("ReferenceEquality")
    private void readSource() {
        dueIn(SHORTEST_WAIT);
        Document known = document;
        MetadataLocation.Fetched fetched = location.fetch(known == null ? Map.of() : known.conditions());
        if (fetched == MetadataLocation.GONE) {
            forget();
            dueIn(settings.interval());
        } else if (fetched == null) {
            use(requireNonNull(known), null);
        } else {
            try (SpooledDocument xml = fetched.xml()) {
                String digest = digest(xml);
                boolean unchanged = known != null && known.digest().equals(digest);
                Feed feed = unchanged ? requireNonNull(known).feed() : read(xml);
                use(new Document(feed, digest, fetched.version(), Instant.MIN), unchanged ? null : xml);
            }
        }
    }

    /** Puts what the source gave into use, and plans the next read. {@code changed} is null if the document is the known one. */
    private void use(Document given, @Nullable SpooledDocument changed) {
        Feed next = given.feed();
        Instant now = settings.clock().instant();
        Instant end = next.version().validUntil();
        if (end != null && settings.reader().timing().hasEnded(end)) {
            throw MetadataReader.expired("this source", end);
        }
        if (changed != null || screenAgain) {
            install(pins.locked(() -> accept(next, changed)));
            // An entity that the pins refused is screened at each read, since the operator may have given consent.
            screenAgain = !next.skipped().keySet().containsAll(current.skipped().keySet());
        }
        document = new Document(next, given.digest(), given.conditions(), now);
        Duration asked = Stream.of(
                        settings.interval(),
                        next.cacheDuration(),
                        end == null ? null : Duration.between(now, end).dividedBy(2))
                .filter(Objects::nonNull)
                .min(Comparator.naturalOrder())
                .orElseThrow();
        dueIn(Collections.max(List.of(asked, SHORTEST_WAIT)));
    }

    @Override
    public boolean isDue() {
        return !settings.clock().instant().isBefore(due);
    }

    @Override
    public void refreshIfDue() {
        if (!isDue()) {
            return;
        }
        try {
            refresh();
        } catch (PqTrustException e) {
            reportUnlessClosed(e);
        } catch (RuntimeException | Error e) {
            // An unchecked failure is reported too, because it would otherwise end the background task, and all later
            // refreshes, in silence.
            PqTrustException failure = new PqTrustException(
                    Reason.SERVER_UNAVAILABLE,
                    "Refreshing metadata failed with " + quote(e) + "; the last good copy stays in use.",
                    e);
            recordFailure(failure);
            reportUnlessClosed(failure);
        }
    }

    /** Closing the metadata interrupts a refresh, which is no fault of the source. */
    private void reportUnlessClosed(PqTrustException failure) {
        if (!Thread.currentThread().isInterrupted()) {
            settings.report(failure);
        }
    }

    private void dueIn(Duration wait) {
        due = settings.clock().instant().plus(Collections.min(List.of(wait, settings.interval())));
    }

    private static String digest(SpooledDocument xml) {
        MessageDigest hash = Digest.SHA256.start(xml.size());
        try {
            xml.writeTo(new DigestOutputStream(OutputStream.nullOutputStream(), hash));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return HexFormat.of().formatHex(hash.digest());
    }

    private Feed read(SpooledDocument xml) {
        Feed read = settings.reader().apply(XmlSignatures.INSTANCE.octetsOf(xml), location.name(), cache);
        Set<String> described = new HashSet<>(read.entities().keySet());
        described.addAll(read.skipped().keySet());
        if (onlyEntity != null && !described.equals(Set.of(onlyEntity))) {
            throw new PqTrustException(
                    Reason.ISSUER_MISMATCH,
                    "The MDQ service was asked for " + quote(onlyEntity) + " and described " + quote(described)
                            + "; check its base URL.");
        }
        return read;
    }

    /**
     * Checks a document against the recorded version and pins, and records it. The caller holds the folder's lock, so
     * that no node records an older document over another node's newer one.
     */
    private Snapshot accept(Feed next, @Nullable SpooledDocument changed) {
        next.version().checkFollows(versionFile);
        Snapshot screened = screen(next, true);
        if (changed != null) {
            SafeFiles.record(copy, changed::writeTo, SafeFiles.Access.DEFAULT);
        }
        next.version().write(versionFile);
        return screened;
    }

    private Snapshot screen(Feed next, boolean save) {
        // A download that no signature covers rests on TLS, which is counted as classical.
        Protection signature =
                next.signature() == null && location.isRemote() ? Protection.CLASSICAL : next.signature();
        Snapshot offered = Snapshot.of(
                next.only(settings.takenElsewhere().negate()), signature, onlyEntity == null && next.isAlone());
        return pins.screen(offered, source, this::stillValid, save);
    }

    private @Nullable ListedEntity stillValid(String entityId) {
        ListedEntity last = current.listings().get(entityId);
        return last != null && last.isValidAt(settings.clock().instant()) ? last : null;
    }

    private void install(Snapshot screened) {
        Snapshot earlier = current;
        current = screened;
        current.listings().forEach((entityId, listing) -> {
            ListedEntity known = earlier.listings().get(entityId);
            List<String> reported = known == null
                    ? List.of()
                    : known.entity().omitted().stream()
                            .map(PqTrustException::getMessage)
                            .toList();
            listing.entity().omitted().stream()
                    .filter(problem -> !reported.contains(problem.getMessage()))
                    .forEach(problem -> settings.report(new PqTrustException(
                            problem.reason(), quote(entityId) + " is used in part. " + problem.getMessage())));
        });
        current.skipped().forEach((entityId, problem) -> {
            PqTrustException known = earlier.skipped().get(entityId);
            if (known == null || !known.getMessage().equals(problem.getMessage())) {
                settings.report(new PqTrustException(
                        problem.reason(), quote(entityId) + " is not used as described. " + problem.getMessage()));
            }
        });
    }

    /** Puts the saved copy into use, after verifying it like a download, and returns whether that worked. */
    private boolean restore(Consumer<PqTrustException> whyNot) {
        if (!Files.exists(copy)) {
            return false;
        }
        try (SpooledDocument xml = SpooledDocument.read(copy)) {
            installUnrecorded(new Document(
                    read(xml),
                    digest(xml),
                    Map.of(),
                    Files.getLastModifiedTime(copy).toInstant()));
            return true;
        } catch (IOException e) {
            whyNot.accept(SafeFiles.unreadable(copy, e));
        } catch (PqTrustException e) {
            whyNot.accept(e);
        }
        return false;
    }

    /** Uses a document that may be older than the pins. It changes them only once the source has confirmed it. */
    private void installUnrecorded(Document kept) {
        install(screen(kept.feed(), false));
        document = kept;
        screenAgain = true;
    }

    private void forget() {
        current = Snapshot.EMPTY;
        document = null;
        try {
            Files.deleteIfExists(copy);
        } catch (IOException e) {
            throw SafeFiles.unwritable(copy, e);
        }
    }
}
