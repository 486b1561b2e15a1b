package org.pqtrust.hub.internal.web;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.time.Duration;
import java.util.function.Consumer;
import java.util.function.IntConsumer;
import org.eclipse.jetty.io.Content;
import org.eclipse.jetty.io.EndPoint;
import org.eclipse.jetty.server.Request;

/** Reads a request's body without holding a thread while a slow client sends it. */
final class BodyReader implements Runnable {
    /** What a request is charged for Jetty's objects, beside its headers and its body. */
    private static final int OVERHEAD_BYTES = 4 << 10;

    private static final int FIELD_BYTES = 128;

    /** How often a reader that gets no bytes is woken, by Jetty's idle timeout, to look at its deadline. */
    private static final long WAKE_MILLIS = 1000;

    private final Request request;
    private final int limit;
    private final long deadline;
    private final RequestBudget.Account account;
    private final Consumer<String> done;
    private final IntConsumer refused;
    private final Consumer<Throwable> failed;
    private final EndPoint endPoint;
    private final long usualIdleMillis;
    private final ByteArrayOutputStream bytes = new ByteArrayOutputStream();

    /** {@code refused} receives an HTTP status. The account is charged until the request has been answered. */
    BodyReader(
            Request request,
            int limit,
            Duration time,
            RequestBudget.Account account,
            Consumer<String> done,
            IntConsumer refused,
            Consumer<Throwable> failed) {
        this.request = request;
        this.limit = limit;
        this.deadline = System.nanoTime() + time.toNanos();
        this.account = account;
        this.done = done;
        this.refused = refused;
        this.failed = failed;
        this.endPoint = request.getConnectionMetaData().getConnection().getEndPoint();
        this.usualIdleMillis = endPoint.getIdleTimeout();
    }

    void start() {
        Request.addCompletionListener(request, failure -> account.release());
        // Jetty would fail a request whose connection is idle while it waits for a worker.
        request.addIdleTimeoutListener(timeout -> false);
        long headers = request.getHeaders().stream()
                .mapToLong(field -> FIELD_BYTES
                        + field.getName().length()
                        + String.valueOf(field.getValue()).length())
                .sum();
        if (request.getLength() > limit) {
            refused.accept(413);
        } else if (charge(
                OVERHEAD_BYTES + headers + request.getHttpURI().asString().length())) {
            run();
        }
    }

    @Override
    public void run() {
        for (Content.Chunk chunk = request.read(); chunk != null; chunk = request.read()) {
            // Only a fatal failure ends the request. An idle timeout arrives as an empty chunk.
            if (Content.Chunk.isFailure(chunk, true)) {
                failed.accept(chunk.getFailure());
                return;
            }
            byte[] piece = new byte[chunk.remaining()];
            chunk.get(piece, 0, piece.length);
            boolean last = chunk.isLast();
            chunk.release();
            if (bytes.size() + piece.length > limit) {
                refused.accept(413);
                return;
            }
            if (!charge(piece.length)) {
                return;
            }
            bytes.writeBytes(piece);
            if (last) {
                if (endPoint.getIdleTimeout() != usualIdleMillis) {
                    endPoint.setIdleTimeout(usualIdleMillis);
                }
                done.accept(bytes.toString(UTF_8));
                return;
            }
        }
        if (System.nanoTime() - deadline > 0) {
            refused.accept(408);
        } else {
            endPoint.setIdleTimeout(WAKE_MILLIS);
            request.demand(this);
        }
    }

    /** Charges the account, or else refuses the request and returns false. */
    private boolean charge(long size) {
        RequestBudget.Outcome outcome = account.take(size);
        if (outcome != RequestBudget.Outcome.GRANTED) {
            account.release();
            refused.accept(outcome == RequestBudget.Outcome.SHARE_USED ? 429 : 503);
        }
        return outcome == RequestBudget.Outcome.GRANTED;
    }
}
