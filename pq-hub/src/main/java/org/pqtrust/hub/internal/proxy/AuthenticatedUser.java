package org.pqtrust.hub.internal.proxy;

import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.pqtrust.saml.VerifiedLogin;

/**
 * A login that passed the checks, reduced to what one service's answer needs.
 *
 * @param idpSession the user's session at the identity provider, as {@link SamlSession#encode} writes it
 * @param authnMillis when the user authenticated, in milliseconds since 1970; {@code sessionEndMillis} is alike, and null for no end
 * @param contextClass the authentication context that the identity provider reported
 * @param authorities those that authenticated the user for the identity provider
 */
public record AuthenticatedUser(
        String idp,
        String idpSession,
        Disclosure disclosure,
        PathProtection path,
        long authnMillis,
        @Nullable Long sessionEndMillis,
        @Nullable String contextClass,
        List<String> authorities) {
    static AuthenticatedUser of(VerifiedLogin login, Disclosure disclosure, PathProtection path) {
        return new AuthenticatedUser(
                login.issuer(),
                login.session().encode(),
                disclosure,
                path,
                login.authnInstant().toEpochMilli(),
                login.sessionNotOnOrAfter().map(Instant::toEpochMilli).orElse(null),
                login.contextClass().filter(uri -> !uri.isEmpty()).orElse(null),
                login.authenticatingAuthorities());
    }

    AuthenticatedUser along(PathProtection other) {
        return new AuthenticatedUser(
                idp, idpSession, disclosure, other, authnMillis, sessionEndMillis, contextClass, authorities);
    }

    public Instant authnInstant() {
        return Instant.ofEpochMilli(authnMillis);
    }

    public Optional<Instant> sessionEnd() {
        return Optional.ofNullable(sessionEndMillis).map(Instant::ofEpochMilli);
    }
}
