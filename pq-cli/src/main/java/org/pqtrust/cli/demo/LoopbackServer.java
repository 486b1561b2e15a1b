package org.pqtrust.cli.demo;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.Headers;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Function;
import org.pqtrust.core.PqTrustException;
import org.pqtrust.core.internal.shared.SafeFiles;
import org.pqtrust.core.internal.shared.Texts;
import org.pqtrust.saml.BrowserMessage;

/** The demo's web server, which listens on 127.0.0.1 only. */
final class LoopbackServer implements AutoCloseable {
    private static final int LONGEST_BODY = 256 * 1024;
    private static final Map<String, String> HEADERS = Map.of(
            "Cache-Control",
            "no-store",
            "X-Content-Type-Options",
            "nosniff",
            DemoReply.POLICY,
            "default-src 'none'; style-src 'self'; script-src 'self'; connect-src 'self'; form-action 'self'; frame-ancestors 'none'");

    private final HttpServer server;
    private final ExecutorService threads = Executors.newFixedThreadPool(4);

    /** Takes a port, or any free one for 0. Requests wait until {@link #serve} is called. */
    LoopbackServer(int port) throws IOException {
        server = HttpServer.create(new InetSocketAddress(InetAddress.getByAddress(new byte[] {127, 0, 0, 1}), port), 0);
    }

    int port() {
        return server.getAddress().getPort();
    }

    /** Returns the origin under a host name. Port 80 is left out, as browsers do in the Host and Origin headers. */
    String url(String host) {
        return "http://" + host + (port() == 80 ? "" : ":" + port());
    }

    String url() {
        return url("127.0.0.1");
    }

    /** Starts to answer every request with {@code handler}. */
    void serve(Function<DemoRequest, DemoReply> handler) {
        server.createContext("/", exchange -> {
            try (exchange) {
                send(answer(exchange, handler), exchange);
            }
        });
        server.setExecutor(threads);
        server.start();
    }

    private DemoReply answer(HttpExchange exchange, Function<DemoRequest, DemoReply> handler) throws IOException {
        try {
            byte[] body = SafeFiles.read(exchange.getRequestBody(), LONGEST_BODY, "the request");
            String query = Objects.requireNonNullElse(exchange.getRequestURI().getRawQuery(), "");
            boolean get = exchange.getRequestMethod().equals("GET");
            return handler.apply(new DemoRequest(
                    "http://" + exchange.getRequestHeaders().getFirst("Host"),
                    exchange.getRequestMethod() + " " + exchange.getRequestURI().getRawPath(),
                    exchange.getRequestHeaders(),
                    BrowserMessage.parseBody(get ? query : new String(body, UTF_8))));
        } catch (PqTrustException e) {
            return Problem.explain(e);
        } catch (RuntimeException e) {
            return Problem.FAILED.page(Texts.quote(e), "/");
        }
    }

    private static void send(DemoReply reply, HttpExchange exchange) throws IOException {
        Headers headers = exchange.getResponseHeaders();
        HEADERS.forEach(headers::set);
        reply.headers().forEach(headers::set);
        headers.set("Content-Type", reply.type() + "; charset=utf-8");
        byte[] bytes = exchange.getRequestMethod().equals("HEAD")
                ? new byte[0]
                : reply.body().getBytes(UTF_8);
        exchange.sendResponseHeaders(reply.status(), bytes.length == 0 ? -1 : bytes.length);
        exchange.getResponseBody().write(bytes);
    }

    @Override
    public void close() {
        server.stop(0);
        threads.shutdownNow();
    }
}
