package org.pqtrust.hub.internal.proxy;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.pqtrust.saml.ServiceProvider;

/**
 * The hub's service provider, through which it speaks to identity providers. In transparent mode with a registration for each service, it has one under
 * each service's entity ID. Thread-safe.
 */
public final class Upstream {
    private final ServiceProvider shared;
    private final @Nullable Function<String, ServiceProvider> inNameOf;
    private final Map<String, ServiceProvider> byService = new ConcurrentHashMap<>();

    /** {@code inNameOf} makes the service provider for a service, and refuses an unknown one. It is null if the hub has only its own. */
    public Upstream(ServiceProvider shared, @Nullable Function<String, ServiceProvider> inNameOf) {
        this.shared = shared;
        this.inNameOf = inNameOf;
    }

    /** Returns the service provider that speaks for a SAML service, or the hub's own for null. */
    public ServiceProvider forService(@Nullable String entityId) {
        return entityId == null || inNameOf == null ? shared : byService.computeIfAbsent(entityId, inNameOf);
    }

    public ServiceProvider forService(PendingProxyLogin.Protocol protocol, String service) {
        return forService(protocol == PendingProxyLogin.Protocol.OIDC ? null : service);
    }
}
