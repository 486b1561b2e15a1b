package org.pqtrust.hub.internal.proxy;

import static org.pqtrust.core.internal.shared.Texts.quote;

import com.google.gson.annotations.SerializedName;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.pqtrust.core.PqTrustException;
import org.pqtrust.core.Reason;
import org.pqtrust.core.internal.shared.PolicyChecks;
import org.pqtrust.core.internal.shared.Providers;
import org.pqtrust.hub.internal.config.HubConfig;
import org.pqtrust.hub.internal.web.Exchange;
import org.pqtrust.hub.internal.web.Reply;
import org.pqtrust.hub.internal.web.Route;
import org.pqtrust.saml.LoginFailure;
import org.pqtrust.saml.LoginOptions;
import org.pqtrust.saml.LoginRequest;
import org.pqtrust.saml.Metadata;
import org.pqtrust.saml.ServiceProvider;
import org.pqtrust.saml.VerifiedLogin;
import org.pqtrust.saml.internal.shared.SamlFields;

/**
 * Passes a service's login request to an identity provider, and the answer back to the service. All state between the
 * steps is in the shared store, so each step may run on a different node.
 */
public final class LoginBroker {
    public static final String CONSUMER = "/sp/consume-assertion";
    private static final String CHOOSE = "/choose";
    private static final String LOGIN = "/login";
    private static final Duration LIFETIME = SamlFields.SUSPENSION;

    private static final Pattern RANDOM_ID = Pattern.compile("[\\w-]{43}");

    /**
     * One request that the hub has sent to an identity provider. The back button can cause several for one pending
     * login.
     *
     * @param state the value that {@link ServiceProvider#finishLogin} needs
     * @param cookieDigest the digest of the cookie of the browser that carried the request
     */
    @StoredAs("attempt")
    record IdpAttempt(
            @SerializedName("journeyId") String loginId,
            @SerializedName("journey") PendingProxyLogin pending,
            String idp,
            String state,
            @SerializedName("browser") String cookieDigest) {}

    private final HubConfig config;
    private final ServiceProvider upstream;
    private final SharedRecords records;
    private final Discovery discovery;
    private final Function<PendingProxyLogin.Protocol, ProtocolFrontend> frontends;
    private final String cookieName;

    public LoginBroker(
            HubConfig config,
            ServiceProvider upstream,
            List<Metadata> metadata,
            SharedRecords records,
            Function<PendingProxyLogin.Protocol, ProtocolFrontend> frontends) {
        this.config = config;
        this.upstream = upstream;
        this.records = records;
        this.discovery = new Discovery(metadata, config.logins().identityProviders());
        this.frontends = frontends;
        this.cookieName = (config.url().startsWith("https:") ? "__Host-" : "") + "pqtrust-hub";
    }

    public Map<String, Route> routes() {
        return Map.of(
                CHOOSE, new Route(Route.GET, false, this::showDiscovery),
                LOGIN, new Route(Route.GET, false, this::onIdpChosen),
                CONSUMER, new Route(Route.POST, false, this::consumeResponse));
    }

    /**
     * Starts a login. The user goes to the hinted identity provider, or to the only one that the service accepts, or
     * else to the discovery page.
     */
    public Reply begin(PendingProxyLogin pending, @Nullable String hint, Exchange exchange) {
        exchange.audit("service", pending.service());
        String id = Providers.randomToken();
        if (hint != null) {
            return sendToIdp(id, pending, hint, exchange);
        }
        List<Discovery.Choice> choices = discovery.choices(frontend(pending).admission(pending));
        if (choices.size() == 1) {
            return sendToIdp(id, pending, choices.get(0).entityId(), exchange);
        }
        if (pending.passive()) {
            exchange.audit("reason", Reason.NO_PASSIVE.name());
            return frontend(pending).refuse(pending, LoginFailure.NO_PASSIVE);
        }
        records.put(id, pending, LIFETIME);
        // Redirect to the discovery page, so that the back button does not send the service's request again.
        return Reply.redirect(config.url() + CHOOSE + "?journey=" + id);
    }

    private Reply showDiscovery(Exchange exchange) {
        Map<String, String> fields = exchange.fields();
        String id = fields.getOrDefault("journey", "");
        PendingProxyLogin pending = findLogin(id, exchange);
        return discovery.page(
                id, discovery.choices(frontend(pending).admission(pending)), fields.getOrDefault("q", ""));
    }

    private Reply onIdpChosen(Exchange exchange) {
        Map<String, String> fields = exchange.fields();
        String id = fields.getOrDefault("journey", "");
        return sendToIdp(id, findLogin(id, exchange), fields.getOrDefault("idp", ""), exchange);
    }

    private PendingProxyLogin findLogin(String id, Exchange exchange) {
        PendingProxyLogin pending = records.get(id, PendingProxyLogin.class).orElseThrow(LoginBroker::unknownLogin);
        exchange.audit("service", pending.service());
        return pending;
    }

    private Reply sendToIdp(String loginId, PendingProxyLogin pending, String idp, Exchange exchange) {
        checkAdmitted(pending, idp);
        String attemptId = Providers.randomToken();
        LoginOptions options = LoginOptions.defaults().relayState(attemptId);
        options = pending.forceAuthn() ? options.forceAuthn() : options;
        options = pending.passive() ? options.passive() : options;
        options = pending.proxiesLeft() != null ? options.proxyCount(pending.proxiesLeft()) : options;
        List<String> classes = pending.contextClasses();
        if (!classes.isEmpty()) {
            options = options.requireContextClass(
                    classes.get(0), classes.subList(1, classes.size()).toArray(String[]::new));
        }
        LoginRequest request = upstream.startLogin(idp, options);
        exchange.audit("idp", idp);
        // Reuse the browser's cookie, so that logins in several tabs do not displace each other. The cookie is
        // SameSite=None because the identity provider posts its response from another site.
        String sentCookie = exchange.cookie(cookieName);
        String browser =
                sentCookie != null && RANDOM_ID.matcher(sentCookie).matches() ? sentCookie : Providers.randomToken();
        records.put(
                attemptId,
                new IdpAttempt(loginId, pending, idp, request.state(), SharedRecords.digest(browser)),
                LIFETIME);
        return Reply.samlMessage(request.message())
                .with(
                        "Set-Cookie",
                        cookieName + "=" + browser + "; Path=/; Max-Age=" + LIFETIME.toSeconds()
                                + "; Secure; HttpOnly; SameSite=None");
    }

    private Reply consumeResponse(Exchange exchange) {
        Map<String, String> fields = exchange.fields();
        String relayState = fields.getOrDefault("RelayState", "");
        IdpAttempt attempt = records.get(relayState, IdpAttempt.class).orElse(null);
        if (attempt == null) {
            return consumeUnsolicited(relayState, fields, exchange);
        }
        PendingProxyLogin pending = attempt.pending();
        exchange.audit("service", pending.service());
        exchange.audit("idp", attempt.idp());
        if (!attempt.cookieDigest()
                .equals(SharedRecords.digest(Objects.requireNonNullElse(exchange.cookie(cookieName), "")))) {
            throw unknownLogin();
        }
        VerifiedLogin login;
        try {
            login = upstream.finishLogin(fields, attempt.state());
        } catch (PqTrustException e) {
            LoginFailure failure = switch (e.reason()) {
                case NO_PASSIVE -> LoginFailure.NO_PASSIVE;
                case STATUS_NOT_SUCCESS -> LoginFailure.AUTHN_FAILED;
                // A login that demanded nothing can still lack the identity provider's subjectAttribute.
                case DEMAND_NOT_MET ->
                    pending.contextClasses().isEmpty() && !pending.forceAuthn()
                            ? LoginFailure.REQUEST_DENIED
                            : LoginFailure.NO_AUTHN_CONTEXT;
                default -> throw e;
            };
            return refuse(pending, failure, e, exchange);
        }
        // Consume the pending login, so that the service gets one answer even if the back button started several
        // attempts.
        records.useOnce(attempt.loginId(), PendingProxyLogin.class, LIFETIME.multipliedBy(2));
        return answerService(pending, login, exchange);
    }

    /** Handles a login that the identity provider started. The RelayState then holds the entity ID of the service. */
    private Reply consumeUnsolicited(String service, Map<String, String> fields, Exchange exchange) {
        if (service.isEmpty() || RANDOM_ID.matcher(service).matches()) {
            throw unknownLogin();
        }
        PendingProxyLogin pending =
                PendingProxyLogin.of(PendingProxyLogin.Protocol.UNSOLICITED_SAML, service, "", false, false);
        // This call throws unless the service is a partner that accepts unsolicited logins.
        frontend(pending).admission(pending);
        exchange.audit("service", service);
        VerifiedLogin login = upstream.finishUnsolicitedLogin(fields);
        exchange.audit("idp", login.issuer());
        return answerService(pending, login, exchange);
    }

    private Reply answerService(PendingProxyLogin pending, VerifiedLogin login, Exchange exchange) {
        ProtocolFrontend frontend = frontend(pending);
        PathProtection fromIdp = PathProtection.of(login);
        PathProtection path = fromIdp.withLeg(frontend.answerProtection(pending));
        exchange.audit("assertion", login.assertionId());
        exchange.audit("idpProtection", fromIdp.protection().label());
        exchange.audit("idpEncryption", fromIdp.encryptionLabel());
        AuthenticatedUser user;
        try {
            checkAdmitted(pending, login.issuer());
            PolicyChecks.floor(
                    "weakest leg of the login",
                    path.protection(),
                    frontend.admission(pending).floor());
            user = new AuthenticatedUser(
                    login,
                    config.logins().identityProviders().get(login.issuer()).subjectAttribute(),
                    config.keys().pairwise());
        } catch (PqTrustException e) {
            return refuse(pending, LoginFailure.REQUEST_DENIED, e, exchange);
        }
        Reply reply = frontend.grant(pending, user, path, exchange);
        exchange.audit("protection", path.protection().label());
        return reply;
    }

    private Reply refuse(PendingProxyLogin pending, LoginFailure failure, PqTrustException cause, Exchange exchange) {
        if (pending.protocol() == PendingProxyLogin.Protocol.UNSOLICITED_SAML) {
            throw cause;
        }
        exchange.auditRefusal(cause);
        return frontend(pending).refuse(pending, failure);
    }

    private void checkAdmitted(PendingProxyLogin pending, String idp) {
        if (!frontend(pending).admission(pending).admits(idp)) {
            throw new PqTrustException(
                    Reason.PARTNER_UNKNOWN,
                    "The service takes no logins from " + quote(idp) + "; add that to its identityProviders.");
        }
    }

    private ProtocolFrontend frontend(PendingProxyLogin pending) {
        return frontends.apply(pending.protocol());
    }

    private static PqTrustException unknownLogin() {
        return new PqTrustException(
                Reason.LOGIN_UNKNOWN,
                "No such login is under way; it timed out, or began in another browser, so start again.");
    }
}
