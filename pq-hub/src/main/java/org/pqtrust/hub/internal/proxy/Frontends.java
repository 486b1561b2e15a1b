package org.pqtrust.hub.internal.proxy;

import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.pqtrust.hub.internal.web.Exchange;
import org.pqtrust.hub.internal.web.ServiceDescription;

/** The hub's two sides for services. */
public record Frontends(ProtocolFrontend saml, ProtocolFrontend oidc) {
    public ProtocolFrontend of(PendingProxyLogin.Protocol protocol) {
        return protocol == PendingProxyLogin.Protocol.OIDC ? oidc : saml;
    }

    ProtocolFrontend of(PendingProxyLogin pending) {
        return of(pending.protocol());
    }

    /** Notes a login's service for the audit log and for an error page. */
    void note(PendingProxyLogin pending, Exchange exchange) {
        exchange.audit("service", pending.service());
        exchange.leadBackTo(() -> of(pending).describe(pending.service()));
    }

    /** Leads an error page back to the service whose ID has this hash code, if there is exactly one. */
    void leadBackTo(int serviceHash, Exchange exchange) {
        List<Supplier<ServiceDescription>> found = Stream.of(saml, oidc)
                .flatMap(frontend -> frontend.services()
                        .filter(id -> id.hashCode() == serviceHash)
                        .distinct()
                        .<Supplier<ServiceDescription>>map(id -> () -> frontend.describe(id)))
                .toList();
        if (found.size() == 1) {
            exchange.leadBackTo(found.get(0));
        }
    }
}
