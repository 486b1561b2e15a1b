package org.pqtrust.hub.internal.proxy;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.pqtrust.core.internal.shared.Providers;

/**
 * A service's request for a login, which the browser carries, sealed, while the user is away.
 *
 * @param id what the one answer to this request is recorded under
 * @param service the service's entity ID or client ID
 * @param state what the {@link ProtocolFrontend} needs to answer the service, in a form that only it reads
 */
@StoredAs("journey")
public record PendingProxyLogin(String id, Protocol protocol, String service, String state, Demands demands) {
    public static PendingProxyLogin of(Protocol protocol, String service, String state, Demands demands) {
        return new PendingProxyLogin(Providers.randomToken(), protocol, service, state, demands);
    }

    /** The protocol in which the service is answered. */
    public enum Protocol {
        SAML,
        UNSOLICITED_SAML,
        OIDC
    }

    /**
     * What the service asks of the login.
     *
     * @param consent whether the user must be asked for consent even if it is remembered
     * @param proxies how many more proxies may follow the hub; null for any number
     * @param idps the identity providers of which the service wants one; empty for any
     * @param hint a name under which the user may log in; null if the service gave none
     */
    public record Demands(
            boolean force,
            boolean passive,
            boolean consent,
            List<String> contexts,
            @Nullable Integer proxies,
            List<String> idps,
            @Nullable String hint) {
        public static final Demands NONE = new Demands(false, false, false, List.of(), null, List.of(), null);
    }
}
