package org.pqtrust.hub.internal.config;

import static org.pqtrust.core.internal.shared.Texts.quote;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.pqtrust.core.Limits;
import org.pqtrust.core.PqTrustException;
import org.pqtrust.core.Reason;
import org.pqtrust.core.internal.shared.Digest;
import org.pqtrust.core.internal.shared.SafeFiles;
import org.pqtrust.core.internal.shared.Texts;
import org.pqtrust.saml.Metadata;
import org.pqtrust.saml.internal.shared.FollowedSources;

/**
 * Loads a folder of metadata files. Partners write these files, so one file may describe another partner's entity. The hub cannot
 * tell which description is true, and leaves out an entity that two files describe.
 *
 * @param known the files that the last configuration loaded, which need not be parsed again
 * @param loadedNow receives the files that are loaded, for the next configuration
 */
record MetadataFolder(
        MetadataSource source,
        Map<Content, Metadata> known,
        Map<Content, Metadata> loadedNow,
        Consumer<Path> watcher,
        Consumer<PqTrustException> problems) {
    /** A file's digest, with the rules under which it was read. */
    record Content(String digest, List<Object> rules) {}

    private static final Pattern ENTITY_ID = Pattern.compile("entityID\\s*=\\s*[\"']\\s*([^\"'\\s]{1,1024})");

    List<Metadata> load() {
        List<Path> xmlFiles = xmlFiles(source.location().path());
        Map<Path, Metadata> loaded = new LinkedHashMap<>();
        xmlFiles.forEach(file -> load(file, this::loadUnlessKnown).ifPresent(metadata -> loaded.put(file, metadata)));
        Set<String> seen = new HashSet<>();
        Set<String> repeated = new TreeSet<>();
        for (Path file : xmlFiles) {
            entityIdsIn(file, loaded.get(file)).stream()
                    .filter(source.wanted())
                    .filter(id -> !seen.add(id))
                    .forEach(repeated::add);
        }
        repeated.forEach(id -> problems.accept(new PqTrustException(
                Reason.MESSAGE_MALFORMED,
                "The entity " + quote(id) + " is in two files, so it is left out; remove it from one.")));
        seen.removeAll(repeated);
        return loaded.entrySet().stream()
                .flatMap(file -> Collections.disjoint(file.getValue().entityIds(), repeated)
                        ? Stream.of(file.getValue())
                        : load(file.getKey(), source.loader().only(seen::contains)::load).stream())
                .toList();
    }

    /**
     * Returns the entity IDs that a file describes, even if the file is expired or broken. Otherwise another partner's
     * file could take such an entity over.
     */
    private static Set<String> entityIdsIn(Path file, @Nullable Metadata loaded) {
        if (loaded != null) {
            return Stream.concat(loaded.entityIds().stream(), loaded.skipped().keySet().stream())
                    .collect(Collectors.toSet());
        }
        try {
            return ENTITY_ID
                    .matcher(Texts.decode(SafeFiles.read(file, Limits.defaults().documentBytes())))
                    .results()
                    .map(id -> id.group(1).replace("&amp;", "&"))
                    .collect(Collectors.toSet());
        } catch (PqTrustException unreadable) {
            // load() has already reported the unreadable file.
            return Set.of();
        }
    }

    private Metadata loadUnlessKnown(Path file) {
        watcher.accept(file);
        byte[] xml = SafeFiles.read(file, Limits.defaults().documentBytes());
        Content content = new Content(Digest.SHA256.hex(xml), source.rules());
        Metadata metadata = known.get(content);
        if (metadata == null || FollowedSources.INSTANCE.hasExpiredEntity(metadata)) {
            metadata = source.loader().parse(xml);
        }
        loadedNow.put(content, metadata);
        return metadata;
    }

    /** Loads one file, or reports why not. One partner's expired or broken file must not block the whole reload. */
    private Optional<Metadata> load(Path file, Function<Path, Metadata> loading) {
        try {
            Metadata metadata = loading.apply(file);
            metadata.skipped().values().forEach(problems);
            return Optional.of(metadata);
        } catch (PqTrustException e) {
            problems.accept(
                    new PqTrustException(e.reason(), quote(file.getFileName()) + " is left out: " + e.getMessage(), e));
            return Optional.empty();
        }
    }

    private static List<Path> xmlFiles(Path folder) {
        try (Stream<Path> entries = Files.list(folder)) {
            return entries.filter(file -> file.getFileName().toString().matches("(?is)[^.].*\\.xml"))
                    .sorted()
                    .toList();
        } catch (IOException e) {
            throw SafeFiles.unreadable(folder, e);
        }
    }
}
