package org.pqtrust.hub.internal.logout;

import java.util.List;
import org.pqtrust.hub.internal.proxy.BrowserSessions;

/** Ends the sessions of OpenID Connect clients, which needs no browser. */
public interface ClientLogout {
    /** Revokes the grants of these logins, tells their clients, and returns the logins whose clients have confirmed. */
    List<BrowserSessions.Login> end(List<BrowserSessions.Login> logins);
}
