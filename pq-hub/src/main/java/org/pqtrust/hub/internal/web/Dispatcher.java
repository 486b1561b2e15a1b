package org.pqtrust.hub.internal.web;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.TreeSet;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.bouncycastle.util.IPAddress;
import org.eclipse.jetty.server.Handler;
import org.eclipse.jetty.server.Request;
import org.eclipse.jetty.server.Response;
import org.eclipse.jetty.util.Callback;
import org.pqtrust.core.PqTrustException;
import org.pqtrust.core.Reason;
import org.pqtrust.core.internal.shared.Providers;
import org.pqtrust.core.internal.shared.Texts;

/**
 * Applies the rate and size limits to each request, runs its route, and records the result in the metrics and the audit
 * log.
 */
public final class Dispatcher extends Handler.Abstract {
    /** The routes and limits of one configuration. */
    public record Site(
            Map<String, Route> routes,
            ErrorPages errorPages,
            int requestBytes,
            int requestsPerSecond,
            boolean behindProxy,
            boolean secure) {}

    private static final int PROGRAM_REQUEST_BYTES = 32 << 10;
    private static final Pattern PORT = Pattern.compile("^(?:\\[(.*)](?::\\d+)?|([\\d.]+):\\d+)$");

    private final Supplier<Site> current;
    private final BooleanSupplier ready;
    private final Metrics metrics;
    private final AuditLog log;
    private final RateLimit rateLimit = new RateLimit();
    private final AtomicLong buffered = new AtomicLong();

    public Dispatcher(Supplier<Site> current, BooleanSupplier ready, Metrics metrics, AuditLog log) {
        this.current = current;
        this.ready = ready;
        this.metrics = metrics;
        this.log = log;
    }

    @Override
    public boolean handle(Request request, Response response, Callback callback) {
        String path = request.getHttpURI().getPath();
        Site site = current.get();
        Consumer<Reply> send = reply -> {
            response.setStatus(reply.status());
            reply.headers().forEach(response.getHeaders()::put);
            reply.cookies().forEach(cookie -> response.getHeaders().add("Set-Cookie", cookie));
            if (site.secure()) {
                response.getHeaders().put("Strict-Transport-Security", "max-age=31536000");
            }
            response.write(true, ByteBuffer.wrap(reply.body().getBytes(UTF_8)), callback);
        };
        Route route = path == null ? null : site.routes().get(path);
        if ("/health".equals(path)) {
            send.accept(Reply.text(200, "alive"));
        } else if ("/ready".equals(path)) {
            send.accept(ready.getAsBoolean() ? Reply.text(200, "ready") : Reply.text(503, "not ready"));
        } else if (WebServer.isAdmin(request)) {
            send.accept("/metrics".equals(path) ? metrics.scrape() : Reply.text(404, "There is no such page."));
        } else if (path == null || route == null) {
            send.accept(counted("other", Reply.text(404, "There is no such page.")));
        } else if (!route.methods().contains(request.getMethod())) {
            send.accept(counted(
                    path,
                    Reply.text(405, "This page takes another method.")
                            .with("Allow", String.join(", ", new TreeSet<>(route.methods())))));
        } else if (!rateLimit.admits(
                RateLimit.keyOf(clientAddress(request, site)), site.requestsPerSecond(), System.nanoTime())) {
            // A rate-limited request is counted but not logged, so that a flood cannot fill the disk.
            send.accept(counted(
                    path,
                    Reply.text(429, "Too many requests; try again in a moment.").with("Retry-After", "1")));
        } else {
            int limit =
                    route.forPrograms() ? Math.min(PROGRAM_REQUEST_BYTES, site.requestBytes()) : site.requestBytes();
            Consumer<Reply> counting = reply -> send.accept(counted(path, reply));
            new BodyReader(
                            request,
                            limit,
                            buffered,
                            body -> counting.accept(answer(request, site, path, route, body)),
                            counting,
                            callback::failed)
                    .start();
        }
        return true;
    }

    private Reply answer(Request request, Site site, String path, Route route, String body) {
        long start = System.nanoTime();
        Exchange exchange = new Exchange(
                request.getMethod().equals("POST"),
                request.getHttpURI().getQuery(),
                body,
                request.getHeaders()::getValuesList);
        Reply reply;
        try {
            reply = route.action().apply(exchange);
        } catch (PqTrustException e) {
            exchange.auditRefusal(e);
            reply = failure(e.reason() == Reason.STORE_UNAVAILABLE ? 503 : 400, site, route, exchange);
        } catch (RuntimeException e) {
            exchange.audit("reason", "INTERNAL_ERROR");
            exchange.audit(
                    "message",
                    e.getClass().getName() + " at "
                            + Stream.of(e.getStackTrace())
                                    .findFirst()
                                    .map(String::valueOf)
                                    .orElse("an unknown place"));
            reply = failure(500, site, route, exchange);
        }
        Map<String, Object> line = new LinkedHashMap<>();
        line.put("time", Instant.now().truncatedTo(ChronoUnit.MILLIS).toString());
        line.put("application", "pqtrust-hub");
        line.put("path", path);
        line.put("status", reply.status());
        line.put("address", Texts.printable(clientAddress(request, site)));
        line.putAll(exchange.auditFields());
        // Fail closed: the reply is withheld if its audit record cannot be written.
        if (!log.write(line)) {
            return failure(503, site, route, exchange);
        }
        countOutcome(exchange.auditFields());
        metrics.requestSeconds.observe((System.nanoTime() - start) / 1e9);
        return reply;
    }

    private void countOutcome(Map<String, Object> auditFields) {
        UnaryOperator<String> field = name -> String.valueOf(auditFields.getOrDefault(name, ""));
        if (auditFields.containsKey("reason")) {
            metrics.refusals
                    .labelValues(field.apply(auditFields.containsKey("idp") ? "idp" : "service"), field.apply("reason"))
                    .inc();
        } else if (auditFields.containsKey("protection")) {
            metrics.logins
                    .labelValues(field.apply("idp"), field.apply("idpProtection"))
                    .inc();
            metrics.deliveries
                    .labelValues(field.apply("service"), field.apply("protection"))
                    .inc();
        }
    }

    private static Reply failure(int status, Site site, Route route, Exchange exchange) {
        String reference = HexFormat.of().formatHex(Providers.randomBytes(6));
        exchange.audit("reference", reference);
        return route.forPrograms()
                ? Reply.json(status, Map.of("error", status < 500 ? "invalid_request" : "server_error"))
                : site.errorPages().page(status, exchange, reference);
    }

    private Reply counted(String path, Reply reply) {
        metrics.requests.labelValues(path, String.valueOf(reply.status())).inc();
        return reply;
    }

    /**
     * Returns the client's address. Behind a proxy that is the last address in X-Forwarded-For, which the operator's
     * own proxy added; the client can forge all earlier ones.
     */
    private static String clientAddress(Request request, Site site) {
        // Jetty's list parser honours quotes, so with an open quote a client could merge the proxy's entry into its
        // own. Split at the last comma instead.
        String hops = site.behindProxy() ? String.join(",", request.getHeaders().getValuesList("X-Forwarded-For")) : "";
        String last =
                PORT.matcher(hops.substring(hops.lastIndexOf(',') + 1).strip()).replaceFirst("$1$2");
        return IPAddress.isValid(last) ? last : Request.getRemoteAddr(request);
    }
}
