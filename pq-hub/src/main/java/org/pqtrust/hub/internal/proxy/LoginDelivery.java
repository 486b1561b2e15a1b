package org.pqtrust.hub.internal.proxy;

import static org.pqtrust.core.internal.shared.Texts.quote;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.pqtrust.core.PqTrustException;
import org.pqtrust.core.Reason;
import org.pqtrust.core.internal.shared.PolicyChecks;
import org.pqtrust.core.internal.shared.Providers;
import org.pqtrust.hub.internal.web.Exchange;
import org.pqtrust.hub.internal.web.Problem;
import org.pqtrust.hub.internal.web.Reply;
import org.pqtrust.hub.internal.web.Route;
import org.pqtrust.saml.LoginFailure;
import org.pqtrust.saml.TrustedIdp;
import org.pqtrust.saml.VerifiedLogin;

/** The last steps of a login: the service's rules, the user's consent, and the one answer to the service. */
final class LoginDelivery {
    private static final String CONSENT = "/consent";

    /** A login that waits for its user's consent. Only an authenticated user can cause this record. Once it is answered, it no longer holds the user. */
    @StoredAs("consent")
    record Waiting(
            String session,
            PendingProxyLogin login,
            @Nullable AuthenticatedUser user,
            String idpProtection,
            long sinceMillis) {}

    private final HubContext hub;
    private final ConsentPage consent;

    LoginDelivery(HubContext hub) {
        this.hub = hub;
        this.consent =
                new ConsentPage(hub.pages(), hub.cookies(), hub.config().keys().pairwise());
    }

    Map<String, Route> routes() {
        return Map.of(CONSENT, new Route(Route.GET_OR_POST, false, this::onConsent));
    }

    /** Holds a verified login to the service's rules, and then answers the service or asks the user first. */
    Reply deliver(PendingProxyLogin pending, VerifiedLogin login, Exchange exchange) {
        ProtocolFrontend frontend = hub.frontends().of(pending);
        PathProtection fromIdp = PathProtection.of(login);
        exchange.audit("assertion", login.assertionId());
        exchange.audit("idpProtection", fromIdp.protection().label());
        exchange.audit("idpEncryption", fromIdp.encryptionLabel());
        AuthenticatedUser user;
        try {
            PathProtection path = admittedPath(pending, login.issuer(), fromIdp);
            TrustedIdp idp = hub.upstream()
                    .forService(pending.protocol(), pending.service())
                    .partner(login.issuer());
            UpstreamUser described = new UpstreamUser(
                    login,
                    idp,
                    hub.config().logins().identityProviders().get(login.issuer()),
                    hub.config().keys().pairwise());
            user = AuthenticatedUser.of(login, frontend.disclose(pending, described), path);
        } catch (PqTrustException e) {
            return refuse(pending, LoginFailure.REQUEST_DENIED, e, exchange);
        }
        BrowserSessions.Current session = hub.sessions().begin(exchange);
        if (!frontend.asksConsent(pending.service()) || consent.isRemembered(pending, user, exchange)) {
            return grant(session.id(), pending, user, exchange)
                    .withCookies(hub.sessions().areKept() ? session.cookies() : List.of());
        }
        if (pending.demands().passive()) {
            exchange.audit("reason", Reason.NO_PASSIVE.name());
            return frontend.refuseWithoutConsent(pending);
        }
        String id = Providers.randomToken();
        hub.records()
                .put(
                        id,
                        new Waiting(
                                session.id(),
                                pending,
                                user,
                                fromIdp.protection().label(),
                                hub.seals().clock().millis()),
                        LoginBroker.LIFETIME);
        // Redirect to the page, so that reloading it does not post the identity provider's response again.
        return Reply.redirect(hub.config().url() + CONSENT + "?id=" + id).withCookies(session.cookies());
    }

    /** Sends a refusal to the service. One that has not asked for a login cannot be told, so the user gets a page. */
    Reply refuse(PendingProxyLogin pending, LoginFailure failure, PqTrustException cause, Exchange exchange) {
        if (pending.protocol() == PendingProxyLogin.Protocol.UNSOLICITED_SAML) {
            throw exchange.explain(
                    cause.reason() == Reason.STATUS_NOT_SUCCESS ? Problem.CANCELLED : Problem.NOT_ALLOWED, cause);
        }
        exchange.auditRefusal(cause);
        return hub.frontends().of(pending).refuse(pending, failure);
    }

    void checkAdmitted(PendingProxyLogin pending, String idp) {
        if (!hub.frontends().of(pending).admission(pending).admits(idp)) {
            throw new PqTrustException(
                    Reason.PARTNER_UNKNOWN,
                    "The service takes no logins from " + quote(idp) + "; add that to its identityProviders.");
        }
    }

    private PathProtection admittedPath(PendingProxyLogin pending, String idp, PathProtection fromIdp) {
        ProtocolFrontend frontend = hub.frontends().of(pending);
        PathProtection path = fromIdp.withLeg(frontend.answerProtection(pending));
        checkAdmitted(pending, idp);
        PolicyChecks.floor(
                "weakest leg of the login",
                path.protection(),
                frontend.admission(pending).floor());
        return path;
    }

    private Reply onConsent(Exchange exchange) {
        Map<String, String> fields = exchange.fields();
        String id = fields.getOrDefault("id", "");
        Waiting waiting = hub.records()
                .get(id, Waiting.class)
                .orElseThrow(() -> exchange.explain(Problem.EXPIRED, LoginBroker.unknownLogin()));
        PendingProxyLogin pending = waiting.login();
        hub.frontends().note(pending, exchange);
        if (!hub.sessions().isOf(waiting.session(), exchange)) {
            throw exchange.explain(Problem.COOKIE_LOST, LoginBroker.unknownLogin());
        }
        if (hub.sessions().hasLoggedOutSince(waiting.session(), waiting.sinceMillis())) {
            throw exchange.explain(
                    Problem.CANCELLED,
                    new PqTrustException(Reason.LOGGED_OUT, "The user has logged out since; start a new login."));
        }
        AuthenticatedUser user = waiting.user();
        if (user == null || (exchange.isPost() && !hub.records().isFirstUse(id, Waiting.class, LoginBroker.LIFETIME))) {
            throw new PqTrustException(Reason.REPLAYED, "The consent page was answered before; start a new login.");
        }
        exchange.audit("idp", user.idp());
        if (!exchange.isPost()) {
            ProtocolFrontend frontend = hub.frontends().of(pending);
            String idpName = frontend.namesIdentityProvider(pending.service())
                    ? hub.directory().nameOf(user.idp(), exchange.locales())
                    : "";
            return consent.show(id, frontend.describe(pending.service()), user.disclosure(), idpName, exchange);
        }
        hub.records()
                .put(
                        id,
                        new Waiting(waiting.session(), pending, null, "", waiting.sinceMillis()),
                        LoginBroker.LIFETIME);
        return onAnswer(waiting, user, fields, exchange);
    }

    private Reply onAnswer(Waiting waiting, AuthenticatedUser user, Map<String, String> fields, Exchange exchange) {
        PendingProxyLogin pending = waiting.login();
        if (!"accept".equals(fields.get("answer"))) {
            exchange.audit("consent", "declined");
            return refuse(
                    pending,
                    LoginFailure.REQUEST_DENIED,
                    new PqTrustException(Reason.STATUS_NOT_SUCCESS, "The user declined."),
                    exchange);
        }
        exchange.audit("consent", "given");
        exchange.audit("idpProtection", waiting.idpProtection());
        AuthenticatedUser admitted;
        try {
            // A reload may have changed the service's rules while the user read the page.
            admitted = user.along(admittedPath(pending, user.idp(), user.path()));
        } catch (PqTrustException e) {
            return refuse(pending, LoginFailure.REQUEST_DENIED, e, exchange);
        }
        return grant(waiting.session(), pending, admitted, exchange)
                .withCookies(
                        fields.containsKey("remember")
                                ? List.of(consent.remember(pending, user, exchange))
                                : List.of());
    }

    private Reply grant(String session, PendingProxyLogin pending, AuthenticatedUser user, Exchange exchange) {
        String period = hub.sessions().periodOf(session);
        ProtocolFrontend.Answer answer = hub.frontends().of(pending).grant(pending, user, period, exchange);
        if (answer.session() != null) {
            if (hub.sessions().areKept()) {
                hub.sessions().add(session, period, pending, answer.session(), user);
            }
            exchange.audit("released", user.disclosure().attributeNames());
            exchange.audit("protection", user.path().protection().label());
        }
        return answer.reply();
    }
}
