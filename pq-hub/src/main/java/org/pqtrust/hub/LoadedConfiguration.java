package org.pqtrust.hub;

import static org.pqtrust.core.internal.shared.Texts.quote;

import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.pqtrust.core.PqTrustException;
import org.pqtrust.core.Reason;
import org.pqtrust.hub.internal.config.HubConfig;
import org.pqtrust.hub.internal.config.MetadataSources;
import org.pqtrust.hub.internal.web.Dispatcher;
import org.pqtrust.hub.internal.web.SourceState;
import org.pqtrust.saml.Metadata;
import org.pqtrust.saml.internal.shared.FollowedSources;
import org.pqtrust.store.StateStore;

/**
 * The metadata sources, SAML parties and routes that are built from one reading of {@code hub.yaml}. A reload builds a
 * new instance while the old one still serves, and then swaps the two.
 */
final class LoadedConfiguration implements AutoCloseable {

    private final HubConfig config;
    private final MetadataSources sources;
    private final HubSite served;
    private final Dispatcher.Site site;

    /** Takes charge of the sources, and closes them if it fails. */
    LoadedConfiguration(
            HubConfig config,
            MetadataSources sources,
            StateStore store,
            Clock clock,
            Consumer<PqTrustException> problems) {
        this.config = config;
        this.sources = sources;
        List<Metadata> metadata = sources.all();
        try {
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
            this.served = new HubSite(config, metadata, store, clock);
            this.site = new Dispatcher.Site(
                    served.routes(),
                    served.errorPages(),
                    config.limits().requestBytes(),
                    config.limits().requestsPerSecond(),
                    config.limits().requestTime(),
                    config.listening().behindProxy(),
                    config.url().startsWith("https:"));
        } catch (RuntimeException e) {
            sources.close();
            throw e;
        }
    }

    HubConfig config() {
        return config;
    }

    Dispatcher.Site site() {
        return site;
    }

    MetadataSources sources() {
        return sources;
    }

    Map<String, PqTrustException> unusablePartners() {
        return served.unusablePartners();
    }

    List<SourceState> sourceStates(Instant now) {
        Set<String> names = new HashSet<>();
        List<SourceState> states = new ArrayList<>();
        for (MetadataSources.Followed followed : sources.followed()) {
            FollowedSources.Status status = FollowedSources.INSTANCE.status(followed.metadata());
            states.add(new SourceState(
                    // Two URLs may differ only in their queries, which are not shown.
                    names.add(status.name()) ? status.name() : status.name() + " (" + (states.size() + 1) + ")",
                    Duration.between(status.confirmed(), now),
                    status.expiry(),
                    status.failures(),
                    followed.metadata().refreshFailure().orElse(null),
                    followed.source().neededForReady()));
        }
        return states;
    }

    /** Stops refreshing metadata. Requests that are under way can still finish. */
    @Override
    public void close() {
        sources.close();
    }
}
