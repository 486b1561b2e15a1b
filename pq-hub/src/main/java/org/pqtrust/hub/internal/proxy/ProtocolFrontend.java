package org.pqtrust.hub.internal.proxy;

import org.pqtrust.core.Protection;
import org.pqtrust.hub.internal.config.AdmissionRules;
import org.pqtrust.hub.internal.web.Exchange;
import org.pqtrust.hub.internal.web.Reply;
import org.pqtrust.saml.LoginFailure;

/** The side of the hub that speaks one protocol to services: SAML or OpenID Connect. */
public interface ProtocolFrontend {
    /** Returns the rules for the logins that the service accepts, from the current configuration. */
    AdmissionRules admission(PendingProxyLogin pending);

    /** Returns the protection of the signature that the service can verify on the hub's answer. */
    Protection answerProtection(PendingProxyLogin pending);

    /** Answers the service with a successful login, and with only the attributes that are released to that service. */
    Reply grant(PendingProxyLogin pending, AuthenticatedUser user, PathProtection path, Exchange exchange);

    /** Answers the service that the login failed. */
    Reply refuse(PendingProxyLogin pending, LoginFailure failure);
}
