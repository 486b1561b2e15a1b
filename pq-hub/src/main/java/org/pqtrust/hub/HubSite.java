package org.pqtrust.hub;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.pqtrust.core.internal.shared.Texts.quote;

import java.net.URLEncoder;
import java.time.Clock;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;
import org.pqtrust.core.PqTrustException;
import org.pqtrust.core.PrivateCredential;
import org.pqtrust.core.PublicCredential;
import org.pqtrust.core.Reason;
import org.pqtrust.core.internal.shared.PolicyChecks;
import org.pqtrust.hub.internal.config.HubConfig;
import org.pqtrust.hub.internal.config.OperatorHints;
import org.pqtrust.hub.internal.config.TransparentMode;
import org.pqtrust.hub.internal.discovery.IdpDirectory;
import org.pqtrust.hub.internal.logout.LogoutChain;
import org.pqtrust.hub.internal.logout.LogoutEndpoints;
import org.pqtrust.hub.internal.oidc.OidcFrontend;
import org.pqtrust.hub.internal.pages.Pages;
import org.pqtrust.hub.internal.proxy.BrowserSessions;
import org.pqtrust.hub.internal.proxy.Frontends;
import org.pqtrust.hub.internal.proxy.HubContext;
import org.pqtrust.hub.internal.proxy.LoginBroker;
import org.pqtrust.hub.internal.proxy.SharedRecords;
import org.pqtrust.hub.internal.proxy.Upstream;
import org.pqtrust.hub.internal.saml.PublishedMetadata;
import org.pqtrust.hub.internal.saml.SamlFrontend;
import org.pqtrust.hub.internal.web.Cookies;
import org.pqtrust.hub.internal.web.ErrorPages;
import org.pqtrust.hub.internal.web.Route;
import org.pqtrust.saml.IdentityProvider;
import org.pqtrust.saml.Metadata;
import org.pqtrust.saml.PartyBuilder;
import org.pqtrust.saml.SamlRole;
import org.pqtrust.saml.ServiceProvider;
import org.pqtrust.saml.TrustedIdp;
import org.pqtrust.saml.TrustedSp;
import org.pqtrust.store.StateStore;
import org.pqtrust.store.internal.shared.SealingStore;
import org.pqtrust.xmldsig.internal.shared.Namespace;

/** Builds the SAML parties and the routes that one configuration serves. */
final class HubSite {
    private static final String IDP_METADATA = "/idp/metadata";
    private static final String SP_METADATA = "/sp/metadata";

    private final HubConfig config;
    private final @Nullable TransparentMode transparent;
    private final List<Metadata> sources;
    private final SealingStore store;
    private final Pages pages;
    private final IdentityProvider idp;
    private final Upstream upstream;
    private final Map<String, Route> routes = new HashMap<>();

    HubSite(HubConfig config, List<Metadata> metadata, StateStore shared, Clock clock) {
        this.config = config;
        this.transparent = config.logins().transparent();
        // A hub without partners must still publish its own metadata, which future partners need.
        this.sources = metadata.isEmpty()
                ? List.of(Metadata.loader()
                        .parse(("<EntitiesDescriptor xmlns='" + Namespace.MD.uri() + "'/>").getBytes(UTF_8)))
                : List.copyOf(metadata);
        this.store = new SealingStore(shared, config.keys().pairwise(), clock);
        this.pages = new Pages(config.logins().pages());
        this.idp = identityProvider();
        this.upstream = new Upstream(
                serviceProvider(config.url() + SP_METADATA, ""),
                transparent != null && transparent.perService() ? this::serviceProviderFor : null);
        addRoutes();
    }

    Map<String, Route> routes() {
        return routes;
    }

    ErrorPages errorPages() {
        return pages;
    }

    /** Returns why the hub would refuse each partner in its metadata that it cannot use, by entity ID. */
    Map<String, PqTrustException> unusablePartners() {
        Map<String, PqTrustException> unusable = new TreeMap<>();
        BiConsumer<String, Runnable> check = (entityId, step) -> {
            try {
                step.run();
            } catch (PqTrustException e) {
                unusable.putIfAbsent(entityId, OperatorHints.reword(e));
            }
        };
        for (Metadata source : sources) {
            source.entityIds(SamlRole.IDENTITY_PROVIDER)
                    .forEach(entityId -> check.accept(entityId, () -> checkIdp(entityId)));
            source.entityIds(SamlRole.SERVICE_PROVIDER)
                    .forEach(entityId -> check.accept(entityId, () -> checkSp(entityId)));
        }
        if (transparent != null) {
            String behind = transparent.identityProvider();
            check.accept(behind, () -> checkIdp(behind));
        }
        return unusable;
    }

    private void checkIdp(String entityId) {
        TrustedIdp partner = upstream.forService(null).partner(entityId);
        PolicyChecks.floor(
                "identity provider's signature",
                IdpDirectory.strongestSignatureOf(partner.signingKeys()),
                partner.signatureFloor());
    }

    private void checkSp(String entityId) {
        TrustedSp partner = idp.partner(entityId);
        PolicyChecks.floor(
                "service provider's signature",
                IdpDirectory.strongestSignatureOf(partner.signingKeys()),
                partner.signatureFloor());
        PolicyChecks.floor(
                "signature that the service provider checks",
                idp.protectionFor(entityId),
                config.logins().serviceProviders().get(entityId).admission().floor());
    }

    private void addRoutes() {
        SharedRecords records = new SharedRecords(store, store.clock(), config.url());
        Cookies cookies = Cookies.of(config.url());
        SamlFrontend saml = new SamlFrontend(config.logins(), idp, entityId(), sources);
        OidcFrontend oidc = new OidcFrontend(config, records, store.clock());
        HubContext hub = new HubContext(
                config,
                store,
                records,
                cookies,
                pages,
                new BrowserSessions(records, cookies, config.logins().sessionLifetime()),
                new IdpDirectory(sources, config.logins().identityProviders()),
                upstream,
                new Frontends(saml, oidc));
        LoginBroker broker = new LoginBroker(hub);
        boolean withOidc = !config.keys().tokens().isEmpty();
        add(broker.routes());
        add(withOidc ? oidc.routes(broker) : Map.of());
        Map<String, Route> forServices = new HashMap<>(saml.routes(broker));
        if (hasLogout()) {
            LogoutChain chain = new LogoutChain(hub, idp, oidc.clientLogout());
            LogoutEndpoints logout = new LogoutEndpoints(hub, idp, chain);
            add(logout.routes());
            add(withOidc ? oidc.logoutRoutes(hub.sessions(), chain) : Map.of());
            // Some identity providers, such as Keycloak, have one URL for logins and logouts.
            forServices.merge(
                    logoutPath(),
                    logout.forServices(),
                    (in, out) -> new Route(
                            Route.GET_OR_POST,
                            false,
                            exchange -> (exchange.saml().isLogout() ? out : in)
                                    .action()
                                    .apply(exchange)));
        }
        add(forServices);
        addMetadataRoutes();
    }

    private void addMetadataRoutes() {
        List<PrivateCredential> signing = config.keys().signing();
        Route forServices = new Route(Route.GET, true, new PublishedMetadata(idp::metadata, signing, store.clock()));
        Map<ServiceProvider, PublishedMetadata> published = new ConcurrentHashMap<>();
        add(Map.of(
                IDP_METADATA,
                forServices,
                SP_METADATA,
                new Route(
                        Route.GET,
                        true,
                        exchange -> published
                                .computeIfAbsent(
                                        upstream.forService(
                                                exchange.queryFields().get("service")),
                                        sp -> new PublishedMetadata(sp::metadata, signing, store.clock()))
                                .apply(exchange))));
        if (transparent != null
                && transparent.metadataPath() != null
                && !transparent.metadataPath().equals(IDP_METADATA)) {
            add(Map.of(transparent.metadataPath(), forServices));
        }
    }

    private void add(Map<String, Route> more) {
        more.forEach((path, route) -> {
            if (routes.put(path, route) != null || Set.of("/health", "/ready").contains(path)) {
                throw new PqTrustException(
                        Reason.INVALID_ARGUMENT,
                        "A URL under transparent has the path " + quote(path)
                                + ", which the hub uses for something else; choose another.");
            }
        });
    }

    /** Makes the service provider that speaks in a service's name. Its logout URL names the service, since a logout request does not. */
    private ServiceProvider serviceProviderFor(String service) {
        return serviceProvider(idp.partner(service).entityId(), "?service=" + URLEncoder.encode(service, UTF_8));
    }

    private ServiceProvider serviceProvider(String entityId, String logoutQuery) {
        ServiceProvider.Builder builder = withSharedSettings(
                        ServiceProvider.builder(), entityId, LogoutEndpoints.FOR_IDENTITY_PROVIDERS + logoutQuery)
                .consumerUrl(config.url() + LoginBroker.CONSUMER)
                .decryptWith(config.keys().encryption().toArray(PrivateCredential[]::new))
                .decryptWithUnlisted(config.keys().retiring().toArray(PrivateCredential[]::new));
        sources.forEach(source -> builder.trust(
                source,
                (id, partner) ->
                        config.logins().identityProviders().get(id).settings().accept(partner)));
        return builder.build();
    }

    private IdentityProvider identityProvider() {
        IdentityProvider.Builder builder = withSharedSettings(IdentityProvider.builder(), entityId(), logoutPath())
                .loginUrl(config.url() + (transparent == null ? SamlFrontend.LOGIN : transparent.loginPath()));
        sources.forEach(source -> builder.trust(
                source,
                (id, partner) ->
                        config.logins().serviceProviders().get(id).settings().accept(partner)));
        return builder.build();
    }

    private <B extends PartyBuilder<B>> B withSharedSettings(B builder, String entityId, String logoutPath) {
        builder.entityId(entityId)
                .signWith(config.keys().signing().toArray(PrivateCredential[]::new))
                .announce(config.keys().announced().toArray(PublicCredential[]::new))
                .describe(config.info())
                .store(store)
                .clock(store.clock());
        return hasLogout() ? builder.logoutUrl(config.url() + logoutPath) : builder;
    }

    /** Returns the entity ID under which services know the hub. */
    private String entityId() {
        return transparent == null ? config.url() + IDP_METADATA : transparent.entityId();
    }

    private String logoutPath() {
        return Objects.requireNonNullElse(
                transparent == null ? null : transparent.logoutPath(), LogoutEndpoints.FOR_SERVICES);
    }

    private boolean hasLogout() {
        return config.logins().sessionLifetime() != null;
    }
}
