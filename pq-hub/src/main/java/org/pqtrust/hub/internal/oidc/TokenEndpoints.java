package org.pqtrust.hub.internal.oidc;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.nimbusds.oauth2.sdk.ErrorObject;
import com.nimbusds.oauth2.sdk.OAuth2Error;
import com.nimbusds.oauth2.sdk.ParseException;
import com.nimbusds.oauth2.sdk.auth.ClientSecretBasic;
import com.nimbusds.oauth2.sdk.pkce.CodeChallenge;
import com.nimbusds.oauth2.sdk.pkce.CodeChallengeMethod;
import com.nimbusds.oauth2.sdk.pkce.CodeVerifier;
import com.nimbusds.oauth2.sdk.token.BearerTokenError;
import java.security.MessageDigest;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.pqtrust.core.PqTrustException;
import org.pqtrust.core.Reason;
import org.pqtrust.core.internal.shared.Digest;
import org.pqtrust.hub.internal.config.Client;
import org.pqtrust.hub.internal.config.HubConfig;
import org.pqtrust.hub.internal.proxy.SharedRecords;
import org.pqtrust.hub.internal.web.Exchange;
import org.pqtrust.hub.internal.web.Reply;
import org.pqtrust.hub.internal.web.Route;

/** The endpoints that clients call without a browser: token, userinfo and introspection. */
record TokenEndpoints(HubConfig config, SharedRecords records, Tokens tokens) {
    static final String TOKEN = "/oidc/token";
    static final String USERINFO = "/oidc/userinfo";
    static final String INTROSPECT = "/oidc/introspect";

    private static final int SPARE_REFRESHES = 20;
    private static final int LONGEST_TOKEN = 16 << 10;
    private static final Pattern VERIFIER = Pattern.compile("[\\w.~-]{43,128}");
    private static final Pattern BEARER = Pattern.compile("(?i)Bearer +(\\S+)");

    Map<String, Route> routes() {
        return Map.of(
                TOKEN, route(Route.POST, this::token),
                USERINFO, route(Route.GET_OR_POST, this::userinfo),
                INTROSPECT, route(Route.POST, this::introspect));
    }

    private static Route route(Set<String> methods, Function<Exchange, Map<String, Object>> action) {
        return new Route(methods, true, exchange -> {
            try {
                return Reply.json(200, action.apply(exchange));
            } catch (OauthError e) {
                ErrorObject error = e.auditIn(exchange);
                Reply reply = Reply.json(error.getHTTPStatusCode(), error.toJSONObject());
                return reply.status() != 401
                        ? reply
                        : reply.with(
                                "WWW-Authenticate",
                                error instanceof BearerTokenError bearer
                                        ? bearer.toWWWAuthenticateHeader()
                                        : "Basic realm=\"hub\"");
            }
        });
    }

    private Map<String, Object> token(Exchange exchange) {
        Map<String, String> fields = exchange.fields();
        Client client = authenticate(exchange, fields);
        return switch (fields.getOrDefault("grant_type", "")) {
            case "authorization_code" -> redeem(client, fields);
            case "refresh_token" -> refresh(client, fields.getOrDefault("refresh_token", ""));
            default ->
                throw new OauthError(
                        OAuth2Error.UNSUPPORTED_GRANT_TYPE,
                        Reason.MESSAGE_UNSUPPORTED,
                        "The grant type is not supported; use authorization_code or refresh_token.");
        };
    }

    private Map<String, Object> redeem(Client client, Map<String, String> fields) {
        String value = fields.getOrDefault("code", "");
        Grant.Code code = records.get(value, Grant.Code.class).orElseThrow(TokenEndpoints::unknownGrant);
        Grant grant = grantOf(client, code.grantId());
        if (!code.request().redirectUri().equals(fields.get("redirect_uri"))) {
            throw invalidGrant(
                    Reason.RECIPIENT_MISMATCH,
                    "The redirect_uri is not that of the authorization request; send the same.");
        }
        String verifier = fields.getOrDefault("code_verifier", "");
        // RFC 9700, section 4.8.2: a verifier without a challenge shows that someone has removed the challenge.
        boolean withoutPkce =
                !client.requirePkce() && code.request().challenge().isEmpty() && verifier.isEmpty();
        if (!withoutPkce
                && (!VERIFIER.matcher(verifier).matches()
                        || !CodeChallenge.compute(CodeChallengeMethod.S256, new CodeVerifier(verifier))
                                .getValue()
                                .equals(code.request().challenge()))) {
            throw invalidGrant(
                    Reason.IN_RESPONSE_TO_MISMATCH,
                    "The code_verifier does not fit the code_challenge; send the one that it was made from.");
        }
        useOnce(value, Grant.Code.class, OidcFrontend.CODE_LIFETIME.multipliedBy(2), code.grantId());
        return tokens.issue(client, code.grantId(), grant, code.request().nonce(), 0);
    }

    private Map<String, Object> refresh(Client client, String token) {
        Grant.Refresh refresh = records.get(token, Grant.Refresh.class).orElseThrow(TokenEndpoints::unknownGrant);
        String grantId = refresh.grantId();
        Grant grant = grantOf(client, grantId);
        // Limit the number of refreshes. Each one leaves a record until the grant ends, so a client in a loop could
        // fill the store.
        long accessTokensPerGrant =
                config.limits().refreshToken().dividedBy(config.limits().accessToken());
        if (refresh.refreshCount() >= SPARE_REFRESHES + 2 * accessTokensPerGrant) {
            throw invalidGrant(Reason.LIMIT_EXCEEDED, "The grant was refreshed too often; start a new login.");
        }
        useOnce(token, Grant.Refresh.class, tokens.remaining(grant).plusMinutes(1), grantId);
        return tokens.issue(client, grantId, grant, null, refresh.refreshCount() + 1);
    }

    /**
     * Marks a code or refresh token as used. A second use revokes the whole grant, because the hub cannot tell the
     * client from a thief (RFC 9700, sections 4.2.4 and 4.14.2).
     */
    private void useOnce(String value, Class<? extends Record> type, Duration lifetime, String grantId) {
        try {
            records.useOnce(value, type, lifetime);
        } catch (PqTrustException e) {
            if (e.reason() != Reason.REPLAYED) {
                throw e;
            }
            records.erase(grantId, Grant.class);
            throw invalidGrant(Reason.REPLAYED, "It was used before, and its tokens are revoked; start a new login.");
        }
    }

    private Grant grantOf(Client client, String grantId) {
        return tokens.grant(grantId)
                .filter(grant -> grant.client().equals(client.id()))
                .orElseThrow(TokenEndpoints::unknownGrant);
    }

    private Map<String, Object> userinfo(Exchange exchange) {
        Matcher bearer = BEARER.matcher(Objects.requireNonNullElse(exchange.header("Authorization"), ""));
        String token = bearer.matches()
                ? bearer.group(1)
                : exchange.isPost() ? exchange.fields().getOrDefault("access_token", "") : "";
        Grant grant = active(token)
                .orElseThrow(() -> new OauthError(
                        BearerTokenError.INVALID_TOKEN,
                        Reason.LOGIN_UNKNOWN,
                        "The access token is missing, not ours, expired or revoked; get a new one."))
                .grant();
        exchange.audit("service", grant.client());
        Map<String, Object> claims = new LinkedHashMap<>(grant.claims());
        claims.put("sub", grant.subject());
        return claims;
    }

    /** Introspects an access token (RFC 7662). A token that the caller may not see is reported as inactive. */
    private Map<String, Object> introspect(Exchange exchange) {
        Map<String, String> fields = exchange.fields();
        Client caller = authenticate(exchange, fields);
        if (caller.secret() == null) {
            throw unknownClient();
        }
        Map<String, Object> answer = new LinkedHashMap<>(Map.of("active", false));
        active(fields.getOrDefault("token", ""))
                .filter(token ->
                        caller.resourceServer() || token.grant().client().equals(caller.id()))
                .ifPresent(token -> {
                    answer.putAll(token.claims().toJSONObject());
                    answer.putAll(Map.of("active", true, "token_type", "Bearer"));
                });
        return answer;
    }

    private Optional<Tokens.Active> active(String token) {
        return token.length() > LONGEST_TOKEN ? Optional.empty() : tokens.active(token);
    }

    private Client authenticate(Exchange exchange, Map<String, String> fields) {
        String id = fields.get("client_id");
        String secret = fields.get("client_secret");
        String header = exchange.header("Authorization");
        if (header != null) {
            ClientSecretBasic basic;
            try {
                basic = ClientSecretBasic.parse(header);
            } catch (ParseException e) {
                throw unknownClient();
            }
            // RFC 6749, section 2.3: a client must use only one authentication method in a request.
            if (secret != null || (id != null && !id.equals(basic.getClientID().getValue()))) {
                throw unknownClient();
            }
            id = basic.getClientID().getValue();
            secret = basic.getClientSecret().getValue();
        }
        Client client = id == null ? null : config.logins().clients().get(id);
        if (client == null) {
            throw unknownClient();
        }
        exchange.audit("service", client.id());
        byte[] expected =
                client.secret() == null ? new byte[0] : client.secret().getEncoded();
        if (!MessageDigest.isEqual(
                Digest.SHA256.of(expected),
                Digest.SHA256.of(Objects.requireNonNullElse(secret, "").getBytes(UTF_8)))) {
            throw unknownClient();
        }
        return client;
    }

    private static OauthError unknownClient() {
        return new OauthError(
                OAuth2Error.INVALID_CLIENT,
                Reason.PARTNER_UNKNOWN,
                "The client is not authenticated; check its ID and secret.");
    }

    private static OauthError invalidGrant(Reason reason, String description) {
        return new OauthError(OAuth2Error.INVALID_GRANT, reason, description);
    }

    private static OauthError unknownGrant() {
        return invalidGrant(
                Reason.LOGIN_UNKNOWN, "It is unknown, expired, revoked or for another client; start a new login.");
    }
}
