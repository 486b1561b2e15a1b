package org.pqtrust.hub;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.net.URI;
import java.net.http.HttpRequest;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.pqtrust.testing.Edits;

/** Clients that stall or send too much must not cost others their logins. */
class SlowClientsTest {
    private static final String LOGIN = "/idp/single-sign-on";

    private final Visitor visitor = new Visitor();
    private final List<Socket> sockets = new ArrayList<>();
    private TestHub hub;

    @BeforeEach
    void start(@TempDir Path folder) throws IOException {
        hub = new TestHub(folder, "behindProxy: true");
    }

    @AfterEach
    void stop() throws IOException {
        for (Socket socket : sockets) {
            socket.close();
        }
        hub.close();
    }

    @Test
    void stalledUploadsUseUpOnlyTheirOwnShare() throws Exception {
        int size = 16 << 20;
        hub.configure("behindProxy: true\nlimits: {requestBytes: " + size + "}");
        // A share is a 256th of the heap, or room for one body.
        long uploads = Runtime.getRuntime().maxMemory() / 256 / size + 2;
        for (int i = 0; i < uploads; i++) {
            stall(size);
        }
        TestHub.await(this::refusedUploads);
        assertThat(post("192.0.2.1", 20_000)).isEqualTo(400);
        assertThat(post("192.0.2.2", 1 << 20)).isEqualTo(400);
    }

    @Test
    void headersAndBodiesHaveDeadlinesWhetherTheyTrickleOrStop() throws Exception {
        hub.configure("limits: {requestSeconds: 1}");
        Socket headers = open("GET /health HTTP/1.1\r\nHost: hub\r\nX: ");
        Socket silent = open("POST " + LOGIN + " HTTP/1.1\r\nHost: hub\r\nContent-Length: 9000\r\n\r\n");
        Socket trickling = open("POST /oidc/token HTTP/1.1\r\nHost: hub\r\nContent-Length: 9000\r\n\r\n");
        TestHub.await(() -> Stream.of(headers, trickling)
                .filter(socket -> send(socket, new byte[] {'a'}))
                .toList()
                .isEmpty());
        silent.setSoTimeout(20_000);
        assertThat(Edits.text(silent.getInputStream().readAllBytes()))
                .startsWith("HTTP/1.1 408")
                .contains("text/html");
        assertThat(visitor.get(hub.admin + "/metrics").body()).contains("{path=\"/oidc/token\",status=\"408\"} 1.0");
    }

    @Test
    void aBrowserIsRefusedWithAPageAndAProgramWithASentence() throws IOException {
        hub.configure("limits: {requestBytes: 2000, requestsPerSecond: 1}");
        Map<String, String> large = Map.of("a", "b".repeat(2000));
        assertRefusal(404, "text/html", visitor.get(hub.url + "/made-up"));
        assertRefusal(404, "text/plain", visitor.get(hub.admin + "/made-up"));
        assertRefusal(
                405,
                "text/html",
                visitor.send(HttpRequest.newBuilder(URI.create(hub.url + LOGIN)).DELETE()));
        assertRefusal(405, "text/plain", visitor.get(hub.url + "/oidc/token"));
        assertRefusal(413, "text/html", visitor.post(hub.url + LOGIN, large));
        assertRefusal(413, "text/plain", visitor.post(hub.url + "/oidc/token", large));
        assertRefusal(431, "text/html", visitor.get(hub.url + LOGIN, "X", "a".repeat(40_000)));
        Socket manyHeaders = open("GET /health HTTP/1.1\r\nHost: hub\r\n" + "a:b\r\n".repeat(200));
        manyHeaders.setSoTimeout(20_000);
        assertThat(Edits.text(manyHeaders.getInputStream().readNBytes(12))).isEqualTo("HTTP/1.1 431");
        for (String path : List.of(LOGIN, "/oidc/jwks")) {
            Visitor.Answer limited = Stream.generate(() -> visitor.get(hub.url + path))
                    .limit(100)
                    .filter(answer -> answer.status() == 429)
                    .findFirst()
                    .orElseThrow();
            assertRefusal(429, path.equals(LOGIN) ? "text/html" : "text/plain", limited);
            assertThat(limited.headers().firstValue("Retry-After")).contains("1");
        }
    }

    private static void assertRefusal(int status, String type, Visitor.Answer answer) {
        assertThat(answer.status()).isEqualTo(status);
        assertThat(answer.headers().firstValue("Content-Type").orElseThrow()).startsWith(type);
    }

    private boolean refusedUploads() {
        return visitor.get(hub.admin + "/metrics").body().contains("status=\"429\"");
    }

    private int post(String address, int size) {
        return visitor.post(hub.url + LOGIN, Map.of("a", "b".repeat(size)), "X-Forwarded-For", address)
                .status();
    }

    private void stall(int size) throws IOException {
        send(
                open("POST " + LOGIN + " HTTP/1.1\r\nHost: hub\r\nX-Forwarded-For: 192.0.2.1\r\nContent-Length: " + size
                        + "\r\n\r\n"),
                new byte[size - 1]);
    }

    private Socket open(String start) throws IOException {
        Socket socket = new Socket(InetAddress.getLoopbackAddress(), hub.hub.port());
        sockets.add(socket);
        send(socket, Edits.bytes(start));
        return socket;
    }

    /** Returns false if the hub has closed the connection. */
    private static boolean send(Socket socket, byte[] bytes) {
        try {
            socket.getOutputStream().write(bytes);
            return true;
        } catch (IOException closed) {
            return false;
        }
    }
}
