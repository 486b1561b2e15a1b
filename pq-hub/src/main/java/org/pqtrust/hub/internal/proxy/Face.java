package org.pqtrust.hub.internal.proxy;

import org.pqtrust.core.Protection;
import org.pqtrust.hub.internal.config.HubConfig;
import org.pqtrust.hub.internal.web.Exchange;
import org.pqtrust.hub.internal.web.Reply;
import org.pqtrust.saml.LoginFailure;

/** One of the ways in which the hub answers services. */
public interface Face {
    /** Returns whose logins the service takes, as it is configured now. */
    HubConfig.Admission admission(Journey journey);

    /** Returns the protection that the service can check on our answer. */
    Protection lastLeg(Journey journey);

    /** Hands the user to the service, with only what is released to it. */
    Reply grant(Journey journey, User user, Way way, Exchange exchange);

    /** Tells the service that there is no login. */
    Reply refuse(Journey journey, LoginFailure failure);
}
