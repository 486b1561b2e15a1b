package org.pqtrust.hub.internal.oidc;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.pqtrust.core.internal.shared.Texts.quote;

import com.nimbusds.jose.JOSEObjectType;
import com.nimbusds.jwt.JWTClaimsSet;
import java.net.URLEncoder;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.pqtrust.core.PqTrustException;
import org.pqtrust.core.Reason;
import org.pqtrust.core.internal.shared.Checks;
import org.pqtrust.hub.internal.config.Client;
import org.pqtrust.hub.internal.config.HubConfig;
import org.pqtrust.hub.internal.logout.LogoutChain;
import org.pqtrust.hub.internal.logout.LogoutRun;
import org.pqtrust.hub.internal.proxy.BrowserSessions;
import org.pqtrust.hub.internal.web.Exchange;
import org.pqtrust.hub.internal.web.Reply;

/** The endpoint at which a client asks for a logout (OpenID Connect RP-Initiated Logout 1.0). */
record EndSessionEndpoint(HubConfig config, JoseKeys keys, BrowserSessions sessions, LogoutChain chain) {
    static final String PATH = "/oidc/logout";

    private static final int LONGEST_STATE = 1024;

    Reply handle(Exchange exchange) {
        Map<String, String> fields = new HashMap<>(exchange.fields());
        fields.values().removeIf(String::isEmpty);
        String token = fields.get("id_token_hint");
        JWTClaimsSet hint = token == null ? null : verified(token, fields.get("client_id"));
        String clientId =
                hint == null ? fields.get("client_id") : hint.getAudience().get(0);
        Client client = clientId == null ? null : config.logins().clients().get(clientId);
        String target = redirect(client, fields);
        String session = sessions.idIn(exchange).orElse("");
        LogoutRun run =
                new LogoutRun(session, LogoutRun.Origin.CLIENT, client == null ? null : client.id(), null, target);
        if (client != null) {
            exchange.audit("service", client.id());
        }
        // Section 2: the user is asked, unless the hint is a token of this very session.
        boolean fromThisSession = hint != null
                && sessions.loginsOf(session).latestFirst().stream()
                        .anyMatch(
                                login -> Grant.sessionId(login.serviceSession()).equals(hint.getClaim("sid")));
        return fromThisSession ? chain.start(run, exchange) : chain.confirm(run, exchange);
    }

    /** Verifies an ID token, which may have expired. */
    private JWTClaimsSet verified(String token, @Nullable String clientId) {
        return keys.verify(token, JOSEObjectType.JWT)
                .map(JoseKeys.Signed::claims)
                .filter(claims -> config.url().equals(claims.getIssuer())
                        && claims.getAudience().size() == 1
                        && (clientId == null || claims.getAudience().contains(clientId)))
                .orElseThrow(() -> new PqTrustException(
                        Reason.SIGNATURE_INVALID,
                        "The id_token_hint is not an ID token that this hub gave that client; send one, or none."));
    }

    private static @Nullable String redirect(@Nullable Client client, Map<String, String> fields) {
        String uri = fields.get("post_logout_redirect_uri");
        if (uri != null && (client == null || !client.logoutRedirectUris().contains(uri))) {
            throw new PqTrustException(
                    Reason.RECIPIENT_MISMATCH,
                    "The post_logout_redirect_uri " + quote(uri)
                            + " is not one of the client's; add it to postLogoutRedirectUris, and send client_id or id_token_hint.");
        }
        String state = fields.get("state");
        if (uri == null || state == null) {
            return uri;
        }
        Checks.limit(state.length(), LONGEST_STATE, "characters in a state");
        return uri + (uri.contains("?") ? "&" : "?") + "state=" + URLEncoder.encode(state, UTF_8);
    }
}
