package org.pqtrust.hub.internal.oidc;

import com.nimbusds.jose.JOSEObjectType;
import com.nimbusds.jwt.JWTClaimsSet;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.Date;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.pqtrust.core.internal.shared.Providers;
import org.pqtrust.hub.internal.config.Client;
import org.pqtrust.hub.internal.config.HubConfig;
import org.pqtrust.hub.internal.logout.ClientLogout;
import org.pqtrust.hub.internal.proxy.BrowserSessions;
import org.pqtrust.hub.internal.proxy.SharedRecords;

/** Revokes grants, and posts a logout token to each client that takes one (OpenID Connect Back-Channel Logout 1.0). */
record BackChannelLogout(HubConfig config, SharedRecords records, JoseKeys keys, Clock clock) implements ClientLogout {
    private static final JOSEObjectType TYPE = new JOSEObjectType("logout+jwt");
    private static final String EVENT = "http://schemas.openid.net/event/backchannel-logout";

    /** How long the user waits for the clients, which are all asked at once. */
    private static final Duration PATIENCE = Duration.ofSeconds(3);

    /** Holds the HTTP client, so that its thread starts only at the first logout token. It follows no redirect. */
    private static final class Http {
        static final HttpClient CLIENT = HttpClient.newBuilder()
                .version(HttpClient.Version.HTTP_1_1)
                .connectTimeout(PATIENCE)
                .build();
    }

    @Override
    public List<BrowserSessions.Login> end(List<BrowserSessions.Login> logins) {
        Map<BrowserSessions.Login, CompletableFuture<Boolean>> answers = new LinkedHashMap<>();
        for (BrowserSessions.Login login : logins) {
            String subject = records.get(login.serviceSession(), Grant.class)
                    .map(Grant::subject)
                    .orElse(null);
            records.erase(login.serviceSession(), Grant.class);
            Client client = config.logins().clients().get(login.service());
            URI uri = client == null ? null : client.backChannelLogoutUri();
            if (client != null && uri != null) {
                answers.put(login, post(uri, token(client, subject, login.serviceSession())));
            }
        }
        return answers.entrySet().stream()
                .filter(answer -> answer.getValue().join())
                .map(Map.Entry::getKey)
                .toList();
    }

    /** Writes a logout token. It has no subject if the grant has ended already, and the {@code sid} then names the session alone. */
    private String token(Client client, @Nullable String subject, String grantId) {
        Instant now = clock.instant();
        return keys.sign(
                client.key(),
                TYPE,
                new JWTClaimsSet.Builder()
                        .issuer(config.url())
                        .audience(client.id())
                        .subject(subject)
                        .claim("sid", Grant.sessionId(grantId))
                        .claim("events", Map.of(EVENT, Map.of()))
                        .jwtID(Providers.randomToken())
                        .issueTime(Date.from(now))
                        .expirationTime(Date.from(now.plus(Duration.ofMinutes(2))))
                        .build());
    }

    private static CompletableFuture<Boolean> post(URI uri, String token) {
        HttpRequest request = HttpRequest.newBuilder(uri)
                .timeout(PATIENCE)
                .header("Content-Type", "application/x-www-form-urlencoded")
                .POST(HttpRequest.BodyPublishers.ofString("logout_token=" + token))
                .build();
        return Http.CLIENT
                .sendAsync(request, HttpResponse.BodyHandlers.discarding())
                .handle((response, failure) ->
                        failure == null && (response.statusCode() == 200 || response.statusCode() == 204))
                .completeOnTimeout(false, PATIENCE.toMillis(), TimeUnit.MILLISECONDS);
    }
}
