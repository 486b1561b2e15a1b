package org.pqtrust.hub.internal.web;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.pqtrust.testing.Edits;

class DispatcherTest {
    /** More than the buffers of two sockets hold. */
    private static final int LARGE = 16 << 20;

    private final List<Throwable> fatal = new CopyOnWriteArrayList<>();
    private final CompletableFuture<Reply> slowReply = new CompletableFuture<>();
    private final List<Socket> sockets = new ArrayList<>();
    private Dispatcher dispatcher;
    private WebServer server;
    private AuditLog log;

    @BeforeEach
    void start(@TempDir Path folder) {
        Dispatcher.Site site = new Dispatcher.Site(
                Map.of(
                        "/slow",
                        new Route(Route.GET, true, exchange -> slowReply.join()),
                        "/large",
                        new Route(Route.GET, true, exchange -> Reply.text(200, "a".repeat(LARGE))),
                        "/greedy",
                        new Route(Route.GET, true, exchange -> {
                            throw new OutOfMemoryError();
                        })),
                (status, exchange, reference) -> Reply.text(status, "page"),
                1024,
                1000,
                Duration.ofSeconds(20),
                false,
                false);
        log = new AuditLog(folder.resolve("audit.log"));
        dispatcher = new Dispatcher(
                () -> site, () -> new Readiness(true, true, List.of()), new Metrics(List::of), log, fatal::add);
    }

    @AfterEach
    void stop() throws IOException {
        slowReply.complete(Reply.text(200, ""));
        for (Socket socket : sockets) {
            socket.close();
        }
        server.close();
        log.close();
    }

    @Test
    void healthAnswersWhileEveryWorkerWaits() throws IOException {
        serve(200);
        for (int i = 0; i < 100; i++) {
            get("/slow");
        }
        assertThat(answer(get("/health"))).endsWith("alive\n");
        slowReply.complete(Reply.text(200, "late"));
        assertThat(answer(sockets.get(99))).endsWith("late\n");
    }

    @Test
    void aRouteThatRunsOutOfMemoryIsReportedAndAnswered() throws IOException {
        serve(200);
        assertThat(answer(get("/greedy"))).contains(" 500 ");
        assertThat(fatal).isNotEmpty().hasOnlyElementsOfType(OutOfMemoryError.class);
    }

    @Test
    void repliesThatNobodyReadsGiveWayToNewOnes() throws IOException {
        serve(3);
        for (int i = 0; i < 5; i++) {
            assertThat(get("/large").getInputStream().read()).isEqualTo('H');
        }
        assertThat(answer(sockets.get(0)).length()).isLessThan(LARGE);
        assertThat(answer(sockets.get(4)).length()).isGreaterThan(LARGE);
    }

    private void serve(int mostWaiting) {
        server = new WebServer(
                new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), null, null, dispatcher, mostWaiting);
    }

    private Socket get(String path) throws IOException {
        Socket socket = new Socket(InetAddress.getLoopbackAddress(), server.port());
        sockets.add(socket);
        socket.setSoTimeout(30_000);
        socket.getOutputStream().write(Edits.bytes("GET " + path + " HTTP/1.0\r\n\r\n"));
        return socket;
    }

    private static String answer(Socket socket) throws IOException {
        return Edits.text(socket.getInputStream().readAllBytes());
    }
}
