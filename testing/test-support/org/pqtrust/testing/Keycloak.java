package org.pqtrust.testing;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * A copy of the Keycloak distribution that runs on loopback, with an empty database in memory. It is slow to start, so
 * start one for a test class, and give each test a realm of its own.
 */
public final class Keycloak implements AutoCloseable {
    private static final String ADMIN = "admin";

    /** A test run is too short to repay the optimising compiler or a concurrent collector. */
    public static final String SHORT_RUN = "-Xms256m -Xmx768m -XX:TieredStopAtLevel=1 -XX:+UseSerialGC";

    private final HttpClient client = HttpClient.newBuilder()
            .version(HttpClient.Version.HTTP_1_1)
            .proxy(HttpClient.Builder.NO_PROXY)
            .build();
    private final int port = Ports.reserve();
    private final ServerProcess server;
    private final Path folder;
    private final String javaOptions;
    private String tokens;
    private Instant tokensUsableUntil = Instant.MIN;

    /** Starts stock Keycloak with its files in a folder, or skips the test where it is not installed. */
    public Keycloak(Path folder) throws IOException {
        this(folder, List.of(), List.of());
    }

    /** Starts Keycloak with these jars in {@code providers/}, and with more options for {@code kc.sh start-dev}. */
    public Keycloak(Path folder, List<Path> providerJars, List<String> options) throws IOException {
        this(folder, providerJars, options, SHORT_RUN);
    }

    /** Starts Keycloak likewise, with these options for its JVM. */
    public Keycloak(Path folder, List<Path> providerJars, List<String> options, String javaOptions) throws IOException {
        this.folder = folder;
        this.javaOptions = javaOptions;
        Path home = folder.resolve("keycloak");
        copy(Path.of(Outside.peerProgram("keycloak")).toRealPath(), home);
        for (Path jar : providerJars) {
            Files.copy(jar, home.resolve("providers").resolve(jar.getFileName()));
        }
        List<String> arguments = new ArrayList<>(List.of("start-dev", "--http-host=127.0.0.1", "--http-port=" + port));
        arguments.addAll(options);
        server = new ServerProcess(command(arguments), folder.resolve("keycloak.log"), "Listening on:");
    }

    /** Runs another command of {@code kc.sh}, such as {@code export}, once the server is closed. */
    public void run(String... arguments) {
        Outside.run(command(List.of(arguments))).succeeded();
    }

    /** Returns the processor time that the server has used. */
    public Duration cpuTime() {
        return server.cpuTime();
    }

    private ProcessBuilder command(List<String> options) {
        Path home = folder.resolve("keycloak");
        List<String> arguments =
                new ArrayList<>(List.of(home.resolve("bin/kc.sh").toString()));
        arguments.addAll(options);
        ProcessBuilder command = new ProcessBuilder(arguments).directory(home.toFile());
        Map<String, String> environment = command.environment();
        environment.put("KC_BOOTSTRAP_ADMIN_USERNAME", ADMIN);
        environment.put("KC_BOOTSTRAP_ADMIN_PASSWORD", ADMIN);
        environment.put("JAVA_HOME", System.getProperty("java.home"));
        environment.put("JAVA_OPTS", javaOptions);
        environment.put("KC_DB", "dev-mem");
        // Keycloak looks for SSSD on the system's D-Bus. This address keeps it inside its folder.
        environment.put("DBUS_SYSTEM_BUS_ADDRESS", "unix:path=" + folder.resolve("no-bus"));
        return command;
    }

    public String url(String path) {
        return "http://127.0.0.1:" + port + path;
    }

    public String log() {
        return server.log();
    }

    /** Reads a resource of the admin REST API. The path is what follows {@code /admin/realms}. */
    public String adminGet(String path) {
        return send(admin(path).GET());
    }

    /** Returns the description of the server's providers from which the admin console draws its forms. */
    public String serverInfo() {
        return send(admin("").uri(URI.create(url("/admin/serverinfo"))).GET());
    }

    /** Posts JSON to the admin REST API, asserts that Keycloak accepts it, and returns the answer. */
    public String adminPost(String path, String json) {
        return send(
                admin(path).header("Content-Type", "application/json").POST(HttpRequest.BodyPublishers.ofString(json)));
    }

    /** Replaces a resource of the admin REST API, and asserts that Keycloak accepts that. */
    public void adminPut(String path, String json) {
        send(admin(path).header("Content-Type", "application/json").PUT(HttpRequest.BodyPublishers.ofString(json)));
    }

    @Override
    public void close() {
        server.close();
    }

    /** An access token of the master realm lasts a minute, and getting one costs a password hash. */
    private HttpRequest.Builder admin(String path) {
        if (Instant.now().isAfter(tokensUsableUntil)) {
            tokensUsableUntil = Instant.now().plusSeconds(30);
            tokens = send(HttpRequest.newBuilder(URI.create(url("/realms/master/protocol/openid-connect/token")))
                    .header("Content-Type", "application/x-www-form-urlencoded")
                    .POST(HttpRequest.BodyPublishers.ofString(
                            "grant_type=password&client_id=admin-cli&username=" + ADMIN + "&password=" + ADMIN)));
        }
        return HttpRequest.newBuilder(URI.create(url("/admin/realms" + path)))
                .header("Authorization", "Bearer " + Edits.find(tokens, "\"access_token\":\"([^\"]+)"));
    }

    private String send(HttpRequest.Builder builder) {
        HttpRequest request = builder.timeout(Duration.ofMinutes(2)).build();
        HttpResponse<String> answer =
                client.sendAsync(request, HttpResponse.BodyHandlers.ofString()).join();
        assertThat(answer.statusCode()).as(() -> request + ": " + answer.body()).isBetween(200, 299);
        return answer.body();
    }

    /** Keycloak rewrites its own jars when it starts, so it must not run from the installed distribution. */
    private static void copy(Path from, Path to) throws IOException {
        try (Stream<Path> files = Files.walk(from)) {
            for (Path file : files.toList()) {
                Files.copy(file, to.resolve(from.relativize(file)), StandardCopyOption.COPY_ATTRIBUTES);
            }
        }
    }
}
