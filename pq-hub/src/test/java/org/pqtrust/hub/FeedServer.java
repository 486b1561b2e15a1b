package org.pqtrust.hub;

import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.pqtrust.core.Algorithm;
import org.pqtrust.testing.TestKeys;
import org.pqtrust.xmldsig.XmlSigner;

/** A federation's web server on loopback, which can be told to accept requests and never answer. It also plays a proxy. */
final class FeedServer implements AutoCloseable {
    final List<URI> requests = new CopyOnWriteArrayList<>();
    volatile byte[] feed;
    volatile boolean silent;

    private final HttpServer server;

    FeedServer(byte[] feed) throws IOException {
        this.feed = feed;
        server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        server.createContext("/", exchange -> {
            boolean answers = !silent;
            requests.add(exchange.getRequestURI());
            if (answers) {
                try (exchange) {
                    byte[] body = this.feed;
                    exchange.sendResponseHeaders(200, body.length);
                    exchange.getResponseBody().write(body);
                }
            }
        });
        server.start();
    }

    /** Signs metadata with the key whose certificate {@link #source} names. */
    static byte[] signed(byte[] metadata) {
        return XmlSigner.builder()
                .signWith(TestKeys.key(Algorithm.ML_DSA_44, "hub"))
                .build()
                .sign(metadata);
    }

    String address() {
        return "127.0.0.1:" + server.getAddress().getPort();
    }

    String url() {
        return "http://" + address() + "/feed";
    }

    /** Returns the item for {@code metadata} in a {@link TestHub}'s configuration. */
    String source() {
        return "{url: '" + url() + "?secret', signedBy: ml-dsa-44.crt}";
    }

    @Override
    public void close() {
        server.stop(0);
    }
}
