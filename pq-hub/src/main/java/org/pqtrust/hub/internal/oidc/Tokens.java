package org.pqtrust.hub.internal.oidc;

import static java.util.Objects.requireNonNull;

import com.nimbusds.jose.JOSEObjectType;
import com.nimbusds.jwt.JWTClaimsSet;
import com.nimbusds.oauth2.sdk.Scope;
import com.nimbusds.oauth2.sdk.token.BearerAccessToken;
import com.nimbusds.oauth2.sdk.token.RefreshToken;
import com.nimbusds.openid.connect.sdk.OIDCTokenResponse;
import com.nimbusds.openid.connect.sdk.token.OIDCTokens;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.Date;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.pqtrust.core.internal.shared.Providers;
import org.pqtrust.hub.internal.config.Client;
import org.pqtrust.hub.internal.config.HubConfig;
import org.pqtrust.hub.internal.config.TokenAlgorithms;
import org.pqtrust.hub.internal.proxy.SharedRecords;

/** Issues the tokens of a grant, and finds the grant behind an access token. */
record Tokens(HubConfig config, SharedRecords records, JoseKeys keys, Clock clock) {
    static final String SCOPE = "openid";

    /**
     * The JWT type of an access token (RFC 9068). Checking the type keeps an ID token from passing as an access token.
     */
    private static final JOSEObjectType ACCESS = new JOSEObjectType("at+jwt");

    /** An access token that is in force. */
    record Active(JWTClaimsSet claims, Grant grant) {}

    Map<String, Object> issue(Client client, String grantId, Grant grant, @Nullable String nonce, int refreshes) {
        Instant now = clock.instant();
        Duration lifetime = Collections.min(List.of(config.limits().accessToken(), remaining(grant)));
        Supplier<JWTClaimsSet.Builder> common =
                () -> claimsOf(grant).issueTime(Date.from(now)).expirationTime(Date.from(now.plus(lifetime)));
        JWTClaimsSet.Builder identity = common.get()
                .claim("nonce", nonce)
                .claim("sid", config.logins().sessionLifetime() == null ? null : Grant.sessionId(grantId));
        grant.claims().forEach(identity::claim);
        JWTClaimsSet.Builder access = forAccess(common.get(), grantId, grant).jwtID(Providers.randomToken());
        String refresh = Providers.randomToken();
        records.put(refresh, new Grant.Refresh(grantId, refreshes), remaining(grant));
        return new OIDCTokenResponse(new OIDCTokens(
                        keys.sign(client.key(), JOSEObjectType.JWT, identity.build()),
                        new BearerAccessToken(
                                keys.sign(client.key(), ACCESS, access.build()),
                                lifetime.toSeconds(),
                                new Scope(SCOPE)),
                        new RefreshToken(refresh)))
                .toJSONObject();
    }

    private JWTClaimsSet.Builder claimsOf(Grant grant) {
        return new JWTClaimsSet.Builder()
                .issuer(config.url())
                .subject(grant.subject())
                .audience(grant.client())
                .claim("auth_time", grant.authTime())
                .claim("acr", grant.contextClass());
    }

    private static JWTClaimsSet.Builder forAccess(JWTClaimsSet.Builder claims, String grantId, Grant grant) {
        return claims.claim("client_id", grant.client())
                .claim("scope", SCOPE)
                .claim("sid", grantId)
                .claim("pqtrust_protection", grant.claims().get("pqtrust_protection"));
    }

    /**
     * Rebuilds a token's claims from the stored grant. An attacker who breaks a classical signing key can write any
     * claims, so the token's own are not repeated.
     */
    private Active restateFromGrant(JWTClaimsSet token, Grant grant) {
        Instant end = Collections.min(
                List.of(token.getExpirationTime().toInstant(), Instant.ofEpochSecond(grant.expiresAt())));
        return new Active(
                forAccess(claimsOf(grant), String.valueOf(token.getClaim("sid")), grant)
                        .jwtID(token.getJWTID())
                        .issueTime(token.getIssueTime())
                        .expirationTime(Date.from(end))
                        .build(),
                grant);
    }

    /** Returns a grant that has not ended, been revoked, or lost its client. */
    Optional<Grant> grant(@Nullable String id) {
        return records.get(id, Grant.class)
                .filter(grant -> clock.instant().getEpochSecond() < grant.expiresAt()
                        && config.logins().clients().containsKey(grant.client()))
                .flatMap(grant -> grant.restrictedTo(
                        requireNonNull(config.logins().clients().get(grant.client()))));
    }

    /**
     * Verifies an access token and finds its grant. The token must be signed with its client's algorithm, so that
     * breaking a classical key gives no access to the grants of post-quantum clients.
     */
    Optional<Active> active(String accessToken) {
        return keys.verify(accessToken, ACCESS)
                .filter(signed -> config.url().equals(signed.claims().getIssuer())
                        && signed.claims().getExpirationTime() != null
                        && clock.instant()
                                .isBefore(signed.claims().getExpirationTime().toInstant()))
                .flatMap(signed -> grant(String.valueOf(signed.claims().getClaim("sid")))
                        .filter(grant -> signed.algorithm()
                                .equals(TokenAlgorithms.forKey(
                                        requireNonNull(config.logins().clients().get(grant.client()))
                                                .key()
                                                .algorithm())))
                        .filter(grant -> grant.subject().equals(signed.claims().getSubject())
                                && List.of(grant.client())
                                        .equals(signed.claims().getAudience()))
                        .map(grant -> restateFromGrant(signed.claims(), grant)));
    }

    Duration remaining(Grant grant) {
        return Duration.ofSeconds(
                Math.max(1, grant.expiresAt() - clock.instant().getEpochSecond()));
    }
}
