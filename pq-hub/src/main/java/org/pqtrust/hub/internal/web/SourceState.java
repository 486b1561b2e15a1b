package org.pqtrust.hub.internal.web;

import java.time.Duration;
import java.time.Instant;
import org.jspecify.annotations.Nullable;
import org.pqtrust.core.PqTrustException;

/**
 * The state of a followed metadata file or URL, as readiness and the metrics report it.
 *
 * @param name the path or URL, which no other source of the node has
 * @param age the time since the source last gave or confirmed the document in use
 * @param expiry when that document expires; null if it never does
 * @param failures how many reads have failed since the node started
 * @param failure why the last read failed; null if it succeeded
 * @param neededForReady whether the node is not ready once the document has expired
 */
public record SourceState(
        String name,
        Duration age,
        @Nullable Instant expiry,
        long failures,
        @Nullable PqTrustException failure,
        boolean neededForReady) {
    boolean hasExpired() {
        return expiry != null && !Instant.now().isBefore(expiry);
    }
}
