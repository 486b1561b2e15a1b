package org.pqtrust.hub.internal.proxy;

import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.pqtrust.core.Protection;
import org.pqtrust.hub.internal.config.AdmissionRules;
import org.pqtrust.hub.internal.web.Exchange;
import org.pqtrust.hub.internal.web.Reply;
import org.pqtrust.hub.internal.web.ServiceDescription;
import org.pqtrust.saml.LoginFailure;
import org.pqtrust.saml.LoginOptions;

/** The side of the hub that speaks one protocol to services: SAML or OpenID Connect. */
public interface ProtocolFrontend {
    /**
     * The answer to a service.
     *
     * @param session what logout needs to end the service's session; null if the answer is a refusal
     */
    record Answer(Reply reply, @Nullable String session) {}

    /** Returns the rules for the logins that the service accepts, from the current configuration. */
    AdmissionRules admission(PendingProxyLogin pending);

    /** Returns the protection of the signature that the service can verify on the hub's answer. */
    Protection answerProtection(PendingProxyLogin pending);

    /** Returns the IDs of the services that may speak this protocol. */
    Stream<String> services();

    ServiceDescription describe(String service);

    boolean asksConsent(String service);

    /** Returns whether answers name the identity provider, whichever attributes are released. */
    default boolean namesIdentityProvider(String service) {
        return false;
    }

    /** Adds what only this protocol asks of the identity provider. */
    default LoginOptions upstreamOptions(PendingProxyLogin pending, LoginOptions options) {
        return options;
    }

    /** Returns what the service learns of a user: its identifier, and the attributes that are released to it, under its names for them. */
    Disclosure disclose(PendingProxyLogin pending, UpstreamUser user);

    /** Answers the service with the login. {@code period} is a secret, which is the same for a browser's logins until its next logout. */
    Answer grant(PendingProxyLogin pending, AuthenticatedUser user, String period, Exchange exchange);

    /** Answers the service that the login failed. */
    Reply refuse(PendingProxyLogin pending, LoginFailure failure);

    /** Answers the service that a passive login would have needed the user's consent. */
    default Reply refuseWithoutConsent(PendingProxyLogin pending) {
        return refuse(pending, LoginFailure.NO_PASSIVE);
    }
}
