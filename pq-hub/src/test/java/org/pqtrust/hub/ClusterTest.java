package org.pqtrust.hub;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.pqtrust.core.Reason;
import org.pqtrust.saml.BrowserMessage;
import org.pqtrust.saml.IdentityProvider;
import org.pqtrust.saml.LoginOptions;
import org.pqtrust.saml.LoginRequest;
import org.pqtrust.saml.ServiceProvider;
import org.pqtrust.testing.Interop;
import org.pqtrust.testing.Outside;
import org.pqtrust.testing.Ports;

/** Two nodes in processes of their own, on a real Valkey. */
@Interop
class ClusterTest {
    private static final String CALLBACK = "https://app.example/callback";
    private static final String VERIFIER = "dBjftJeZ4CVP-mB92K27uhbUJU1p1r_wW1gFWFOEjXk";
    private static final String CHALLENGE = "E9Melhoa2OwvFrEMTJguCHaoeK1t8URWbuGJSstw-cM";

    private final List<Process> processes = new ArrayList<>();
    private final List<String> nodes = new ArrayList<>();
    private final ExecutorService threads = Executors.newCachedThreadPool();
    private TestHub hub;
    private IdentityProvider idp;
    private ServiceProvider sp;

    /** One node. */
    public static void main(String[] args) throws InterruptedException {
        System.out.println(
                "http://127.0.0.1:" + Hub.start(Path.of(args[0]), problem -> {}).port());
        Thread.currentThread().join();
    }

    /** The hub in this process only introduces the parties. Its address then stands for the load balancer's. */
    @BeforeEach
    void start(@TempDir Path folder) throws IOException {
        String port = String.valueOf(Ports.reserve());
        Process valkey = launch(
                folder,
                Outside.peerProgram("valkey/bin/valkey-server"),
                "--bind",
                "127.0.0.1",
                "--port",
                port,
                "--save",
                "");
        assertThat(valkey.inputReader().lines().anyMatch(line -> line.contains("Ready to accept")))
                .isTrue();
        try (TestHub first = new TestHub(folder, "clients: {app: {redirectUris: \"" + CALLBACK + "\"}}\n")) {
            hub = first;
            idp = hub.idp("idp", TestHub.PURE);
            sp = hub.sp("sp", TestHub.PURE);
        }
        Files.writeString(
                hub.file(),
                Files.readString(hub.file())
                        .replaceAll("listen: .*\nadmin: .*", "listen: 0\nstore: redis://127.0.0.1:" + port));
        String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
        for (int i = 0; i < 2; i++) {
            launch(
                    folder,
                    java,
                    "-XX:TieredStopAtLevel=1",
                    "-cp",
                    System.getProperty("java.class.path"),
                    getClass().getName(),
                    hub.file().toString());
        }
        for (Process node : processes.subList(1, 3)) {
            nodes.add(requireNonNull(node.inputReader().readLine()));
        }
    }

    @AfterEach
    void stop() throws InterruptedException {
        threads.shutdownNow();
        for (Process process : processes) {
            process.destroyForcibly().waitFor();
        }
    }

    private Process launch(Path folder, String... command) throws IOException {
        Process process = new ProcessBuilder(command)
                .directory(folder.toFile())
                .redirectError(ProcessBuilder.Redirect.DISCARD)
                .start();
        processes.add(process);
        return process;
    }

    private Visitor.Answer post(Visitor visitor, int node, String url, Map<String, String> fields) {
        return visitor.post(url.replace(hub.url, nodes.get(node)), fields);
    }

    /** Sends the same to both nodes at once, and returns the answer of the one that accepted it, if any. */
    private Optional<Visitor.Answer> race(Visitor visitor, String url, Map<String, String> fields) {
        List<CompletableFuture<Visitor.Answer>> tries = Stream.of(0, 1)
                .map(node -> CompletableFuture.supplyAsync(() -> post(visitor, node, url, fields), threads)
                        .exceptionally(dead -> null))
                .toList();
        List<Visitor.Answer> accepted = tries.stream()
                .map(CompletableFuture::join)
                .filter(answer -> answer != null && answer.status() < 400)
                .toList();
        assertThat(accepted).hasSizeLessThan(2);
        return accepted.stream().findFirst();
    }

    /** Returns false where a node died after it had taken the message, so that the user has to start again. */
    private boolean login(boolean saml) {
        Visitor visitor = new Visitor();
        LoginRequest request = hub.start(sp, LoginOptions.defaults());
        Optional<Visitor.Answer> answer = (saml
                        ? race(
                                visitor,
                                request.message().url(),
                                request.message().fields())
                        : Optional.of(post(
                                visitor,
                                1,
                                hub.url + "/oidc/authorize",
                                Map.of(
                                        "client_id",
                                        "app",
                                        "redirect_uri",
                                        CALLBACK,
                                        "response_type",
                                        "code",
                                        "scope",
                                        "openid",
                                        "code_challenge",
                                        CHALLENGE,
                                        "code_challenge_method",
                                        "S256"))))
                .map(upstream -> idp.respond(idp.verifyRequest(upstream.fields()), TestHub.ALICE))
                .flatMap(response -> race(visitor, response.url(), response.fields()));
        return saml
                ? answer.map(response -> sp.finishLogin(response.fields(), request.state()))
                        .isPresent()
                : answer.flatMap(redirect -> race(
                                visitor,
                                hub.url + "/oidc/token",
                                Map.of(
                                        "grant_type",
                                        "authorization_code",
                                        "client_id",
                                        "app",
                                        "code",
                                        redirect.fields().get("code"),
                                        "redirect_uri",
                                        CALLBACK,
                                        "code_verifier",
                                        VERIFIER)))
                        .map(tokens -> tokens.text("id_token"))
                        .isPresent();
    }

    @Test
    void anyNodeServesAnyStepAndOneMayDie() throws Exception {
        Visitor visitor = new Visitor();
        LoginRequest request = hub.start(sp, LoginOptions.defaults());
        Visitor.Answer upstream =
                post(visitor, 0, request.message().url(), request.message().fields());
        BrowserMessage response = idp.respond(idp.verifyRequest(upstream.fields()), TestHub.ALICE);

        AtomicInteger done = new AtomicInteger();
        AtomicInteger retried = new AtomicInteger();
        List<Future<?>> users = IntStream.range(0, 4)
                .<Future<?>>mapToObj(user -> threads.submit(() -> {
                    for (int i = 0; i < 25; i++) {
                        if (!login(i % 2 == 0)) {
                            retried.incrementAndGet();
                            assertThat(login(i % 2 == 0)).isTrue();
                        }
                        if (done.incrementAndGet() == 50) {
                            processes.get(1).destroyForcibly();
                        }
                    }
                }))
                .toList();
        for (Future<?> user : users) {
            user.get();
        }
        assertThat(processes.get(1).isAlive()).isFalse();
        assertThat(retried.get()).isLessThanOrEqualTo(users.size());
        assertThat(sp.finishLogin(
                                post(visitor, 1, response.url(), response.fields())
                                        .fields(),
                                request.state())
                        .nameId())
                .hasSize(64);

        processes.get(0).destroyForcibly().waitFor();
        TestHub.await(() -> visitor.get(nodes.get(1) + "/ready").status() == 503);
        BrowserMessage next = hub.start(sp, LoginOptions.defaults()).message();
        assertThat(post(visitor, 1, next.url(), next.fields()).status()).isEqualTo(503);
        hub.assertLogged(Reason.STORE_UNAVAILABLE);
    }
}
