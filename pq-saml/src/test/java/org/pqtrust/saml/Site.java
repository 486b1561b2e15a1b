package org.pqtrust.saml;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpHandler;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.UnaryOperator;
import org.pqtrust.core.PqTrustException;

/** A web server on loopback whose pages a test sets. */
final class Site implements AutoCloseable {
    /** "path status" for each request that was answered. */
    final List<String> log = new CopyOnWriteArrayList<>();

    final Map<String, HttpHandler> handlers = new ConcurrentHashMap<>();
    private final HttpServer server;

    Site() {
        try {
            server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        server.createContext("/", exchange -> {
            try (exchange) {
                handlers.getOrDefault(
                                exchange.getRequestURI().getRawPath(), unknown -> reply(unknown, 404, new byte[0]))
                        .handle(exchange);
            }
        });
        server.start();
    }

    String url(String path) {
        return "http://127.0.0.1:" + server.getAddress().getPort() + path;
    }

    /** Serves a document with an ETag, and answers a conditional request for it with 304. */
    void publish(String path, byte[] content) {
        String tag = "\"" + Arrays.hashCode(content) + "\"";
        handlers.put(path, exchange -> {
            boolean same = tag.equals(exchange.getRequestHeaders().getFirst("If-None-Match"));
            exchange.getResponseHeaders().set("ETag", tag);
            reply(exchange, same ? 304 : 200, same ? new byte[0] : content);
        });
    }

    void serve(String path, UnaryOperator<byte[]> service) {
        handlers.put(path, exchange -> {
            try {
                reply(exchange, 200, service.apply(exchange.getRequestBody().readAllBytes()));
            } catch (PqTrustException e) {
                log.add(e.reason().name());
                reply(exchange, 403, new byte[0]);
            }
        });
    }

    void reply(HttpExchange exchange, int status, byte[] body) throws IOException {
        log.add(exchange.getRequestURI().getRawPath() + " " + status);
        exchange.sendResponseHeaders(status, body.length == 0 ? -1 : body.length);
        exchange.getResponseBody().write(body);
    }

    @Override
    public void close() {
        server.stop(0);
    }
}
