package org.pqtrust.hub.internal.proxy;

import java.util.List;

/**
 * A service's request for a login, while the user is away at an identity provider.
 *
 * @param service an entity ID or a client ID
 * @param ticket what its {@link Face} needs to answer
 */
public record Journey(
        Protocol protocol,
        String service,
        String ticket,
        boolean forceAuthn,
        boolean passive,
        List<String> contextClasses) {
    /** How the service asked. */
    public enum Protocol {
        SAML,
        UNSOLICITED_SAML,
        OIDC
    }
}
