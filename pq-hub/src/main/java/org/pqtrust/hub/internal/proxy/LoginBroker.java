package org.pqtrust.hub.internal.proxy;

import static org.pqtrust.core.internal.shared.Texts.quote;

import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.pqtrust.core.PqTrustException;
import org.pqtrust.core.Protection;
import org.pqtrust.core.Reason;
import org.pqtrust.hub.internal.config.IdpRules;
import org.pqtrust.hub.internal.discovery.DiscoveryPage;
import org.pqtrust.hub.internal.discovery.IdpEntry;
import org.pqtrust.hub.internal.web.Exchange;
import org.pqtrust.hub.internal.web.Json;
import org.pqtrust.hub.internal.web.Problem;
import org.pqtrust.hub.internal.web.Reply;
import org.pqtrust.hub.internal.web.Route;
import org.pqtrust.saml.LoginFailure;
import org.pqtrust.saml.LoginOptions;
import org.pqtrust.saml.LoginRequest;
import org.pqtrust.saml.ServiceProvider;
import org.pqtrust.saml.VerifiedLogin;
import org.pqtrust.saml.internal.shared.SamlFields;

/**
 * Passes a service's login request to an identity provider, and takes the response. Until then the browser carries all state, sealed, so each step may run
 * on a different node, and an abandoned login leaves nothing in the store.
 */
public final class LoginBroker {
    public static final String CONSUMER = "/sp/consume-assertion";

    /** How long a user has for each step. */
    static final Duration LIFETIME = SamlFields.SUSPENSION;

    private static final String CHOOSE = "/choose";
    private static final String LOGIN = "/login";
    private static final String DISCOVERY_SEAL = "discovery";

    /** A RelayState that a hub has made, and that therefore names no service. */
    private static final Pattern TICKET = Pattern.compile("[\\w-]{43}|[\\w-]{75,76}");

    /** A login on the discovery page. Its seal outlasts it, so that the page of an expired one can lead back to the service. */
    private record Choosing(PendingProxyLogin login, long endMillis) {}

    private final HubContext hub;
    private final LoginCookies attempts;
    private final DiscoveryPage discovery;
    private final LoginDelivery delivery;

    public LoginBroker(HubContext hub) {
        this.hub = hub;
        this.attempts = new LoginCookies(hub.seals(), hub.cookies());
        this.discovery = new DiscoveryPage(hub.pages(), hub.cookies());
        this.delivery = new LoginDelivery(hub);
    }

    public Map<String, Route> routes() {
        Map<String, Route> routes = new HashMap<>(delivery.routes());
        routes.putAll(Map.of(
                CHOOSE,
                new Route(Route.GET, false, this::showDiscovery),
                LOGIN,
                new Route(Route.GET, false, this::onIdpChosen),
                CONSUMER,
                new Route(Route.POST, false, this::consumeResponse)));
        routes.replaceAll((path, route) -> new Route(route.methods(), false, exchange -> explained(route, exchange)));
        return routes;
    }

    /**
     * Starts a login. The user goes to the identity provider that the service names, or to the only one that fits, or else to the discovery page.
     *
     * @param named the entity ID of an identity provider; null if the service names none
     */
    public Reply begin(PendingProxyLogin pending, @Nullable String named, Exchange exchange) {
        hub.frontends().note(pending, exchange);
        if (named != null) {
            return sendToIdp(pending, named, false, exchange);
        }
        Set<String> listed = hub.frontends().of(pending).admission(pending).identityProviders();
        if (listed.size() == 1 && pending.demands().idps().isEmpty()) {
            return sendToIdp(pending, listed.iterator().next(), false, exchange);
        }
        List<IdpEntry> admitted = admitted(pending);
        if (admitted.isEmpty() && !pending.demands().idps().isEmpty()) {
            return delivery.refuse(
                    pending,
                    LoginFailure.NO_SUPPORTED_IDP,
                    new PqTrustException(
                            Reason.PARTNER_UNKNOWN,
                            "The request's IDPList names no identity provider that the service may use; correct it, or add one."),
                    exchange);
        }
        List<IdpEntry> usable = usable(pending, admitted);
        String hint = Objects.requireNonNullElse(pending.demands().hint(), "");
        // A lone identity provider is asked even if its answer will be refused, so that the service and the log learn
        // why.
        for (List<IdpEntry> candidates : List.of(admitted, usable, DiscoveryPage.withDomainOf(hint, usable))) {
            if (candidates.size() == 1) {
                return sendToIdp(pending, candidates.get(0).entityId(), false, exchange);
            }
        }
        if (pending.demands().passive()) {
            exchange.audit("reason", Reason.NO_PASSIVE.name());
            return hub.frontends().of(pending).refuse(pending, LoginFailure.NO_PASSIVE);
        }
        // Redirect to the discovery page, so that the back button does not send the service's request again.
        Choosing choosing = new Choosing(pending, hub.seals().clock().millis() + LIFETIME.toMillis());
        return Reply.redirect(hub.config().url() + CHOOSE + "?journey="
                + hub.seals().seal(DISCOVERY_SEAL, Json.write(choosing), Duration.ofDays(7)));
    }

    private List<IdpEntry> admitted(PendingProxyLogin pending) {
        List<String> wanted = pending.demands().idps();
        return hub.directory().admittedBy(hub.frontends().of(pending).admission(pending)).stream()
                .filter(entry -> wanted.isEmpty() || wanted.contains(entry.entityId()))
                .toList();
    }

    private List<IdpEntry> usable(PendingProxyLogin pending, List<IdpEntry> admitted) {
        Protection floor = hub.frontends().of(pending).admission(pending).floor();
        return admitted.stream().filter(entry -> entry.reaches(floor)).toList();
    }

    private Reply showDiscovery(Exchange exchange) {
        Map<String, String> fields = exchange.fields();
        String ticket = fields.getOrDefault("journey", "");
        PendingProxyLogin pending = choosing(ticket, exchange);
        ProtocolFrontend frontend = hub.frontends().of(pending);
        // An identity provider that hides from discovery is still shown where the operator or the service has named it.
        boolean named = !frontend.admission(pending).identityProviders().isEmpty()
                || !pending.demands().idps().isEmpty();
        List<IdpEntry> shown = usable(pending, admitted(pending)).stream()
                .filter(entry -> named || !entry.hidden())
                .toList();
        return discovery.show(
                ticket, frontend.describe(pending.service()), shown, fields.getOrDefault("q", ""), exchange);
    }

    private Reply onIdpChosen(Exchange exchange) {
        Map<String, String> fields = exchange.fields();
        String ticket = fields.getOrDefault("journey", "");
        PendingProxyLogin pending = choosing(ticket, exchange);
        exchange.offerDiscovery(CHOOSE + "?journey=" + ticket);
        return sendToIdp(pending, fields.getOrDefault("idp", ""), true, exchange);
    }

    private PendingProxyLogin choosing(String ticket, Exchange exchange) {
        Choosing choosing = Json.read(
                hub.seals().open(DISCOVERY_SEAL, ticket).orElseThrow(LoginBroker::unknownLogin), Choosing.class);
        hub.frontends().note(choosing.login(), exchange);
        if (hub.seals().clock().millis() >= choosing.endMillis()) {
            throw unknownLogin();
        }
        return choosing.login();
    }

    private Reply sendToIdp(PendingProxyLogin pending, String idp, boolean chosen, Exchange exchange) {
        ServiceProvider sp = hub.upstream().forService(pending.protocol(), pending.service());
        try {
            delivery.checkAdmitted(pending, idp);
            checkListed(pending, idp);
            sp.partner(idp);
        } catch (PqTrustException e) {
            throw exchange.explain(Problem.NOT_ALLOWED, e);
        }
        exchange.audit("idp", idp);
        IdpRules rules = hub.config().logins().identityProviders().get(idp);
        LoginCookies.RelayState relay = attempts.newRelayState(pending.service());
        LoginRequest request = sp.startLogin(idp, options(pending, rules).relayState(relay.text()));
        String hint = pending.demands().hint();
        Reply reply = hint == null || rules.loginHintParameter() == null
                ? Reply.samlMessage(request.message())
                : Reply.samlMessage(request.message(), rules.loginHintParameter(), hint);
        // The session's cookie is set now, so that two tabs which finish at once are in one session.
        return reply.withCookies(
                        attempts.keep(relay, new LoginCookies.Attempt(pending, idp, request.state(), chosen), exchange))
                .withCookies(
                        hub.sessions().areKept()
                                ? hub.sessions().begin(exchange).cookies()
                                : List.of());
    }

    private static void checkListed(PendingProxyLogin pending, String idp) {
        List<String> wanted = pending.demands().idps();
        if (!wanted.isEmpty() && !wanted.contains(idp)) {
            throw new PqTrustException(
                    Reason.PARTNER_UNKNOWN,
                    "The request's IDPList does not name " + quote(idp) + "; choose one that it names.");
        }
    }

    private LoginOptions options(PendingProxyLogin pending, IdpRules rules) {
        PendingProxyLogin.Demands demands = pending.demands();
        LoginOptions options = hub.frontends().of(pending).upstreamOptions(pending, LoginOptions.defaults());
        options = demands.force() ? options.forceAuthn() : options;
        options = demands.passive() ? options.passive() : options;
        options = demands.proxies() != null ? options.proxyCount(demands.proxies()) : options;
        options = rules.nameService() ? options.requesters(List.of(pending.service())) : options;
        List<String> classes = demands.contexts();
        return classes.isEmpty()
                ? options
                : options.requireContextClass(
                        classes.get(0), classes.subList(1, classes.size()).toArray(String[]::new));
    }

    private Reply consumeResponse(Exchange exchange) {
        Map<String, String> fields = exchange.fields();
        String text = fields.getOrDefault("RelayState", "");
        LoginCookies.RelayState relay = attempts.relayState(text).orElse(null);
        if (relay == null) {
            return consumeUnsolicited(text, fields, exchange);
        }
        LoginCookies.Attempt attempt;
        try {
            attempt = attempts.find(relay, exchange);
        } catch (PqTrustException e) {
            hub.frontends().leadBackTo(relay.serviceHash(), exchange);
            throw e;
        }
        PendingProxyLogin pending = attempt.login();
        hub.frontends().note(pending, exchange);
        exchange.audit("idp", attempt.idp());
        VerifiedLogin login;
        try {
            login = hub.upstream()
                    .forService(pending.protocol(), pending.service())
                    .finishLogin(fields, attempt.state());
        } catch (PqTrustException e) {
            return delivery.refuse(pending, failureFor(e, pending.demands()), e, exchange);
        }
        // Consume the pending login, so that the service gets one answer even if the back button started several
        // attempts.
        hub.records().useOnce(pending.id(), PendingProxyLogin.class, LIFETIME.multipliedBy(2));
        return delivery.deliver(pending, login, exchange)
                .withCookies(attempts.markDone(relay, exchange))
                .withCookies(attempt.chosen() ? List.of(discovery.remember(attempt.idp(), exchange)) : List.of());
    }

    /** Returns what the service is told of the identity provider's refusal. Any other failure is thrown, since the response may be anyone's. */
    private static LoginFailure failureFor(PqTrustException e, PendingProxyLogin.Demands demands) {
        return switch (e.reason()) {
            case NO_PASSIVE -> LoginFailure.NO_PASSIVE;
            case STATUS_NOT_SUCCESS -> LoginFailure.AUTHN_FAILED;
            // A login that demanded nothing can still lack the identity provider's subjectAttribute.
            case DEMAND_NOT_MET ->
                demands.contexts().isEmpty() && !demands.force()
                        ? LoginFailure.REQUEST_DENIED
                        : LoginFailure.NO_AUTHN_CONTEXT;
            default -> throw e;
        };
    }

    /** Handles a login that the identity provider started. The RelayState then holds the entity ID of the service. */
    private Reply consumeUnsolicited(String service, Map<String, String> fields, Exchange exchange) {
        if (service.isEmpty() || TICKET.matcher(service).matches()) {
            throw unknownLogin();
        }
        PendingProxyLogin pending = PendingProxyLogin.of(
                PendingProxyLogin.Protocol.UNSOLICITED_SAML, service, "", PendingProxyLogin.Demands.NONE);
        // This call throws unless the service is a partner that accepts unsolicited logins.
        hub.frontends().of(pending).admission(pending);
        exchange.audit("service", service);
        VerifiedLogin login = hub.upstream().forService(service).finishUnsolicitedLogin(fields);
        hub.frontends().note(pending, exchange);
        exchange.audit("idp", login.issuer());
        return delivery.deliver(pending, login, exchange);
    }

    /** Runs a step, and explains the two refusals that an honest user meets by being slow or by going back. */
    private static Reply explained(Route route, Exchange exchange) {
        try {
            return route.action().apply(exchange);
        } catch (PqTrustException e) {
            if (exchange.problem() == Problem.FAILED
                    && (e.reason() == Reason.LOGIN_UNKNOWN || e.reason() == Reason.REPLAYED)) {
                throw exchange.explain(e.reason() == Reason.REPLAYED ? Problem.USED : Problem.EXPIRED, e);
            }
            throw e;
        }
    }

    static PqTrustException unknownLogin() {
        return new PqTrustException(
                Reason.LOGIN_UNKNOWN,
                "No such login is under way; it timed out, or began in another browser, so start again.");
    }
}
