package org.pqtrust.hub;

import static org.pqtrust.core.internal.shared.Texts.quote;

import java.time.Clock;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.pqtrust.core.PqTrustException;
import org.pqtrust.core.Reason;
import org.pqtrust.hub.internal.config.HubConfig;
import org.pqtrust.hub.internal.web.Dispatcher;
import org.pqtrust.saml.Metadata;
import org.pqtrust.store.StateStore;

/**
 * The metadata sources, SAML parties and routes that are built from one reading of {@code hub.yaml}. A reload builds a
 * new instance while the old one still serves, and then swaps the two.
 */
final class LoadedConfiguration implements AutoCloseable {

    private final HubConfig config;
    private final List<Metadata> metadata = new ArrayList<>();
    private final Dispatcher.Site site;

    LoadedConfiguration(HubConfig config, StateStore store, Clock clock, Consumer<PqTrustException> problems) {
        this.config = config;
        try {
            config.metadata().forEach(source -> metadata.addAll(source.apply(List.copyOf(metadata))));
            // Report rules that match no entity: with a mistyped entity ID, the partner would not get its floor.
            Stream.concat(
                            config.logins().identityProviders().listed().keySet().stream(),
                            config.logins().serviceProviders().listed().keySet().stream())
                    .filter(entityId -> metadata.stream()
                            .noneMatch(source -> source.entityIds().contains(entityId)))
                    .forEach(entityId -> problems.accept(new PqTrustException(
                            Reason.PARTNER_UNKNOWN,
                            "There are rules for " + quote(entityId)
                                    + ", which no metadata has; check the entity ID.")));
            HubSite served = new HubSite(config, metadata, store, clock);
            this.site = new Dispatcher.Site(
                    served.routes(),
                    served.errorPages(),
                    config.limits().requestBytes(),
                    config.limits().requestsPerSecond(),
                    config.listening().behindProxy(),
                    config.url().startsWith("https:"));
        } catch (RuntimeException e) {
            metadata.forEach(Metadata::close);
            throw e;
        }
    }

    HubConfig config() {
        return config;
    }

    Dispatcher.Site site() {
        return site;
    }

    /** Stops refreshing metadata. Requests that are under way can still finish. */
    @Override
    public void close() {
        metadata.forEach(Metadata::close);
    }
}
