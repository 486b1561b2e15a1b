package org.pqtrust.hub.internal.oidc;

import static org.pqtrust.core.internal.shared.Texts.quote;

import com.nimbusds.jwt.JWTClaimsSet;
import com.nimbusds.jwt.JWTParser;
import com.nimbusds.oauth2.sdk.AuthorizationCode;
import com.nimbusds.oauth2.sdk.ErrorObject;
import com.nimbusds.oauth2.sdk.OAuth2Error;
import com.nimbusds.oauth2.sdk.ParseException;
import com.nimbusds.oauth2.sdk.ResponseMode;
import com.nimbusds.oauth2.sdk.id.Issuer;
import com.nimbusds.oauth2.sdk.id.State;
import com.nimbusds.openid.connect.sdk.AuthenticationErrorResponse;
import com.nimbusds.openid.connect.sdk.AuthenticationRequest;
import com.nimbusds.openid.connect.sdk.AuthenticationSuccessResponse;
import com.nimbusds.openid.connect.sdk.OIDCError;
import com.nimbusds.openid.connect.sdk.Prompt;
import java.net.URI;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.pqtrust.core.PqTrustException;
import org.pqtrust.core.Protection;
import org.pqtrust.core.Reason;
import org.pqtrust.core.internal.shared.Providers;
import org.pqtrust.hub.internal.config.AdmissionRules;
import org.pqtrust.hub.internal.config.Client;
import org.pqtrust.hub.internal.config.HubConfig;
import org.pqtrust.hub.internal.logout.ClientLogout;
import org.pqtrust.hub.internal.logout.LogoutChain;
import org.pqtrust.hub.internal.logout.LogoutEndpoints;
import org.pqtrust.hub.internal.proxy.AuthenticatedUser;
import org.pqtrust.hub.internal.proxy.BrowserSessions;
import org.pqtrust.hub.internal.proxy.Disclosure;
import org.pqtrust.hub.internal.proxy.LoginBroker;
import org.pqtrust.hub.internal.proxy.PendingProxyLogin;
import org.pqtrust.hub.internal.proxy.ProtocolFrontend;
import org.pqtrust.hub.internal.proxy.SharedRecords;
import org.pqtrust.hub.internal.proxy.UpstreamUser;
import org.pqtrust.hub.internal.web.Exchange;
import org.pqtrust.hub.internal.web.Json;
import org.pqtrust.hub.internal.web.Reply;
import org.pqtrust.hub.internal.web.Route;
import org.pqtrust.hub.internal.web.ServiceDescription;
import org.pqtrust.saml.EntityInfo;
import org.pqtrust.saml.LoginFailure;
import org.pqtrust.saml.SamlAttribute;

/**
 * The hub as an OpenID provider. This class is the authorization endpoint, which supports only the code flow.
 */
public final class OidcFrontend implements ProtocolFrontend {
    static final String AUTHORIZE = "/oidc/authorize";
    static final Duration CODE_LIFETIME = Duration.ofMinutes(1);

    private static final Pattern STATE_OR_NONCE = Pattern.compile("[ -~]{0,1024}");
    private static final int LONGEST_SUBJECT = 255;
    private static final Pattern CHALLENGE = Pattern.compile("[\\w-]{43}");

    /**
     * The parameters that are passed to Nimbus. Nimbus refuses a fault in any parameter that it knows, whereas OpenID
     * Connect Core, section 15.1, requires that unsupported ones cause no error.
     */
    private static final Set<String> PARSED_PARAMETERS =
            Set.of("response_type", "client_id", "redirect_uri", "scope", "prompt", "max_age");

    private final HubConfig config;
    private final SharedRecords records;
    private final Clock clock;
    private final JoseKeys keys;

    public OidcFrontend(HubConfig config, SharedRecords records, Clock clock) {
        this.config = config;
        this.records = records;
        this.clock = clock;
        this.keys = new JoseKeys(config.keys().tokens());
    }

    public Map<String, Route> routes(LoginBroker broker) {
        Map<String, Route> routes = new HashMap<>(
                ProviderDescription.routes(config.url(), keys, config.logins().sessionLifetime() != null));
        routes.putAll(new TokenEndpoints(config, records, new Tokens(config, records, keys, clock)).routes());
        routes.put(AUTHORIZE, new Route(Route.GET_OR_POST, false, exchange -> authorize(broker, exchange)));
        return routes;
    }

    /** Returns what ends the sessions of clients. */
    public ClientLogout clientLogout() {
        return new BackChannelLogout(config, records, keys, clock);
    }

    public Map<String, Route> logoutRoutes(BrowserSessions sessions, LogoutChain chain) {
        return Map.of(
                EndSessionEndpoint.PATH,
                LogoutEndpoints.route(new EndSessionEndpoint(config, records, keys, sessions, chain)::handle));
    }

    private Reply authorize(LoginBroker broker, Exchange exchange) {
        // RFC 6749, section 3.1: a parameter without a value counts as absent.
        Map<String, String> fields = new HashMap<>(exchange.fields());
        fields.values().removeIf(String::isEmpty);
        for (String name : List.of("state", "nonce", "acr_values")) {
            if (!STATE_OR_NONCE.matcher(fields.getOrDefault(name, "")).matches()) {
                throw new PqTrustException(
                        Reason.LIMIT_EXCEEDED,
                        "The " + name + " is not at most 1024 printable ASCII characters; send such a one.");
            }
        }
        String clientId = fields.getOrDefault("client_id", "");
        Grant.Request request = new Grant.Request(
                fields.getOrDefault("redirect_uri", ""),
                fields.get("state"),
                fields.get("nonce"),
                fields.getOrDefault("code_challenge", ""),
                hintedSubject(fields.get("id_token_hint")),
                0);
        // Check the client and its redirect URI first: an error must never be redirected to an unregistered URI.
        Client client = registeredClient(clientId, request);
        exchange.audit("service", clientId);
        boolean passive = false;
        try {
            AuthenticationRequest parsed = parse(fields, client);
            Prompt prompt = Objects.requireNonNullElseGet(parsed.getPrompt(), Prompt::new);
            if (prompt.contains(Prompt.Type.CONSENT) && !client.presentation().consent()) {
                throw new OauthError(
                        OIDCError.CONSENT_REQUIRED,
                        Reason.MESSAGE_UNSUPPORTED,
                        "The consent page is off for this client; leave consent out of prompt.");
            }
            passive = prompt.contains(Prompt.Type.NONE);
            boolean hasMaxAge = parsed.getMaxAge() >= 0;
            // SAML can demand a new authentication, but has nothing like max_age. So max_age forces a new one, unless
            // the request is passive; then the age is checked when the user returns.
            boolean forceAuthn = prompt.contains(Prompt.Type.LOGIN)
                    || prompt.contains(Prompt.Type.SELECT_ACCOUNT)
                    || (hasMaxAge && !passive);
            long earliestAuthTime = hasMaxAge && passive ? clock.instant().getEpochSecond() - parsed.getMaxAge() : 0;
            String frontendState = Json.write(new Grant.Request(
                    request.redirectUri(),
                    request.state(),
                    request.nonce(),
                    request.challenge(),
                    request.subject(),
                    earliestAuthTime));
            PendingProxyLogin.Demands demands = new PendingProxyLogin.Demands(
                    forceAuthn,
                    passive,
                    prompt.contains(Prompt.Type.CONSENT),
                    contextClasses(fields),
                    null,
                    List.of(),
                    Optional.ofNullable(fields.get("login_hint"))
                            .filter(hint -> hint.length() <= LONGEST_SUBJECT)
                            .orElse(null));
            return broker.begin(
                    PendingProxyLogin.of(PendingProxyLogin.Protocol.OIDC, clientId, frontendState, demands),
                    fields.get("idp_hint"),
                    exchange);
        } catch (OauthError e) {
            return failure(request, e.auditIn(exchange));
        } catch (PqTrustException e) {
            // OpenID Connect Core, section 3.1.2.1: a passive request is never answered with a page.
            if (!passive) {
                throw e;
            }
            exchange.auditRefusal(e);
            return failure(request, OIDCError.LOGIN_REQUIRED);
        }
    }

    /** Returns the {@code acr_values} that SAML can ask for, which are those that are URIs. */
    private static List<String> contextClasses(Map<String, String> fields) {
        return Stream.of(fields.getOrDefault("acr_values", "").split(" ", -1))
                .filter(value -> value.contains(":"))
                .distinct()
                .toList();
    }

    private static AuthenticationRequest parse(Map<String, String> fields, Client client) {
        if (fields.containsKey("request") || fields.containsKey("request_uri")) {
            throw new OauthError(
                    fields.containsKey("request")
                            ? OAuth2Error.REQUEST_NOT_SUPPORTED
                            : OAuth2Error.REQUEST_URI_NOT_SUPPORTED,
                    Reason.MESSAGE_UNSUPPORTED,
                    "Request objects are not supported; send plain parameters.");
        }
        if (!"code".equals(fields.get("response_type"))
                || !fields.getOrDefault("response_mode", "query").equals("query")) {
            throw new OauthError(
                    OAuth2Error.UNSUPPORTED_RESPONSE_TYPE,
                    Reason.MESSAGE_UNSUPPORTED,
                    "Only a code in the query is supported; send response_type=code.");
        }
        boolean usesPkce = client.requirePkce()
                || fields.containsKey("code_challenge")
                || fields.containsKey("code_challenge_method");
        if (usesPkce
                && !("S256".equals(fields.get("code_challenge_method"))
                        && CHALLENGE
                                .matcher(fields.getOrDefault("code_challenge", ""))
                                .matches())) {
            throw new OauthError(
                    OAuth2Error.INVALID_REQUEST,
                    Reason.MESSAGE_MALFORMED,
                    "PKCE is required; send a code_challenge with the method S256.");
        }
        try {
            Map<String, List<String>> parameters = new HashMap<>();
            fields.forEach((name, value) -> parameters.put(name, List.of(value)));
            parameters.keySet().retainAll(PARSED_PARAMETERS);
            return AuthenticationRequest.parse(parameters);
        } catch (ParseException | IllegalArgumentException | IllegalStateException e) {
            throw new OauthError(
                    OAuth2Error.INVALID_REQUEST,
                    Reason.MESSAGE_MALFORMED,
                    "This is not a valid OpenID Connect request; check that the scope has openid, and check prompt and max_age.");
        }
    }

    @Override
    public AdmissionRules admission(PendingProxyLogin pending) {
        return registeredClient(pending.service(), requestOf(pending)).admission();
    }

    @Override
    public Protection answerProtection(PendingProxyLogin pending) {
        return registeredClient(pending.service(), requestOf(pending))
                .key()
                .algorithm()
                .protection();
    }

    @Override
    public Stream<String> services() {
        return config.logins().clients().keySet().stream();
    }

    @Override
    public ServiceDescription describe(String service) {
        Client client = client(service);
        return ServiceDescription.of(
                service,
                client.presentation(),
                EntityInfo.empty(),
                client.redirectUris().stream().sorted().findFirst().orElse(""));
    }

    @Override
    public boolean asksConsent(String service) {
        return client(service).presentation().consent();
    }

    @Override
    public Disclosure disclose(PendingProxyLogin pending, UpstreamUser user) {
        List<SamlAttribute> attributes = user.attributes();
        List<SamlAttribute> claims = new ArrayList<>();
        client(pending.service())
                .claims()
                .forEach((claim, name) -> attributes.stream()
                        .filter(attribute -> attribute.name().equals(name)
                                && !attribute.values().isEmpty())
                        .forEach(attribute -> claims.add(SamlAttribute.of(claim).withValues(attribute.values()))));
        return Disclosure.pairwise(user.pairwiseId("oidc", pending.service()), claims);
    }

    @Override
    public Answer grant(PendingProxyLogin pending, AuthenticatedUser user, String period, Exchange exchange) {
        Grant.Request request = requestOf(pending);
        Client client = registeredClient(pending.service(), request);
        String subject;
        try {
            subject = admittedSubject(request, pending.demands().contexts(), user);
        } catch (OauthError e) {
            return new Answer(failure(request, e.auditIn(exchange)), null);
        }
        Map<String, Object> claims = new LinkedHashMap<>();
        user.disclosure().attributes().forEach(claim -> claims.put(claim.name(), claim.texts()));
        Duration lifetime = config.limits().refreshToken();
        Instant latest = clock.instant().plus(lifetime);
        Instant end = user.sessionEnd().filter(latest::isAfter).orElse(latest);
        String grantId = Providers.randomToken();
        records.put(
                grantId,
                new Grant(
                        client.id(),
                        user.idp(),
                        subject,
                        claims,
                        user.path(),
                        user.contextClass(),
                        user.authnInstant().getEpochSecond(),
                        end.getEpochSecond()),
                lifetime);
        if (config.logins().sessionLifetime() != null) {
            records.put(Grant.sessionId(grantId), new Grant.Session(grantId), lifetime);
        }
        String code = Providers.randomToken();
        records.put(code, new Grant.Code(grantId, request), CODE_LIFETIME);
        URI callback = new AuthenticationSuccessResponse(
                        URI.create(request.redirectUri()),
                        new AuthorizationCode(code),
                        null,
                        null,
                        State.parse(request.state()),
                        null,
                        new Issuer(config.url()),
                        ResponseMode.QUERY)
                .toURI();
        return new Answer(Reply.redirect(callback.toString()), grantId);
    }

    /** Returns the user's {@code sub}, or refuses a login that is not what the request asked for. */
    private static String admittedSubject(Grant.Request request, List<String> contexts, AuthenticatedUser user) {
        Disclosure.Value subject = user.disclosure().subject();
        if (subject == null) {
            throw new OauthError(
                    OAuth2Error.ACCESS_DENIED,
                    Reason.DEMAND_NOT_MET,
                    "The identity provider gave no lasting identifier; the hub needs a subjectAttribute for it.");
        }
        if ((request.subject() != null && !request.subject().equals(subject.content()))
                || user.authnInstant().getEpochSecond() < request.earliestAuthTime()) {
            throw new OauthError(
                    OIDCError.LOGIN_REQUIRED,
                    Reason.DEMAND_NOT_MET,
                    "The login is not of the user whom id_token_hint names, or is older than max_age; ask without them.");
        }
        if (!contexts.isEmpty()
                && !contexts.contains(
                        user.path().capContextClass(Objects.requireNonNullElse(user.contextClass(), "")))) {
            throw new OauthError(
                    OIDCError.UNMET_AUTHENTICATION_REQUIREMENTS,
                    Reason.DEMAND_NOT_MET,
                    "The path of the login is weaker than acr_values demands; ask for less.");
        }
        return subject.content();
    }

    @Override
    public Reply refuseWithoutConsent(PendingProxyLogin pending) {
        return failure(requestOf(pending), OIDCError.CONSENT_REQUIRED);
    }

    @Override
    public Reply refuse(PendingProxyLogin pending, LoginFailure failure) {
        Grant.Request request = requestOf(pending);
        registeredClient(pending.service(), request);
        boolean unmetContext = failure == LoginFailure.NO_AUTHN_CONTEXT
                && !pending.demands().contexts().isEmpty();
        return failure(
                request,
                failure == LoginFailure.NO_PASSIVE
                        ? OIDCError.LOGIN_REQUIRED
                        : unmetContext ? OIDCError.UNMET_AUTHENTICATION_REQUIREMENTS : OAuth2Error.ACCESS_DENIED);
    }

    private Reply failure(Grant.Request request, ErrorObject error) {
        return Reply.redirect(new AuthenticationErrorResponse(
                        URI.create(request.redirectUri()),
                        error,
                        State.parse(request.state()),
                        new Issuer(config.url()),
                        ResponseMode.QUERY)
                .toURI()
                .toString());
    }

    /**
     * Returns the client, if it is configured with the request's redirect URI. Every step of a login calls this,
     * because a reload may have changed the client in between.
     */
    private Client registeredClient(String id, Grant.Request request) {
        Client client = client(id);
        if (!client.redirectUris().contains(request.redirectUri())) {
            throw new PqTrustException(
                    Reason.RECIPIENT_MISMATCH,
                    "The redirect URI " + quote(request.redirectUri()) + " is not exactly one of those of " + quote(id)
                            + "; add it, or correct the request.");
        }
        return client;
    }

    private Client client(String id) {
        Client client = config.logins().clients().get(id);
        if (client == null) {
            throw new PqTrustException(
                    Reason.PARTNER_UNKNOWN, "No client " + quote(id) + " is configured; check the client ID.");
        }
        return client;
    }

    /**
     * Returns the subject of an {@code id_token_hint}. The hint only narrows who may log in, so its signature is not
     * checked. A hint that is unreadable or from another issuer gives an empty subject, which matches no user.
     */
    private @Nullable String hintedSubject(@Nullable String idToken) {
        if (idToken == null) {
            return null;
        }
        try {
            JWTClaimsSet claims = JWTParser.parse(idToken).getJWTClaimsSet();
            String subject = String.valueOf(claims.getSubject());
            return config.url().equals(claims.getIssuer()) && subject.length() <= LONGEST_SUBJECT ? subject : "";
        } catch (java.text.ParseException | RuntimeException e) {
            return "";
        }
    }

    private static Grant.Request requestOf(PendingProxyLogin pending) {
        return Json.read(pending.state(), Grant.Request.class);
    }
}
