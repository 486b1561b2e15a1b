package org.pqtrust.hub;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.contentOf;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.net.InetAddress;
import java.net.Socket;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Base64;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import java.util.function.IntSupplier;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;
import org.pqtrust.saml.IdentityProvider;
import org.pqtrust.saml.ServiceProvider;
import org.pqtrust.testing.Edits;
import org.pqtrust.testing.Interop;
import org.pqtrust.testing.Outside;
import org.pqtrust.testing.Ports;

/**
 * Nodes of 256 MB with a feed of 10,000 entities meet each fault in turn, while honest users log in. It takes minutes, and prints
 * what it saw.
 */
@Interop
@EnabledIfSystemProperty(named = "pqtrust.slow", matches = ".*")
class StayUpTest {
    private static final Duration DAY = Duration.ofDays(1);
    private static final String SETTINGS = """
            behindProxy: true
            singleLogout: true
            identityProviders: {default: {allowClassical: true}}
            serviceProviders: {"https://sp.example": {identityProviders: ["https://idp.example"]}}
            clients:
              app: {redirectUris: "%1$s", identityProviders: ["https://idp.example"]}
              open: {redirectUris: "%1$s"}
            """.formatted(LoginLoad.CALLBACK);

    private record Node(Process process, String url) {
        String ask(String command) throws IOException {
            process.outputWriter().append(command).append('\n').flush();
            return requireNonNull(process.inputReader().readLine(), "The node has died");
        }
    }

    private final List<Process> processes = new ArrayList<>();
    private final Visitor visitor = new Visitor();
    private TestHub hub;
    private ServiceProvider sp;
    private IdentityProvider idp;
    private FeedServer server;
    private long phaseStart = System.nanoTime();

    /** One node. It answers each line of its input with the live heap, and first reloads if the line says so. */
    public static void main(String[] args) throws IOException {
        Hub node = Hub.start(
                Path.of(args[0]), problem -> System.err.println(problem.reason() + ": " + problem.getMessage()));
        Runtime runtime = Runtime.getRuntime();
        runtime.addShutdownHook(new Thread(node::close));
        System.out.println("http://127.0.0.1:" + node.port());
        BufferedReader in = new BufferedReader(new InputStreamReader(System.in, UTF_8));
        for (String line = in.readLine(); line != null; line = in.readLine()) {
            if (line.equals("reload")) {
                node.reload();
            }
            System.gc();
            System.out.println(((runtime.totalMemory() - runtime.freeMemory()) >> 20) + " MB live");
        }
    }

    @BeforeEach
    void introduceTheParties(@TempDir Path folder) throws IOException {
        try (TestHub first = new TestHub(folder, "")) {
            hub = first;
            idp = hub.idp("idp", TestHub.PURE);
            sp = hub.sp("sp", TestHub.PURE);
        }
        Files.delete(folder.resolve("partners/idp.xml"));
        server = new FeedServer(LargeFeed.edition(1, DAY, idp.metadata()));
        hub.write(SETTINGS);
        edit(yaml -> yaml.replace("{folder: partners}", "{folder: partners}, " + server.source()));
        note("a feed of " + server.feed.length / 1_000_000 + " MB is made");
    }

    @AfterEach
    void stop() throws InterruptedException {
        for (Process process : processes) {
            process.destroyForcibly().waitFor();
        }
        server.close();
        System.out.println(contentOf(hub.folder.resolve("errors").toFile()));
    }

    @Test
    void oneNodeOutlivesEachFault() throws Exception {
        Node node = node();
        note("started, " + node.ask("heap"));
        try (LoginLoad load = new LoginLoad(hub, sp, idp, List.of(node.url()))) {
            load.awaitLogins();
            stallUploads(node, load);
            postLargeMessages(node, load);
            assertThat(load.refused).hasValue(0);
            fillDisk(node, load);
            int refused = load.refused.get();
            abandonLogins(node, load);
            refresh(node, 2, load);
            assertThat(load.refused).hasValue(refused);
            silenceFeed(node, load);
        }
        terminate(node);

        Node restarted = node();
        note("started again while the feed's server is silent");
        try (LoginLoad load = new LoginLoad(hub, sp, idp, List.of(restarted.url()))) {
            load.awaitLogins();
            server.silent = false;
            assertThat(load.refused).hasValue(0);
            expireFeed(restarted, load);
        }
        terminate(restarted);
    }

    @Test
    void twoNodesAcceptNothingTwiceThroughFailovers() throws Exception {
        Map<Integer, Process> stores = new HashMap<>();
        int first = Ports.reserve();
        stores.put(first, valkey(first, ""));
        for (int i = 0; i < 2; i++) {
            int port = Ports.reserve();
            stores.put(port, valkey(port, "replicaof 127.0.0.1 " + first));
            TestHub.await(() -> cli(port, "info", "replication").contains("master_link_status:up"));
        }
        List<Integer> sentinels = Stream.generate(Ports::reserve).limit(3).toList();
        for (int port : sentinels) {
            valkey(
                    port,
                    "sentinel monitor hub 127.0.0.1 " + first
                            + " 2\nsentinel down-after-milliseconds hub 2000\nsentinel failover-timeout hub 10000",
                    "--sentinel");
        }
        IntSupplier primary = () -> Integer.parseInt(cli(sentinels.get(0), "sentinel", "get-master-addr-by-name", "hub")
                .lines()
                .toList()
                .get(1));
        edit(yaml -> yaml.replaceAll(
                "listen: .*\nadmin: .*",
                "listen: 0\nstore: 'redis-sentinel://"
                        + sentinels.stream().map(port -> "127.0.0.1:" + port).collect(Collectors.joining(","))
                        + "#hub'"));
        List<Node> nodes = List.of(node(), node());
        try (LoginLoad load =
                new LoginLoad(hub, sp, idp, nodes.stream().map(Node::url).toList())) {
            for (String signal : List.of("STOP", "KILL")) {
                load.awaitLogins();
                BooleanSupplier underWay = load.begin(true);
                int old = primary.getAsInt();
                patiently(() -> cli(old, "info", "replication").contains("connected_slaves:2"));
                note("two nodes serve", load);

                signal(signal, stores.get(old));
                patiently(() -> primary.getAsInt() != old);
                note("SIG" + signal + " to the primary, and Sentinel has named another");
                patiently(
                        () -> load.begin(true).getAsBoolean() && nodes.stream().allMatch(node -> ready(node) == 200));
                note("a login has completed, and both nodes are ready", load);
                if (signal.equals("STOP")) {
                    signal("CONT", stores.get(old));
                }
                assertThat(underWay.getAsBoolean()).isTrue();
                load.awaitLogins();
                note(load.replayAll() + " accepted messages were sent again and refused", load);
            }
            refresh(nodes.get(0), 2, load);
        }
        for (Node node : nodes) {
            terminate(node);
        }
    }

    private void refresh(Node node, int edition, LoginLoad load) throws Exception {
        server.feed = LargeFeed.edition(edition, DAY, idp.metadata());
        phaseStart = System.nanoTime();
        note("refreshed, " + node.ask("reload"), load);
        try (Stream<Path> files = Files.list(hub.folder.resolve("state"))) {
            Path copy = files.filter(file -> file.toString().endsWith(".xml"))
                    .findAny()
                    .orElseThrow();
            assertThat(Arrays.equals(Files.readAllBytes(copy), server.feed))
                    .as("edition %d is saved", edition)
                    .isTrue();
        }
        load.awaitLogins();
    }

    private void expireFeed(Node node, LoginLoad load) throws Exception {
        server.feed = LargeFeed.edition(3, Duration.ofMinutes(2), idp.metadata());
        note("refreshed, " + node.ask("reload"), load);
        assertThat(ready(node)).isEqualTo(200);
        patiently(() -> ready(node) == 503);
        assertThat(load.begin(true).getAsBoolean()).isFalse();
        note("the feed has expired, and the node is not ready", load);
        refresh(node, 4, load);
        assertThat(ready(node)).isEqualTo(200);
    }

    /** Tiny elements make the largest DOM for their size. */
    private void postLargeMessages(Node node, LoginLoad load) throws Exception {
        String xml = "<a>" + "<b c=''/>".repeat(70_000) + "</a>";
        Map<String, String> fields = Map.of("SAMLRequest", Base64.getEncoder().encodeToString(Edits.bytes(xml)));
        Callable<Integer> post = () -> new Visitor()
                .post(node.url() + "/idp/single-sign-on", fields, "X-Forwarded-For", load.nextAddress())
                .status();
        ExecutorService senders = Executors.newFixedThreadPool(8);
        for (Future<Integer> status : senders.invokeAll(Collections.nCopies(48, post))) {
            assertThat(status.get()).isEqualTo(400);
        }
        senders.shutdown();
        load.awaitLogins();
        note("48 large messages were refused", load);
    }

    private void abandonLogins(Node node, LoginLoad load) throws Exception {
        List<BooleanSupplier> underWay = List.of(load.begin(true), load.begin(false));
        // One in ten is left at the discovery page, and the rest at the identity provider.
        IntStream.range(0, 30_000)
                .parallel()
                .forEach(i -> assertThat(new Visitor()
                                .post(
                                        node.url() + "/oidc/authorize",
                                        LoginLoad.authorization(i % 10 == 0 ? "open" : "app"),
                                        "X-Forwarded-For",
                                        load.nextAddress())
                                .status())
                        .isLessThan(400));
        assertThat(underWay).allMatch(BooleanSupplier::getAsBoolean);
        note("30,000 logins were abandoned, " + node.ask("heap"), load);
    }

    private void stallUploads(Node node, LoginLoad load) throws Exception {
        List<Socket> sockets = new ArrayList<>();
        String post = "POST /sp/consume-assertion HTTP/1.1\r\nHost: hub\r\nX-Forwarded-For: 192.0.2.1\r\n";
        for (int i = 0; i < 64 + 1000; i++) {
            Socket socket = new Socket(
                    InetAddress.getLoopbackAddress(), URI.create(node.url()).getPort());
            sockets.add(socket);
            try {
                socket.getOutputStream()
                        .write(Edits.bytes(post
                                + (i < 64
                                        ? "Content-Length: 1048576\r\n\r\n" + "a".repeat(1_048_575)
                                        : "X: " + "a".repeat(30_000))));
            } catch (IOException refused) {
                socket.close();
            }
        }
        load.awaitLogins();
        note("64 uploads and 1,000 sets of headers have stalled, " + node.ask("heap"), load);
        for (Socket socket : sockets) {
            socket.close();
        }
    }

    /** A limit on the size of the node's files cuts its writes short, just as a full disk does. */
    private void fillDisk(Node node, LoginLoad load) throws Exception {
        String pid = String.valueOf(node.process().pid());
        long room = Files.size(hub.folder.resolve("audit.log")) + 20_000;
        Outside.run(new ProcessBuilder("prlimit", "--pid", pid, "--fsize=" + room + ":"))
                .succeeded();
        patiently(() -> ready(node) == 503);
        assertThat(load.begin(true).getAsBoolean()).isFalse();
        Outside.run(new ProcessBuilder("prlimit", "--pid", pid, "--fsize=unlimited:"))
                .succeeded();
        load.awaitLogins();
        assertThat(hub.log()).allMatch(line -> line.has("time"));
        note("the disk was full, and each line of the log is whole", load);
    }

    private void silenceFeed(Node node, LoginLoad load) throws Exception {
        server.silent = true;
        int requests = server.requests.size();
        node.process().outputWriter().append("reload\n").flush();
        TestHub.await(() -> server.requests.size() > requests);
        phaseStart = System.nanoTime();
        Files.move(hub.folder.resolve("audit.log"), hub.folder.resolve("audit.log.1"));
        edit(yaml -> yaml + "  added: {redirectUris: '" + LoginLoad.CALLBACK + "'}\n");
        TestHub.await(() -> Files.exists(hub.folder.resolve("audit.log"))
                && visitor.post(node.url() + "/oidc/authorize", LoginLoad.authorization("added"))
                                .status()
                        < 400);
        note("the log was rotated and hub.yaml applied while the feed's server is silent", load);
        load.awaitLogins();
    }

    private void terminate(Node node) throws InterruptedException {
        phaseStart = System.nanoTime();
        signal("TERM", node.process());
        assertThat(node.process().waitFor(25, TimeUnit.SECONDS)).isTrue();
        assertThat(node.process().exitValue()).isEqualTo(128 + 15);
        note("SIGTERM was obeyed");
    }

    private Node node() throws IOException {
        phaseStart = System.nanoTime();
        Process process = launch(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-Xmx256m",
                "-XX:+ExitOnOutOfMemoryError",
                "-XX:+DisplayVMOutputToStderr",
                "-cp",
                System.getProperty("java.class.path"),
                getClass().getName(),
                hub.file().toString());
        return new Node(process, requireNonNull(process.inputReader().readLine(), "The node did not start"));
    }

    private Process valkey(int port, String settings, String... arguments) throws Exception {
        Path home = Files.createDirectory(hub.folder.resolve("valkey" + port));
        Path file = Files.writeString(
                home.resolve("conf"),
                "bind 127.0.0.1\nport %d\ndir %s\nlogfile log\nrepl-diskless-sync-delay 0\n%s\n"
                        .formatted(port, home, settings));
        Process process = launch(Stream.concat(
                        Stream.of(Outside.peerProgram("valkey/bin/valkey-server"), file.toString()),
                        Stream.of(arguments))
                .toArray(String[]::new));
        TestHub.await(() -> cli(port, "ping").contains("PONG"));
        return process;
    }

    private String cli(int port, String... command) {
        return Outside.peer(
                        hub.folder,
                        "valkey/bin/valkey-cli",
                        Stream.concat(Stream.of("-p", port), Stream.of(command)).toArray())
                .out();
    }

    private Process launch(String... command) throws IOException {
        Process process = new ProcessBuilder(command)
                .redirectError(ProcessBuilder.Redirect.appendTo(
                        hub.folder.resolve("errors").toFile()))
                .start();
        processes.add(process);
        return process;
    }

    private static void signal(String name, Process process) {
        Outside.run(new ProcessBuilder("sh", "-c", "kill -" + name + " " + process.pid()))
                .succeeded();
    }

    private int ready(Node node) {
        return visitor.get(node.url() + "/ready").status();
    }

    private void edit(UnaryOperator<String> change) throws IOException {
        Files.move(
                Files.writeString(hub.folder.resolve("next.yaml"), change.apply(Files.readString(hub.file()))),
                hub.file(),
                StandardCopyOption.ATOMIC_MOVE);
    }

    private static void patiently(BooleanSupplier condition) throws InterruptedException {
        for (int tries = 0; !condition.getAsBoolean(); tries++) {
            assertThat(tries).as("the condition never held").isLessThan(1800);
            Thread.sleep(100);
        }
    }

    private void note(String event, LoginLoad load) {
        note(event + "; logins so far: " + load.completed + " completed, " + load.refused
                + " refused; slowest /health: " + load.slowestHealthMillis.getAndSet(0) + " ms");
    }

    private void note(String event) {
        System.out.printf(Locale.ROOT, "%6.1f s  %s%n", (System.nanoTime() - phaseStart) / 1e9, event);
        phaseStart = System.nanoTime();
    }
}
