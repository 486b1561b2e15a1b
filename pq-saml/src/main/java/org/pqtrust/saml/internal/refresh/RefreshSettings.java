package org.pqtrust.saml.internal.refresh;

import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.pqtrust.core.Limits;
import org.pqtrust.core.PqTrustException;
import org.pqtrust.saml.internal.metadata.FeedReader;

/**
 * The settings for keeping a metadata source current.
 *
 * @param folder where the pins and the last good copies are
 * @param takenElsewhere the entity IDs that another source describes at the moment. They are read, but neither listed nor pinned.
 */
public record RefreshSettings(
        FeedReader reader,
        Predicate<String> takenElsewhere,
        Path folder,
        Duration interval,
        Consumer<PqTrustException> listener,
        Clock clock,
        Limits limits) {
    /** Tells the listener of a problem. If the listener throws, that is logged, and refreshing goes on. */
    void report(PqTrustException problem) {
        try {
            listener.accept(problem);
        } catch (RuntimeException | Error e) {
            System.getLogger("org.pqtrust.saml").log(System.Logger.Level.ERROR, "The metadata listener failed", e);
        }
    }
}
