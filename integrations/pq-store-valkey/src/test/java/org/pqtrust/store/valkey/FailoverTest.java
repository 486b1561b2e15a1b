package org.pqtrust.store.valkey;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.contentOf;
import static org.pqtrust.testing.Refusals.assertRefused;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.BooleanSupplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.pqtrust.core.PqTrustException;
import org.pqtrust.core.Reason;
import org.pqtrust.testing.Interop;
import org.pqtrust.testing.Outside;
import org.pqtrust.testing.Ports;

/** Real servers that fall silent, step down or die. */
@Interop
class FailoverTest {
    private static final Duration HOUR = Duration.ofHours(1);

    private final Map<Integer, Process> servers = new HashMap<>();

    @TempDir
    Path folder;

    @AfterEach
    void stop() throws InterruptedException {
        for (Process server : servers.values()) {
            server.destroyForcibly().waitFor();
        }
    }

    @Test
    void aSilentServerCostsOneTimeoutAndIsUsedAgainWhenItAnswers() throws Exception {
        int port = server("");
        try (ValkeyStore store = ValkeyStore.connect("redis://:secret@127.0.0.1:" + port)) {
            signal("STOP", port);
            PqTrustException first = assertRefused(Reason.STORE_UNAVAILABLE, () -> store.get("a"));
            // The second call has the cause of the first, so it did not wait for a timeout of its own.
            assertThat(assertRefused(Reason.STORE_UNAVAILABLE, () -> store.get("a"))
                            .getCause())
                    .isSameAs(first.getCause());
            signal("CONT", port);
            await(() -> works(store));
        }
    }

    @Test
    void aConnectionThatTurnsReadOnlyIsReplacedAndOneToAFullServerIsKept() throws Exception {
        int port = server("");
        try (ValkeyStore store = ValkeyStore.connect("redis://:secret@127.0.0.1:" + port)) {
            store.put("a", "kept", HOUR);
            String before = connectionId(port);
            cli(port, "config set maxmemory 1");
            assertThat(assertRefused(Reason.STORE_UNAVAILABLE, () -> store.claim("b", HOUR)))
                    .hasMessageContaining("maxmemory");
            assertThat(store.get("a")).contains("kept");
            cli(port, "config set maxmemory 0");
            cli(port, "replicaof 127.0.0.1 " + server("requirepass other"));
            assertRefused(Reason.STORE_UNAVAILABLE, () -> store.claim("b", HOUR));
            cli(port, "replicaof no one");
            await(() -> works(store));
            assertThat(connectionId(port)).isNotEqualTo(before);
        }
    }

    @Test
    void aPrimaryWithoutItsReplicasGrantsNoClaimAndThenAnswersNoRead() throws Exception {
        String address = "redis://:secret@127.0.0.1:" + server("");
        try (ValkeyStore store = ValkeyStore.connect(address + "?replicas=1")) {
            assertThat(assertRefused(Reason.STORE_UNAVAILABLE, () -> store.claim("a", HOUR)))
                    .hasMessageContaining("replicas=");
            Thread.sleep(2000);
            assertRefused(Reason.STORE_UNAVAILABLE, () -> store.get("a"));
        }
        assertRefused(Reason.INVALID_ARGUMENT, () -> ValkeyStore.connect(address + "?replicas=-1"));
        assertRefused(Reason.INVALID_ARGUMENT, () -> ValkeyStore.connect("redis-sentinel://127.0.0.1"));
    }

    @Test
    void sentinelReplacesASilentPrimaryWhichGrantsNothingWhenItWakes() throws Exception {
        int primary = server("");
        for (int i = 0; i < 2; i++) {
            int replica = server("replicaof 127.0.0.1 " + primary);
            await(() -> cli(replica, "info replication").contains("master_link_status:up"));
        }
        int sentinel = start("""
                requirepass other
                sentinel monitor hub 127.0.0.1 %d 1
                sentinel auth-pass hub secret
                sentinel down-after-milliseconds hub 1000
                sentinel failover-timeout hub 3000""".formatted(primary), "--sentinel");
        String address = "redis-sentinel://:secret@127.0.0.1:" + sentinel + "?sentinelPassword=other#hub";
        try (ValkeyStore one = ValkeyStore.connect(address);
                ValkeyStore two = ValkeyStore.connect(address)) {
            await(() -> works(one));
            assertThat(granted(one)).isEqualTo(100);
            signal("STOP", primary);
            await(() -> works(one));
            assertThat(granted(one)).isZero();

            // The second store has not noticed the failover, and the old primary has not heard of this claim.
            assertThat(one.claim("late", HOUR)).isTrue();
            signal("CONT", primary);
            assertRefused(Reason.STORE_UNAVAILABLE, () -> two.claim("late", HOUR));
            await(() -> works(two));
            assertThat(two.claim("late", HOUR)).isFalse();
        }
    }

    @Test
    void aClusterLosesAPrimaryAndNoClaim() throws Exception {
        List<Integer> ports = Stream.generate(
                        () -> server("cluster-enabled yes\ncluster-node-timeout 1000\ncluster-port " + Ports.reserve()))
                .limit(7)
                .toList();
        List<String> nodes = ports.stream().map(port -> "127.0.0.1:" + port).toList();
        // Of three primaries, the first gets two replicas, so that it has one left after a failover.
        cli(ports.get(0), "--cluster create " + String.join(" ", nodes) + " --cluster-replicas 1 --cluster-yes");
        await(() -> ports.stream().allMatch(port -> cli(port, "cluster info").contains("cluster_state:ok")));
        await(() ->
                ports.stream().noneMatch(port -> cli(port, "info replication").contains("link_status:down")));
        int doomed = ports.stream()
                .filter(port -> cli(port, "info replication").contains("connected_slaves:2"))
                .findFirst()
                .orElseThrow();
        try (ValkeyStore store =
                ValkeyStore.connect("redis-cluster://:secret@" + String.join(",", nodes.subList(0, 3)))) {
            await(() -> works(store));
            assertThat(granted(store)).isEqualTo(100);
            servers.get(doomed).destroyForcibly().waitFor();
            await(() -> works(store));
            assertThat(granted(store)).isZero();
        }
    }

    private static long granted(ValkeyStore store) {
        return IntStream.range(0, 100)
                .filter(i -> store.claim("claim" + i, HOUR))
                .count();
    }

    /** Claims enough new keys to reach each primary of a cluster. */
    private static boolean works(ValkeyStore store) {
        try {
            return IntStream.range(0, 40)
                    .allMatch(i -> store.claim(UUID.randomUUID().toString(), HOUR));
        } catch (PqTrustException e) {
            return false;
        }
    }

    private static void await(BooleanSupplier condition) throws InterruptedException {
        for (int tries = 0; !condition.getAsBoolean(); tries++) {
            assertThat(tries).as("the condition never held").isLessThan(600);
            Thread.sleep(100);
        }
    }

    private int server(String settings) {
        return start("requirepass secret\nmasterauth secret\nsave \"\"\nrepl-diskless-sync-delay 0\n" + settings);
    }

    private int start(String settings, String... arguments) {
        int port = Ports.reserve();
        try {
            Path home = Files.createDirectory(folder.resolve("server" + port));
            Files.writeString(home.resolve("conf"), "bind 127.0.0.1\nport " + port + "\n" + settings + "\n");
            Path log = home.resolve("log");
            servers.put(
                    port,
                    new ProcessBuilder(Stream.concat(
                                            Stream.of(Outside.peerProgram("valkey/bin/valkey-server"), "conf"),
                                            Stream.of(arguments))
                                    .toList())
                            .directory(home.toFile())
                            .redirectOutput(log.toFile())
                            .start());
            await(() -> contentOf(log.toFile()).matches("(?s).*(Ready to accept|\\+monitor).*"));
            return port;
        } catch (IOException | InterruptedException e) {
            throw new IllegalStateException(e);
        }
    }

    private String cli(int port, String command) {
        return Outside.peer(
                        folder, "valkey/bin/valkey-cli", (Object[]) ("-a secret -p " + port + " " + command).split(" "))
                .succeeded();
    }

    private String connectionId(int port) {
        return cli(port, "client list")
                .lines()
                .filter(line -> line.contains("Lettuce"))
                .map(line -> line.substring(0, line.indexOf(' ')))
                .collect(Collectors.joining());
    }

    private void signal(String name, int port) {
        Outside.run(new ProcessBuilder(
                        "sh", "-c", "kill -" + name + " " + servers.get(port).pid()))
                .succeeded();
    }
}
