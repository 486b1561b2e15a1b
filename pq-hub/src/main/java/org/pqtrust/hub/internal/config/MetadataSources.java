package org.pqtrust.hub.internal.config;

import java.net.URI;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.pqtrust.core.PqTrustException;
import org.pqtrust.saml.Metadata;
import org.pqtrust.saml.internal.shared.FollowedSources;
import org.pqtrust.saml.internal.shared.SamlFields;

/** The open metadata sources of one configuration. They take over what the last configuration's sources had read. */
public final class MetadataSources implements AutoCloseable {
    /** A file or URL that is kept current. */
    public record Followed(MetadataSource source, Metadata metadata) {}

    private final Path state;
    private final List<Metadata> all = new ArrayList<>();
    private final List<Followed> followed = new ArrayList<>();
    private final Map<MetadataFolder.Content, Metadata> folderFiles = new HashMap<>();

    /**
     * Opens the sources.
     *
     * @param state the folder for pinned keys and last good copies. All sources share it, so that a key pinned through one
     *     source binds the others too.
     * @param previous the sources that these replace, which stay usable until the caller closes them
     * @param watcher receives the path of each file before that file is read
     */
    public MetadataSources(
            List<MetadataSource> sources,
            Path state,
            @Nullable MetadataSources previous,
            Consumer<Path> watcher,
            Consumer<PqTrustException> problems) {
        this.state = state;
        Map<MetadataFolder.Content, Metadata> known = previous == null ? Map.of() : previous.folderFiles;
        List<Followed> replaced = previous != null && previous.state.equals(state) ? previous.followed : List.of();
        try {
            for (MetadataSource source : sources) {
                if (source.kind() != MetadataSource.Kind.URL) {
                    watcher.accept(source.location().path());
                }
                all.addAll(source.location()
                        .withLocation(() -> source.kind() == MetadataSource.Kind.FOLDER
                                ? new MetadataFolder(source, known, folderFiles, watcher, problems).load()
                                : List.of(follow(source, replaced))));
            }
        } catch (RuntimeException e) {
            close();
            throw e;
        }
    }

    /** Returns the metadata of all sources, the first to count first. */
    public List<Metadata> all() {
        return List.copyOf(all);
    }

    public List<Followed> followed() {
        return List.copyOf(followed);
    }

    /** Stops refreshing, and abandons any download. Requests that are under way can still finish. */
    @Override
    public void close() {
        all.forEach(Metadata::close);
    }

    private Metadata follow(MetadataSource source, List<Followed> replaced) {
        Optional<Followed> earlier = replaced.stream()
                .filter(other -> other.source().address().equals(source.address()))
                .max(Comparator.comparing(other -> other.source().rules().equals(source.rules())));
        // Skip the entities of the sources listed before. If this source pinned a key for one of them, the other
        // source's own description of that entity would be refused.
        List<Metadata> before = all();
        FollowedSources.Start start = new FollowedSources.Start(
                state,
                id -> before.stream()
                        .anyMatch(other -> other.entityIds().contains(id)
                                || other.skipped().containsKey(id)),
                earlier.map(Followed::metadata).orElse(null),
                earlier.filter(other -> other.source().rules().equals(source.rules()))
                        .isPresent());
        Metadata metadata = source.kind() == MetadataSource.Kind.FILE
                ? FollowedSources.INSTANCE.follow(
                        source.loader(), source.location().path(), start)
                : FollowedSources.INSTANCE.follow(
                        source.loader(), URI.create(SamlFields.url(source.address(), "metadata URL")), start);
        followed.add(new Followed(source, metadata));
        return metadata;
    }
}
