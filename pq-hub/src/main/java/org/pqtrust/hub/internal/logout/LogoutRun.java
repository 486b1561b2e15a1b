package org.pqtrust.hub.internal.logout;

import org.jspecify.annotations.Nullable;
import org.pqtrust.hub.internal.proxy.BrowserSessions;
import org.pqtrust.hub.internal.proxy.PendingProxyLogin;

/**
 * A logout that is under way, while the browser visits one partner after another.
 *
 * @param session the ID of the browser's session
 * @param starter the entity ID or client ID of whoever asked; null if the user asked at the hub
 * @param registration for an identity provider's request, the service under whose name the hub received it; null for the hub's own
 * @param reply the ticket of a deferred SAML request, or a client's redirect URL; null if the hub shows the result itself
 */
public record LogoutRun(
        String session,
        Origin origin,
        @Nullable String starter,
        @Nullable String registration,
        @Nullable String reply) {
    /** Who asked for the logout. */
    public enum Origin {
        USER,
        CLIENT,
        SERVICE_PROVIDER,
        IDENTITY_PROVIDER
    }

    /** Returns whether the logout covers a login. An identity provider ends only its own. */
    boolean covers(BrowserSessions.Login login) {
        return origin != Origin.IDENTITY_PROVIDER || login.idp().equals(starter);
    }

    boolean wasStartedBy(BrowserSessions.Login login) {
        boolean isClient = login.protocol() == PendingProxyLogin.Protocol.OIDC;
        return login.service().equals(starter) && origin == (isClient ? Origin.CLIENT : Origin.SERVICE_PROVIDER);
    }
}
