package org.pqtrust.store.valkey;

import io.lettuce.core.ClientOptions;
import io.lettuce.core.RedisClient;
import io.lettuce.core.RedisConnectionException;
import io.lettuce.core.RedisURI;
import io.lettuce.core.SocketOptions;
import io.lettuce.core.api.StatefulRedisConnection;
import io.lettuce.core.api.sync.RedisCommands;
import io.lettuce.core.cluster.RedisClusterClient;
import io.lettuce.core.cluster.SlotHash;
import io.lettuce.core.cluster.models.partitions.RedisClusterNode;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * A connection to each primary of a store, as they were found at one moment. None of them reconnects or follows a redirection:
 * a write and the wait for its replicas must use one and the same connection.
 */
final class Primaries implements AutoCloseable {
    static final ClientOptions OPTIONS = ClientOptions.builder()
            .autoReconnect(false)
            .disconnectedBehavior(ClientOptions.DisconnectedBehavior.REJECT_COMMANDS)
            .socketOptions(
                    SocketOptions.builder().connectTimeout(StoreAddress.TIMEOUT).build())
            .build();

    /** These keys reach every slot. The bound matters only where two nodes claim the same slots. */
    private static final int MOST_KEYS_TRIED = 20 * SlotHash.SLOT_COUNT;

    private final List<StatefulRedisConnection<String, String>> connections = new ArrayList<>();

    /** A cluster's connections by hash slot; empty for any other store. */
    private final Map<Integer, StatefulRedisConnection<String, String>> bySlot = new HashMap<>();

    /** Finds the primaries and connects to them. Only one thread at a time may do this for an address. */
    Primaries(RedisClient client, StoreAddress address) {
        try {
            if (address.cluster()) {
                connectToCluster(client, address.uris());
            } else {
                RedisURI uri = address.uris().get(0);
                // Lettuce believes the first sentinel that answers, which may be cut off from the others. They take
                // turns.
                Collections.rotate(uri.getSentinels(), 1);
                connections.add(client.connect(uri));
            }
        } catch (RuntimeException e) {
            close();
            throw e;
        }
    }

    private void connectToCluster(RedisClient client, List<RedisURI> seeds) {
        List<RedisClusterNode> nodes;
        try (RedisClusterClient cluster = RedisClusterClient.create(client.getResources(), seeds)) {
            nodes = List.copyOf(cluster.getPartitions());
        }
        for (RedisClusterNode node : nodes) {
            if (node.getRole().isUpstream() && !node.hasNoSlots()) {
                StatefulRedisConnection<String, String> connection = client.connect(RedisURI.builder(seeds.get(0))
                        .withHost(node.getUri().getHost())
                        .withPort(node.getUri().getPort())
                        .withTimeout(StoreAddress.TIMEOUT)
                        .build());
                connections.add(connection);
                node.forEachSlot(slot -> bySlot.put(slot, connection));
            }
        }
        if (bySlot.size() < SlotHash.SLOT_COUNT) {
            throw new RedisConnectionException("Some of the cluster's slots have no primary");
        }
    }

    /** Returns the commands of the primary that keeps a key. */
    RedisCommands<String, String> of(String key) {
        return connectionOf(key).sync();
    }

    /** Returns one key with this beginning for each primary. */
    List<String> aKeyForEach(String prefix) {
        Map<StatefulRedisConnection<String, String>, String> keys = new HashMap<>();
        for (int number = 0; keys.size() < connections.size() && number < MOST_KEYS_TRIED; number++) {
            keys.putIfAbsent(connectionOf(prefix + number), prefix + number);
        }
        return List.copyOf(keys.values());
    }

    private StatefulRedisConnection<String, String> connectionOf(String key) {
        return bySlot.getOrDefault(SlotHash.getSlot(key), connections.get(0));
    }

    boolean areOpen() {
        return connections.stream().allMatch(StatefulRedisConnection::isOpen);
    }

    @Override
    @SuppressWarnings("FutureReturnValueIgnored")
    public void close() {
        connections.forEach(StatefulRedisConnection::closeAsync);
    }
}
