package org.pqtrust.store.valkey;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.lettuce.core.RedisURI;
import io.lettuce.core.cluster.RedisClusterURIUtil;
import java.net.URI;
import java.net.URLDecoder;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.pqtrust.core.PqTrustException;
import org.pqtrust.core.Reason;

/**
 * A store's address: Lettuce's URI syntax, with a scheme for clusters and two more parameters.
 *
 * @param uris the one server or set of sentinels, or else the nodes that are asked for a cluster's layout
 * @param replicas how many replicas must confirm each write
 */
record StoreAddress(List<RedisURI> uris, boolean cluster, int replicas) {
    /** The time for one server to answer. */
    static final Duration TIMEOUT = Duration.ofSeconds(2);

    /** The time for a sentinel or a cluster's node to name a primary. It is short, since others can be asked. */
    private static final Duration LOOKUP_TIMEOUT = Duration.ofSeconds(1);

    static StoreAddress parse(String address) {
        try {
            boolean cluster = address.matches("rediss?-cluster:.*");
            URI uri = URI.create(cluster ? address.replaceFirst("-cluster", "") : address);
            List<RedisURI> uris = cluster ? RedisClusterURIUtil.toRedisURIs(uri) : List.of(RedisURI.create(uri));
            uris.forEach(each -> each.setTimeout(cluster ? LOOKUP_TIMEOUT : TIMEOUT));
            List<RedisURI> sentinels = uris.get(0).getSentinels();
            for (RedisURI sentinel : sentinels) {
                sentinel.setTimeout(LOOKUP_TIMEOUT);
                parameter(uri, "sentinelPassword").ifPresent(password -> sentinel.setAuthentication(password));
            }
            int replicas = parameter(uri, "replicas").map(Byte::parseByte).orElse((byte)
                    (cluster || !sentinels.isEmpty() ? 1 : 0));
            if (replicas < 0) {
                throw new IllegalArgumentException();
            }
            return new StoreAddress(uris, cluster, replicas);
        } catch (IllegalArgumentException | IllegalStateException e) {
            // Neither the address nor the cause is repeated, because both may hold the password.
            throw new PqTrustException(
                    Reason.INVALID_ARGUMENT,
                    "The store's address is not valid; write it like rediss://:password@host:6379, "
                            + "rediss-sentinel://:password@host1,host2,host3#name or rediss-cluster://:password@host1,host2.");
        }
    }

    private static Optional<String> parameter(URI uri, String name) {
        return Stream.of(Objects.requireNonNullElse(uri.getRawQuery(), "").split("&", -1))
                .filter(pair -> pair.startsWith(name + "="))
                .map(pair -> URLDecoder.decode(pair.substring(name.length() + 1).replace("+", "%2B"), UTF_8))
                .findFirst();
    }
}
