package org.pqtrust.hub.internal.config;

import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import javax.crypto.SecretKey;
import javax.net.ssl.SSLContext;
import org.jspecify.annotations.Nullable;
import org.pqtrust.core.PrivateCredential;
import org.pqtrust.core.PublicCredential;
import org.pqtrust.saml.EntityInfo;

/**
 * The content of {@code hub.yaml}, checked and with its keys loaded.
 *
 * @param url the public address, without a slash at its end
 * @param store the address of Valkey or Redis; null for a single node that keeps its state in memory
 * @param auditLog the audit log's file; null for standard output
 * @param info what the hub's metadata says beside keys and endpoints
 * @param state the folder for the metadata sources' pinned keys and last good copies
 */
public record HubConfig(
        String url,
        ListenSettings listening,
        @Nullable String store,
        @Nullable Path auditLog,
        Keys keys,
        EntityInfo info,
        Path state,
        List<MetadataSource> metadata,
        LoginSettings logins,
        TrafficLimits limits) {
    /**
     * Where and how the node listens.
     *
     * @param admin the address that serves metrics; null to serve none
     * @param tls the server's TLS context; null for plain HTTP
     */
    public record ListenSettings(
            InetSocketAddress address,
            @Nullable InetSocketAddress admin,
            @Nullable SSLContext tls,
            boolean behindProxy) {}

    /**
     * The hub's own keys.
     *
     * @param announced signing keys that are published ahead of a rollover, and do not sign yet
     * @param retiring encryption keys that still decrypt and are no longer published
     * @param tokens the keys that sign OpenID Connect tokens
     * @param pairwise the secret from which each user's identifier at each service is derived
     */
    public record Keys(
            List<PrivateCredential> signing,
            List<PublicCredential> announced,
            List<PrivateCredential> encryption,
            List<PrivateCredential> retiring,
            List<PrivateCredential> tokens,
            SecretKey pairwise) {}

    /**
     * Limits on requests, and the lifetimes of tokens.
     *
     * @param requestTime the time for a request's headers to arrive, and again for its body
     */
    public record TrafficLimits(
            int requestBytes,
            int requestsPerSecond,
            Duration requestTime,
            Duration accessToken,
            Duration refreshToken) {}
}
