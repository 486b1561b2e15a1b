package org.pqtrust.hub;

import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.Map;
import java.util.function.Function;
import org.pqtrust.saml.BrowserMessage;
import org.pqtrust.testing.Edits;

/** A web server for a test's own partners. It is on another site than the hub's 127.0.0.1, so that the hub's cookies have to cross. */
final class PartnerSite {
    private final HttpServer server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);

    PartnerSite() throws IOException {
        server.start();
    }

    String url(String path) {
        return "http://localhost:" + server.getAddress().getPort() + path;
    }

    /** Answers a path with the HTML that a function makes of the posted fields. */
    void serve(String path, Function<Map<String, String>, String> page) {
        server.createContext(path, exchange -> {
            try (exchange) {
                byte[] body = Edits.bytes(page.apply(BrowserMessage.parseBody(
                        Edits.text(exchange.getRequestBody().readAllBytes()))));
                exchange.getResponseHeaders().set("Content-Type", "text/html");
                exchange.sendResponseHeaders(200, body.length);
                exchange.getResponseBody().write(body);
            }
        });
    }

    void stop() {
        server.stop(0);
    }
}
