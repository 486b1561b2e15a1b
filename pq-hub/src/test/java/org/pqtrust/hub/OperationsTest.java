package org.pqtrust.hub;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.pqtrust.testing.Refusals.assertRefused;

import com.sun.net.httpserver.HttpServer;
import java.io.BufferedReader;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStreamReader;
import java.net.ConnectException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.net.URI;
import java.net.http.HttpRequest;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Assumptions;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.pqtrust.core.Algorithm;
import org.pqtrust.core.KeyFiles;
import org.pqtrust.core.Reason;
import org.pqtrust.saml.IdentityProvider;
import org.pqtrust.saml.LoginOptions;
import org.pqtrust.saml.LoginRequest;
import org.pqtrust.saml.ServiceProvider;
import org.pqtrust.testing.Edits;
import org.pqtrust.testing.Interop;
import org.pqtrust.testing.Outside;
import org.pqtrust.testing.TestKeys;
import org.pqtrust.xmldsig.XmlSigner;

class OperationsTest {
    private final Visitor visitor = new Visitor();
    private TestHub hub;

    @BeforeEach
    void start(@TempDir Path folder) throws IOException {
        hub = new TestHub(folder, "");
    }

    @AfterEach
    void stop() {
        hub.close();
    }

    @Test
    void aRefusalInTheLogNamesTheSettingThatLiftsIt() throws IOException {
        ServiceProvider sp = hub.sp("sp", TestHub.PURE);
        IdentityProvider idp = hub.idp("idp", TestHub.CLASSICAL);
        TestHub.answer(
                visitor, visitor.deliver(hub.start(sp, LoginOptions.defaults()).message()), idp, TestHub.ALICE);
        assertThat(hub.log().get(hub.log().size() - 1).get("message").getAsString())
                .contains("allowClassical in hub.yaml")
                .doesNotContain("()");
    }

    @Test
    void aProtectedKeyIsRefusedWithTheSettingForItsPassword() throws IOException {
        KeyFiles.writePrivate(
                TestKeys.key(Algorithm.ECDSA_P256), hub.folder.resolve("locked.key"), "secret".toCharArray());
        Path file = Files.writeString(
                hub.folder.resolve("locked.yaml"),
                Files.readString(hub.file()).replace("ecdsa-p256.key", "locked.key"));
        assertThat(assertRefused(Reason.PASSWORD_REQUIRED, () -> Hub.start(file, problem -> {})))
                .hasMessageContaining("passwordFile in hub.yaml");
    }

    @Test
    void metricsCountByPartnerAndProtectionOnTheirOwnPort() throws IOException {
        hub.login(hub.sp("sp", TestHub.PURE), hub.idp("idp", TestHub.HYBRID), TestHub.ALICE);
        visitor.get(hub.url + "/idp/unsolicited-single-sign-on?sp=stranger");
        visitor.get(hub.url + "/made-up");
        assertThat(visitor.get(hub.admin + "/metrics").body())
                .contains(
                        "pqtrust_hub_logins_total{idp=\"https://idp.example\",protection=\"hybrid\"} 1.0\n",
                        "pqtrust_hub_deliveries_total{protection=\"hybrid\",service=\"https://sp.example\"} 1.0\n",
                        "pqtrust_hub_refusals_total{partner=\"\",reason=\"UNSOLICITED_NOT_ALLOWED\"} 1.0\n",
                        "pqtrust_hub_requests_total{path=\"other\",status=\"404\"} 1.0\n",
                        "pqtrust_hub_reloads_total{outcome=\"done\"} ",
                        "\npqtrust_hub_request_seconds_sum ",
                        "\npqtrust_hub_request_seconds_count ",
                        "\npqtrust_hub_heap_bytes ",
                        "\nprocess_cpu_seconds_total ")
                .containsSubsequence(Stream.of("0.005", "0.01", "0.025", "0.05", "0.1", "0.25", "1.0", "5.0", "+Inf")
                        .map(bound -> "pqtrust_hub_request_seconds_bucket{le=\"" + bound + "\"} ")
                        .toList())
                .doesNotContain("stranger", "made-up");
        assertThat(visitor.get(hub.url + "/metrics").status()).isEqualTo(404);
        assertThat(visitor.get(hub.admin + "/idp/metadata").status()).isEqualTo(404);
        assertThat(visitor.get(hub.url + "/health").status()).isEqualTo(200);
        assertThat(visitor.get(hub.url + "/ready").status()).isEqualTo(200);
        assertThat(visitor.get(hub.url + "/sp/consume-assertion").status()).isEqualTo(405);
    }

    @Test
    void largeRequestsAreRefusedWithOrWithoutALength() throws IOException {
        hub.configure("limits: {requestBytes: 2000}");
        String url = hub.url + "/idp/single-sign-on";
        assertThat(visitor.post(url, Map.of("SAMLRequest", "A".repeat(2000))).status())
                .isEqualTo(413);
        HttpRequest.BodyPublisher chunked =
                HttpRequest.BodyPublishers.ofInputStream(() -> new ByteArrayInputStream(new byte[2001]));
        assertThat(visitor.send(HttpRequest.newBuilder(URI.create(url)).POST(chunked))
                        .status())
                .isEqualTo(413);
        hub.assertRefusal(Reason.XML_MALFORMED, visitor.post(url, Map.of("SAMLRequest", "A".repeat(1900))));
    }

    @Test
    void eachClientHasItsOwnRateAndOnlyOurProxyNamesIt() throws IOException {
        Function<String, List<Integer>> burst = prefix -> IntStream.range(0, 40)
                .mapToObj(i -> visitor.get(hub.url + "/oidc/jwks", "X-Forwarded-For", prefix.replace("#", "" + i))
                        .status())
                .toList();
        hub.configure("limits: {requestsPerSecond: 1}\nbehindProxy: true");
        assertThat(burst.apply("192.0.2.#")).containsOnly(200);
        assertThat(burst.apply("\"192.0.2.#, 198.51.100.1"))
                .startsWith(200, 200, 200, 200, 200)
                .contains(429);
        assertThat(burst.apply("2001:db8::#")).contains(429);
        hub.configure("limits: {requestsPerSecond: 1}");
        assertThat(burst.apply("203.0.113.#")).contains(429);
        assertThat(visitor.get(hub.url + "/health").status()).isEqualTo(200);
    }

    @Test
    void changedKeysAreReadWhileALoginIsUnderWayAndABrokenFileChangesNothing() throws Exception {
        ServiceProvider sp = hub.sp("sp", TestHub.PURE);
        IdentityProvider idp = hub.idp("idp", TestHub.PURE);
        LoginRequest request = hub.start(sp, LoginOptions.defaults());
        Visitor.Answer upstream = visitor.deliver(request.message());
        String before = visitor.get(hub.url + "/oidc/jwks").body();
        KeyFiles.writePrivate(TestKeys.key(Algorithm.ECDSA_P256, "next"), hub.folder.resolve("next.key"), new char[0]);
        Files.move(
                hub.folder.resolve("next.key"), hub.folder.resolve("ecdsa-p256.key"), StandardCopyOption.ATOMIC_MOVE);
        TestHub.await(() -> !visitor.get(hub.url + "/oidc/jwks").body().equals(before));
        hub.write("limits: {requestByte: 1}");
        TestHub.await(() -> !hub.problems.isEmpty());
        assertThat(hub.problems.get(0)).hasMessageContaining("line 12: \"requestByte\" is not a setting");
        assertThat(sp.finishLogin(
                                TestHub.answer(visitor, upstream, idp, TestHub.ALICE)
                                        .fields(),
                                request.state())
                        .nameId())
                .hasSize(64);
        assertThat(assertRefused(Reason.INVALID_ARGUMENT, () -> hub.configure("store: redis://127.0.0.1:1")))
                .hasMessageContaining("restart");
        Files.writeString(hub.folder.resolve("secret"), TestHub.SECRET + "x");
        assertThat(assertRefused(Reason.INVALID_ARGUMENT, () -> hub.configure("")))
                .hasMessageContaining("pairwiseSecret");
    }

    @Test
    void aFederationsFeedIsFollowedAndItsClassicalSignatureIsTheWeakestLeg() throws IOException {
        ServiceProvider sp = hub.sp("sp", TestHub.PURE);
        IdentityProvider idp = hub.idp("idp", TestHub.PURE);
        Files.delete(hub.folder.resolve("partners/idp.xml"));
        byte[] feed = XmlSigner.builder()
                .signWith(TestKeys.key(Algorithm.ECDSA_P256, "hub"))
                .build()
                .sign(idp.metadata(Instant.now().plusSeconds(3600)));
        HttpServer server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        server.createContext("/", exchange -> {
            try (exchange) {
                exchange.sendResponseHeaders(200, feed.length);
                exchange.getResponseBody().write(feed);
            }
        });
        server.start();
        try {
            String base = Files.readString(hub.file());
            String source = "{folder: partners}, {url: \"http://127.0.0.1:"
                    + server.getAddress().getPort() + "/feed\", signedBy: ecdsa-p256.crt";
            Files.writeString(hub.file(), base.replace("{folder: partners}", source + "}"));
            assertRefused(Reason.CLASSICAL_NOT_ALLOWED, hub.hub::reload);
            Files.writeString(hub.file(), base.replace("{folder: partners}", source + ", allowClassical: true}"));
            hub.hub.reload();
        } finally {
            server.stop(0);
        }
        // The last good copy serves while the source is down.
        hub.hub.reload();
        assertThat(hub.login(sp, idp, TestHub.ALICE).attributes())
                .containsEntry("urn:pqtrust:attribute:protection", List.of("classical"));
    }

    @Test
    void aRotatedLogIsOpenedAnew() throws Exception {
        Files.move(hub.folder.resolve("audit.log"), hub.folder.resolve("audit.log.1"));
        TestHub.await(() -> Files.exists(hub.folder.resolve("audit.log")));
        TestHub.await(() -> visitor.get(hub.url + "/oidc/jwks").status() == 200
                && !hub.log().isEmpty());
        assertThat(hub.log().get(0).keySet()).containsExactly("time", "application", "path", "status", "address");
    }

    @Test
    void nothingIsServedThatCannotBeLogged() throws IOException {
        Assumptions.assumeTrue(Files.exists(Path.of("/dev/full")), "There is no /dev/full to stand for a full disk");
        hub.close();
        Files.writeString(hub.file(), Files.readString(hub.file()).replace("audit.log", "/dev/full"));
        try (Hub full = Hub.start(hub.file(), hub.problems::add)) {
            assertThat(visitor.get(full.url() + "/oidc/jwks").status()).isEqualTo(503);
        }
    }

    @Test
    void aRequestThatHasBegunEndsBeforeTheHubStops() throws Exception {
        try (Socket socket = new Socket(InetAddress.getLoopbackAddress(), hub.hub.port())) {
            BufferedReader in = new BufferedReader(new InputStreamReader(socket.getInputStream(), UTF_8));
            socket.getOutputStream()
                    .write(
                            Edits.bytes(
                                    "POST /oidc/token HTTP/1.1\r\nHost: hub\r\nExpect: 100-continue\r\nContent-Length: 3\r\n\r\n"));
            assertThat(in.readLine()).contains("100");
            in.readLine();
            CompletableFuture<Void> stopping = CompletableFuture.runAsync(hub::close, task -> new Thread(task).start());
            TestHub.await(() -> {
                try (Socket probe = new Socket()) {
                    probe.connect(socket.getRemoteSocketAddress(), 500);
                    return false;
                } catch (IOException e) {
                    return e instanceof ConnectException;
                }
            });
            // While it stops, Jetty takes a second of silence for idleness.
            Thread.sleep(1500);
            socket.getOutputStream().write(Edits.bytes("a=b"));
            assertThat(in.readLine()).contains("401");
            stopping.get();
        }
    }

    @Test
    @Interop
    void openSslGetsAHybridKeyExchangeAndNoClassicalOne() throws IOException {
        hub.close();
        Files.writeString(
                hub.file(),
                Files.readString(hub.file()).replace("url: http:", "url: https:")
                        + "tls: {key: ecdsa-p256.key, cert: ecdsa-p256.crt}");
        try (Hub secure = Hub.start(hub.file(), hub.problems::add)) {
            Function<String, Outside.Result> fetch = group -> Outside.run(new ProcessBuilder(
                    "bash",
                    "-c",
                    "printf 'GET /health HTTP/1.0\\r\\n\\r\\n' | \"$0\" s_client -ign_eof -connect 127.0.0.1:$1 -groups $2",
                    Outside.peerProgram("conda/bin/openssl"),
                    String.valueOf(secure.port()),
                    group));
            assertThat(fetch.apply("X25519MLKEM768:X25519").out())
                    .contains("TLSv1.3", "X25519MLKEM768", "Strict-Transport-Security", "alive");
            assertThat(fetch.apply("X25519").out()).doesNotContain("alive");
            Files.writeString(
                    hub.file(),
                    Files.readString(hub.file())
                            .replace("cert: ecdsa-p256.crt}", "cert: ecdsa-p256.crt, allowClassical: true}"));
            secure.reload();
            assertThat(fetch.apply("X25519").out()).contains("alive");
        }
    }
}
