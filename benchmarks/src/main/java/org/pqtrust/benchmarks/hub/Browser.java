package org.pqtrust.benchmarks.hub;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.net.HttpURLConnection;
import java.net.URI;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.LongConsumer;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import javax.net.ssl.HttpsURLConnection;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLSocketFactory;
import org.jspecify.annotations.Nullable;

/** One user's requests to a proxy, each timed from its first byte to the answer's last. */
public final class Browser {
    private static final Pattern INPUT = Pattern.compile("name=\"(\\w+)\" value=\"([^\"]*+)\"");

    private final LongConsumer latencies;
    private long lateNanos;
    private final @Nullable SSLSocketFactory tls;
    private final Map<String, String> cookies = new HashMap<>();

    /**
     * {@code lateNanos} is how far behind schedule the login began. That delay is added to the first request's latency,
     * so that a stall in the hub shows in the results.
     */
    Browser(LongConsumer latencies, long lateNanos, @Nullable SSLContext tls) {
        // Connections are kept for each factory, so with TLS each browser makes a handshake of its own.
        this.tls = tls == null ? null : tls.getSocketFactory();
        this.latencies = latencies;
        this.lateNanos = lateNanos;
    }

    Browser() {
        this(nanos -> {}, 0, null);
    }

    String get(String url) throws IOException {
        return send(url, Map.of());
    }

    static Map<String, String> form(String page) {
        return INPUT.matcher(page)
                .results()
                .collect(Collectors.toMap(input -> input.group(1), input -> input.group(2)));
    }

    /**
     * Gets a page, or posts the fields if there are any. Returns the body, or the target if the answer is a redirect.
     */
    String send(String url, Map<String, String> fields) throws IOException {
        byte[] body = fields.entrySet().stream()
                .map(field -> field.getKey() + "="
                        + field.getValue()
                                .replace("+", "%2B")
                                .replace("/", "%2F")
                                .replace("=", "%3D"))
                .collect(Collectors.joining("&"))
                .getBytes(UTF_8);
        long start = System.nanoTime() - lateNanos;
        lateNanos = 0;
        HttpURLConnection connection =
                (HttpURLConnection) URI.create(url).toURL().openConnection(java.net.Proxy.NO_PROXY);
        connection.setInstanceFollowRedirects(false);
        connection.setReadTimeout(60_000);
        connection.setRequestProperty("Cookie", String.join("; ", cookies.values()));
        if (connection instanceof HttpsURLConnection secure) {
            secure.setSSLSocketFactory(tls);
            secure.setRequestProperty("Connection", fields.containsKey("SAMLResponse") ? "close" : "keep-alive");
        }
        if (body.length > 0) {
            connection.setDoOutput(true);
            connection.getOutputStream().write(body);
        }
        try (InputStream in = connection.getInputStream()) {
            byte[] page = in.readAllBytes();
            latencies.accept(System.nanoTime() - start);
            for (String header : connection.getHeaderFields().getOrDefault("Set-Cookie", List.of())) {
                cookies.put(header.split("=", 2)[0], header.split(";", 2)[0]);
            }
            return connection.getResponseCode() == 303
                    ? connection.getHeaderField("Location")
                    : new String(page, UTF_8);
        }
    }
}
