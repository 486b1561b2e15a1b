package org.pqtrust.saml.internal.shared;

import java.lang.invoke.MethodHandles;
import java.net.InetSocketAddress;
import java.net.URI;
import java.nio.file.Path;
import java.time.Instant;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.pqtrust.core.internal.shared.Bridge;
import org.pqtrust.saml.Metadata;

/**
 * Follows metadata for a server that reloads its configuration, and must not wait for a publisher when it does. Implemented by
 * {@code FollowedSourcesBridge}.
 */
public interface FollowedSources {
    FollowedSources INSTANCE =
            Bridge.load(MethodHandles.lookup(), FollowedSources.class, "org.pqtrust.saml.FollowedSourcesBridge");

    /**
     * How a source starts.
     *
     * @param folder keeps the pinned keys and the last good copy
     * @param takenElsewhere the entity IDs that another source describes, for which this one lists and pins nothing
     * @param earlier the metadata of the same file or URL that the new one replaces, if any. The caller still closes it.
     * @param sameRules whether the loader of {@code earlier} had the same settings, so that its document can be kept
     */
    record Start(
            Path folder,
            Predicate<String> takenElsewhere,
            @Nullable Metadata earlier,
            boolean sameRules) {}

    /**
     * The state of a followed file or URL.
     *
     * @param name the path, or the URL without its query and user name
     * @param confirmed when the source last gave or confirmed the document in use
     * @param expiry when that document, or else the last of its entities, expires; null if that is never
     * @param failures how many reads have failed, with those of the metadata that this one replaced
     */
    record Status(String name, Instant confirmed, @Nullable Instant expiry, long failures) {}

    /** Follows a file, which is parsed unless it is the document of the earlier metadata. */
    Metadata follow(Metadata.Loader loader, Path file, Start start);

    /** Follows a URL. It waits for the server only if neither the earlier metadata nor the folder has a usable document. */
    Metadata follow(Metadata.Loader loader, URI url, Start start);

    /** Makes a loader download through an HTTP proxy. */
    void useProxy(Metadata.Loader loader, InetSocketAddress proxy);

    /** Returns the state of metadata that {@code follow} returned. */
    Status status(Metadata followed);

    /** Returns whether any entity has expired since the metadata was read. */
    boolean hasExpiredEntity(Metadata metadata);
}
