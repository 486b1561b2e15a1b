package org.pqtrust.hub;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.time.Clock;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.pqtrust.core.PrivateCredential;
import org.pqtrust.core.PublicCredential;
import org.pqtrust.hub.internal.config.HubConfig;
import org.pqtrust.hub.internal.config.IdpRules;
import org.pqtrust.hub.internal.config.SpRules;
import org.pqtrust.hub.internal.oidc.OidcFrontend;
import org.pqtrust.hub.internal.proxy.LoginBroker;
import org.pqtrust.hub.internal.proxy.PendingProxyLogin;
import org.pqtrust.hub.internal.proxy.SharedRecords;
import org.pqtrust.hub.internal.saml.PublishedMetadata;
import org.pqtrust.hub.internal.saml.SamlFrontend;
import org.pqtrust.hub.internal.web.ErrorPages;
import org.pqtrust.hub.internal.web.Page;
import org.pqtrust.hub.internal.web.Route;
import org.pqtrust.saml.IdentityProvider;
import org.pqtrust.saml.Metadata;
import org.pqtrust.saml.PartyBuilder;
import org.pqtrust.saml.ServiceProvider;
import org.pqtrust.store.StateStore;
import org.pqtrust.xmldsig.internal.shared.Namespace;

/** Builds the SAML parties and the routes that one configuration serves. */
final class HubSite {
    private static final String IDP_METADATA = "/idp/metadata";
    private static final String SP_METADATA = "/sp/metadata";
    private final HubConfig config;
    private final List<Metadata> metadata;
    private final Map<String, Route> routes;

    HubSite(HubConfig config, List<Metadata> metadata, StateStore store, Clock clock) {
        this.config = config;
        this.metadata = metadata;
        this.routes = routes(store, clock);
    }

    Map<String, Route> routes() {
        return routes;
    }

    ErrorPages errorPages() {
        return Page::failure;
    }

    private Map<String, Route> routes(StateStore store, Clock clock) {
        // A hub without partners must still publish its own metadata, which future partners need.
        List<Metadata> sources = metadata.isEmpty()
                ? List.of(Metadata.loader()
                        .parse(("<EntitiesDescriptor xmlns='" + Namespace.MD.uri() + "'/>").getBytes(UTF_8)))
                : metadata;
        ServiceProvider sp = serviceProvider(sources, store, clock);
        IdentityProvider idp = identityProvider(sources, store, clock);
        SharedRecords records = new SharedRecords(store, clock, config.url());
        SamlFrontend saml = new SamlFrontend(config, idp);
        OidcFrontend oidc = new OidcFrontend(config, records, clock);
        LoginBroker broker = new LoginBroker(
                config, sp, sources, records, protocol -> protocol == PendingProxyLogin.Protocol.OIDC ? oidc : saml);
        Map<String, Route> routes = new HashMap<>(broker.routes());
        routes.putAll(saml.routes(broker));
        if (!config.keys().tokens().isEmpty()) {
            routes.putAll(oidc.routes(broker));
        }
        List<PrivateCredential> signing = config.keys().signing();
        routes.put(IDP_METADATA, new Route(Route.GET, true, new PublishedMetadata(idp::metadata, signing, clock)));
        routes.put(SP_METADATA, new Route(Route.GET, true, new PublishedMetadata(sp::metadata, signing, clock)));
        return routes;
    }

    private ServiceProvider serviceProvider(List<Metadata> sources, StateStore store, Clock clock) {
        ServiceProvider.Builder builder = withSharedSettings(ServiceProvider.builder(), SP_METADATA, store, clock)
                .consumerUrl(config.url() + LoginBroker.CONSUMER)
                .decryptWith(config.keys().encryption().toArray(PrivateCredential[]::new))
                .decryptWithUnlisted(config.keys().retiring().toArray(PrivateCredential[]::new));
        sources.forEach(source -> builder.trust(source, (entityId, idp) -> {
            IdpRules rules = config.logins().identityProviders().get(entityId);
            idp.policy(rules.policy());
            if (rules.subjectAttribute() != null) {
                idp.subjectAttribute(rules.subjectAttribute());
            }
            if (rules.signedResponse()) {
                idp.requireSignedResponse();
            }
            if (rules.unsolicited()) {
                idp.allowUnsolicited();
            }
        }));
        return builder.build();
    }

    private IdentityProvider identityProvider(List<Metadata> sources, StateStore store, Clock clock) {
        IdentityProvider.Builder builder = withSharedSettings(IdentityProvider.builder(), IDP_METADATA, store, clock)
                .loginUrl(config.url() + SamlFrontend.LOGIN);
        sources.forEach(source -> builder.trust(source, (entityId, sp) -> {
            SpRules rules = config.logins().serviceProviders().get(entityId);
            sp.policy(rules.policy());
            if (rules.unsignedRequests()) {
                sp.allowUnsignedRequests();
            }
            if (rules.omitCarrier()) {
                sp.omitCarrierUntilUpgraded();
            }
            if (!rules.encrypt()) {
                sp.encryptedParts();
            }
        }));
        return builder.build();
    }

    /** Applies the settings that the hub's SP and IdP share. The entity ID of each is the URL of its metadata. */
    private <B extends PartyBuilder<B>> B withSharedSettings(
            B builder, String metadataPath, StateStore store, Clock clock) {
        return builder.entityId(config.url() + metadataPath)
                .signWith(config.keys().signing().toArray(PrivateCredential[]::new))
                .announce(config.keys().announced().toArray(PublicCredential[]::new))
                .describe(config.info())
                .store(store)
                .clock(clock);
    }
}
