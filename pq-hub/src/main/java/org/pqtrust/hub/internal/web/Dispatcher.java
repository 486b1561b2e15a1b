package org.pqtrust.hub.internal.web;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.TreeSet;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.bouncycastle.util.IPAddress;
import org.eclipse.jetty.server.Handler;
import org.eclipse.jetty.server.Request;
import org.eclipse.jetty.server.Response;
import org.eclipse.jetty.server.handler.ErrorHandler;
import org.eclipse.jetty.util.Callback;
import org.pqtrust.core.PqTrustException;
import org.pqtrust.core.Reason;
import org.pqtrust.core.internal.shared.Providers;
import org.pqtrust.core.internal.shared.Texts;

/**
 * Applies the rate and size limits to each request, runs its route, and records the result in the metrics and the audit
 * log. Routes run on worker threads of their own, so that {@code /health} answers however long they wait.
 */
public final class Dispatcher extends Handler.Abstract {
    /** The routes and limits of one configuration. */
    public record Site(
            Map<String, Route> routes,
            ErrorPages errorPages,
            int requestBytes,
            int requestsPerSecond,
            Duration requestTime,
            boolean behindProxy,
            boolean secure) {}

    private static final int PROGRAM_REQUEST_BYTES = 32 << 10;
    private static final Pattern PORT = Pattern.compile("^(?:\\[(.*)](?::\\d+)?|([\\d.]+):\\d+)$");

    private static final Map<Integer, String> REFUSALS = Map.of(
            404, "There is no such page.",
            405, "This page takes another method.",
            408, "The request took too long to arrive; try again.",
            413, "The request is too large; send less.",
            429, "Too many requests; try again in a moment.",
            503, "The hub is busy; try again in a moment.");

    private final Supplier<Site> current;
    private final Supplier<Readiness> readiness;
    private final Metrics metrics;
    private final AuditLog log;
    private final Consumer<Throwable> outOfMemory;
    private final RateLimit rateLimit = new RateLimit();
    private final RequestBudget budget = new RequestBudget(Runtime.getRuntime().maxMemory() / 32);

    /** Runs the routes. The budget bounds its queue. */
    private final ExecutorService workers = Executors.newFixedThreadPool(
            Math.max(16, 8 * Runtime.getRuntime().availableProcessors()),
            task -> new Thread(task, "pqtrust-hub-route"));

    /** Runs the routes for large bodies, one for each 256 MB of heap: as a DOM, a body can take twenty times its size. */
    private final ExecutorService largeBodyWorkers = Executors.newFixedThreadPool(
            (int) Math.max(1, Runtime.getRuntime().maxMemory() >> 28), task -> new Thread(task, "pqtrust-hub-large"));

    /** {@code outOfMemory} is told of each {@link OutOfMemoryError} in a thread of the server. */
    public Dispatcher(
            Supplier<Site> current,
            Supplier<Readiness> readiness,
            Metrics metrics,
            AuditLog log,
            Consumer<Throwable> outOfMemory) {
        this.current = current;
        this.readiness = readiness;
        this.metrics = metrics;
        this.log = log;
        this.outOfMemory = outOfMemory;
    }

    @Override
    public boolean handle(Request request, Response response, Callback callback) {
        String path = request.getHttpURI().getPath();
        Site site = current.get();
        Consumer<Reply> send = reply -> send(reply, site, response, callback);
        Route route = path == null ? null : site.routes().get(path);
        if ("/health".equals(path)) {
            send.accept(Reply.text(200, "alive"));
        } else if ("/ready".equals(path)) {
            // The details name the sources, so only the admin port gives them.
            send.accept(readiness
                    .get()
                    .reply(WebServer.isAdmin(request)
                            && "verbose".equals(request.getHttpURI().getQuery())));
        } else if (WebServer.isAdmin(request)) {
            send.accept("/metrics".equals(path) ? metrics.scrape() : refusal(404, request, site));
        } else if (path == null || route == null) {
            send.accept(counted("other", refusal(404, request, site)));
        } else if (!route.methods().contains(request.getMethod())) {
            send.accept(counted(
                    path,
                    refusal(405, request, site).with("Allow", String.join(", ", new TreeSet<>(route.methods())))));
        } else {
            admit(request, site, path, route, reply -> send.accept(counted(path, reply)), callback);
        }
        return true;
    }

    /** Answers a request that Jetty refused or failed, as it does with broken HTTP and while the hub stops. */
    boolean handleError(Request request, Response response, Callback callback) {
        if (request.getAttribute(ErrorHandler.ERROR_EXCEPTION) instanceof Throwable failure) {
            reportIfFatal(failure);
        }
        Site site = current.get();
        send(refusal(response.getStatus(), request, site), site, response, callback);
        return true;
    }

    void reportIfFatal(Throwable failure) {
        if (failure instanceof OutOfMemoryError) {
            outOfMemory.accept(failure);
        }
    }

    Duration requestTime() {
        return current.get().requestTime();
    }

    @Override
    protected void doStop() throws Exception {
        workers.shutdownNow();
        largeBodyWorkers.shutdownNow();
        super.doStop();
    }

    /** Runs a route, if the request is within the limits. One that is not is counted but not logged, so that a flood cannot fill the disk. */
    private void admit(Request request, Site site, String path, Route route, Consumer<Reply> send, Callback callback) {
        String client = RateLimit.keyOf(clientAddress(request, site));
        if (!rateLimit.admits(client, site.requestsPerSecond(), System.nanoTime())) {
            send.accept(refusal(429, request, site));
            return;
        }
        Consumer<String> run = body -> workersFor(body).execute(() -> {
            try {
                send.accept(answer(request, site, path, route, body));
            } catch (RuntimeException | Error e) {
                reportIfFatal(e);
                callback.failed(e);
            }
        });
        new BodyReader(
                        request,
                        route.forPrograms()
                                ? Math.min(PROGRAM_REQUEST_BYTES, site.requestBytes())
                                : site.requestBytes(),
                        site.requestTime(),
                        budget.new Account(client, site.requestBytes()),
                        run,
                        status -> send.accept(refusal(status, request, site).with("Connection", "close")),
                        callback::failed)
                .start();
    }

    private ExecutorService workersFor(String body) {
        return body.length() > RequestBudget.FIRST_BYTES ? largeBodyWorkers : workers;
    }

    private static void send(Reply reply, Site site, Response response, Callback callback) {
        response.setStatus(reply.status());
        reply.headers().forEach(response.getHeaders()::put);
        reply.cookies().forEach(cookie -> response.getHeaders().add("Set-Cookie", cookie));
        if (site.secure()) {
            response.getHeaders().put("Strict-Transport-Security", "max-age=31536000");
        }
        response.write(true, ByteBuffer.wrap(reply.body().getBytes(UTF_8)), callback);
    }

    /** Returns the answer to a request that reaches no route: a page for a browser, and a sentence for a program. */
    private static Reply refusal(int status, Request request, Site site) {
        Route route = site.routes().get(String.valueOf(request.getHttpURI().getPath()));
        Reply reply = WebServer.isAdmin(request) || (route != null && route.forPrograms())
                ? Reply.text(status, REFUSALS.getOrDefault(status, "The request cannot be served (" + status + ")."))
                : site.errorPages().page(status, exchange(request, ""), "");
        return status == 429 ? reply.with("Retry-After", "1") : reply;
    }

    private static Exchange exchange(Request request, String body) {
        return new Exchange(
                request.getMethod().equals("POST"),
                request.getHttpURI().getQuery(),
                body,
                request.getHeaders()::getValuesList);
    }

    private Reply answer(Request request, Site site, String path, Route route, String body) {
        long start = System.nanoTime();
        Exchange exchange = exchange(request, body);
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
