package org.pqtrust.hub.internal.logout;

import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;
import org.pqtrust.core.PqTrustException;
import org.pqtrust.hub.internal.proxy.BrowserSessions;
import org.pqtrust.hub.internal.proxy.HubContext;
import org.pqtrust.hub.internal.web.Exchange;
import org.pqtrust.hub.internal.web.Problem;
import org.pqtrust.hub.internal.web.Reply;
import org.pqtrust.hub.internal.web.Route;
import org.pqtrust.saml.IdentityProvider;
import org.pqtrust.saml.Incoming;
import org.pqtrust.saml.SamlRole;
import org.pqtrust.saml.SamlSession;
import org.pqtrust.saml.SingleLogout;
import org.pqtrust.saml.VerifiedLogout;

/** The routes at which SAML partners and users ask for a logout. */
public record LogoutEndpoints(HubContext hub, IdentityProvider idp, LogoutChain chain) {
    public static final String FOR_SERVICES = "/idp/single-logout";
    public static final String FOR_IDENTITY_PROVIDERS = "/sp/single-logout";

    /** Returns the routes whose paths are fixed. */
    public Map<String, Route> routes() {
        return Map.of(
                FOR_IDENTITY_PROVIDERS,
                route(exchange -> onMessage(SamlRole.IDENTITY_PROVIDER, exchange)),
                "/logout",
                route(chain::onLogoutPage));
    }

    /** Returns the route for service providers, whose path a transparent hub takes over. */
    public Route forServices() {
        return route(exchange -> onMessage(SamlRole.SERVICE_PROVIDER, exchange));
    }

    /** Returns a route whose error page does not speak of a login, and warns that the user may still be logged in. */
    public static Route route(Function<Exchange, Reply> action) {
        return new Route(Route.GET_OR_POST, false, exchange -> {
            try {
                return action.apply(exchange);
            } catch (PqTrustException e) {
                throw exchange.explain(Problem.LOGOUT_LOST, e);
            }
        });
    }

    private Reply onMessage(SamlRole sender, Exchange exchange) {
        Incoming incoming = exchange.saml();
        if (!incoming.isRequest()) {
            return chain.onResponse(sender, incoming, exchange);
        }
        boolean fromIdp = sender == SamlRole.IDENTITY_PROVIDER;
        String registration = fromIdp ? exchange.queryFields().get("service") : null;
        SingleLogout party = fromIdp ? hub.upstream().forService(registration).logout() : idp.logout();
        VerifiedLogout request = party.verify(incoming);
        exchange.audit(fromIdp ? "idp" : "service", request.issuer());
        // A request ends a session only if it names one of that session's logins. For any other, the answer is that the
        // logout was partial.
        String session = Stream.concat(
                        hub.sessions().idIn(exchange).stream(),
                        hub.sessions().idOf(sender, request.issuer(), request.nameId()).stream())
                .filter(id -> hub.sessions().loginsOf(id).latestFirst().stream()
                        .anyMatch(login -> names(request, fromIdp, login)))
                .findFirst()
                .orElse("");
        return chain.start(
                new LogoutRun(
                        session,
                        fromIdp ? LogoutRun.Origin.IDENTITY_PROVIDER : LogoutRun.Origin.SERVICE_PROVIDER,
                        request.issuer(),
                        registration,
                        party.defer(request)),
                exchange);
    }

    private static boolean names(VerifiedLogout request, boolean fromIdp, BrowserSessions.Login login) {
        return (fromIdp || !LogoutChain.isClient(login))
                && request.covers(SamlSession.parse(fromIdp ? login.idpSession() : login.serviceSession()));
    }
}
