package org.pqtrust.hub;

import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.time.Clock;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.pqtrust.core.PqTrustException;
import org.pqtrust.core.internal.shared.SafeFiles;
import org.pqtrust.hub.internal.config.ConfigReader;
import org.pqtrust.hub.internal.config.HubConfig;
import org.pqtrust.hub.internal.config.MetadataSource;
import org.pqtrust.hub.internal.config.MetadataSources;
import org.pqtrust.hub.internal.config.OperatorHints;
import org.pqtrust.store.StateStore;
import org.pqtrust.store.valkey.ValkeyStore;

/**
 * What a test of a hub's configuration found. The test opens no port, and changes nothing that a running hub uses.
 *
 * <pre>{@code
 * HubCheck check = HubCheck.run(Path.of("hub/hub.yaml"));
 * check.unusablePartners().forEach((entityId, why) -> System.out.println(entityId + ": " + why.getMessage()));
 * }</pre>
 */
public final class HubCheck {
    private final int partners;
    private final Map<String, PqTrustException> unusablePartners = new LinkedHashMap<>();
    private final List<PqTrustException> warnings;

    private HubCheck(
            LoadedConfiguration loaded, List<PqTrustException> warnings, UnaryOperator<PqTrustException> reword) {
        this.partners = (int) loaded.sources().all().stream()
                .flatMap(source -> source.entityIds().stream())
                .distinct()
                .count();
        loaded.unusablePartners().forEach((entityId, why) -> unusablePartners.put(entityId, reword.apply(why)));
        this.warnings = warnings.stream().map(reword).toList();
    }

    /**
     * Reads a configuration and its keys, writes a short-lived record to its store, and reads each metadata source anew.
     *
     * @throws PqTrustException if the hub would not start, or if a source fails, even one that has a saved copy
     */
    public static HubCheck run(Path configuration) {
        List<PqTrustException> warnings = new CopyOnWriteArrayList<>();
        try {
            HubConfig config = ConfigReader.read(configuration, file -> {}, warnings::add);
            Optional.ofNullable(config.auditLog()).ifPresent(log -> checkWritable(log, log.getParent()));
            if (config.metadata().stream().anyMatch(source -> source.kind() != MetadataSource.Kind.FOLDER)) {
                checkWritable(
                        config.state(),
                        Stream.iterate(config.state(), Objects::nonNull, Path::getParent)
                                .filter(Files::exists)
                                .findFirst()
                                .orElse(null));
            }
            if (config.store() != null) {
                try (ValkeyStore store = ValkeyStore.connect(config.store())) {
                    StoreProbe.test(store);
                }
            }
            return withScratchState(config, warnings);
        } catch (PqTrustException e) {
            throw OperatorHints.reword(e);
        }
    }

    /** Returns how many entities the metadata lists. */
    public int partners() {
        return partners;
    }

    /** Returns, by entity ID, why the hub would refuse each partner that it cannot use. */
    public Map<String, PqTrustException> unusablePartners() {
        return Collections.unmodifiableMap(unusablePartners);
    }

    /** Returns what the hub would report as it starts: files, entities and keys that are left out, and rules for unknown partners. */
    public List<PqTrustException> warnings() {
        return warnings;
    }

    /** Opens the sources on a copy of the state folder, so that the pins are applied and the real ones stay as they are. */
    private static HubCheck withScratchState(HubConfig config, List<PqTrustException> warnings) {
        try {
            Path scratch = Files.createTempDirectory("pqtrust-check");
            UnaryOperator<PqTrustException> reword = problem -> OperatorHints.reword(new PqTrustException(
                    problem.reason(),
                    problem.getMessage()
                            .replace(scratch.toString(), config.state().toString()),
                    problem));
            try {
                copyRecords(config.state(), scratch);
                try (LoadedConfiguration loaded = new LoadedConfiguration(
                        config,
                        new MetadataSources(config.metadata(), scratch, null, file -> {}, warnings::add),
                        StateStore.inMemory(),
                        Clock.systemUTC(),
                        warnings::add)) {
                    return new HubCheck(loaded, warnings, reword);
                }
            } catch (PqTrustException e) {
                throw reword.apply(e);
            } finally {
                SafeFiles.removeFolder(scratch);
            }
        } catch (IOException e) {
            throw SafeFiles.unreadable(config.state(), e);
        }
    }

    /** Copies the pins and versions. Each saved document becomes an empty file, so that it cannot stand in for its source. */
    private static void copyRecords(Path state, Path scratch) throws IOException {
        if (!Files.exists(state)) {
            return;
        }
        try (DirectoryStream<Path> files = Files.newDirectoryStream(state, "{pins,*.edition,*.copy.xml}")) {
            for (Path file : files) {
                Files.write(
                        scratch.resolve(file.getFileName()),
                        file.toString().endsWith(".xml") ? new byte[0] : Files.readAllBytes(file));
            }
        }
    }

    /** Checks that a path can be written to, or else made in {@code parent}. */
    private static void checkWritable(Path path, @Nullable Path parent) {
        Path existing = Files.exists(path) ? path : parent;
        if (existing == null || !Files.exists(existing)) {
            throw SafeFiles.unwritable(path, new NoSuchFileException(path.toString()));
        }
        if (!Files.isWritable(existing)) {
            throw SafeFiles.unwritable(path, new AccessDeniedException(path.toString()));
        }
    }
}
