package org.pqtrust.hub.internal.web;

import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.eclipse.jetty.io.Connection;
import org.eclipse.jetty.server.ConnectionMetaData;
import org.eclipse.jetty.server.Request;

/**
 * Closes connections that take too long to send a request's headers. Jetty's idle timeout does not, since each byte restarts it.
 * If too many are waiting, the one that has waited longest is closed, so a new client always gets in. New connections and those
 * that are kept alive wait in two queues, of which the longer gives way: a flood of one kind does not close the other.
 */
final class WaitingConnections implements Connection.Listener {
    private final int most;
    private final Duration keepAlive;
    private final Supplier<Duration> headerTime;

    // The deadline of each connection that has no request under way, in the order in which they began to wait.
    private final Map<Connection, Long> fresh = new LinkedHashMap<>();
    private final Map<Connection, Long> keptAlive = new LinkedHashMap<>();

    /** {@code keepAlive} is for how long a connection may stay silent between two requests. */
    WaitingConnections(int most, Duration keepAlive, Supplier<Duration> headerTime) {
        this.most = most;
        this.keepAlive = keepAlive;
        this.headerTime = headerTime;
    }

    @Override
    public void onOpened(Connection connection) {
        // With TLS, Jetty opens two connections at once, one inside the other. The inner one gets the requests.
        if (connection instanceof ConnectionMetaData) {
            await(connection, fresh, headerTime.get());
        }
    }

    @Override
    public void onClosed(Connection connection) {
        forget(connection);
    }

    /** Lifts the deadline of a request's connection until that request has been answered. */
    void headersArrived(Request request) {
        Connection connection = request.getConnectionMetaData().getConnection();
        forget(connection);
        Request.addCompletionListener(
                request, failure -> await(connection, keptAlive, keepAlive.plus(headerTime.get())));
    }

    /** Counts a connection as waiting again, since its client may never read the reply. */
    void replyBegins(Request request) {
        await(request.getConnectionMetaData().getConnection(), keptAlive, keepAlive.plus(headerTime.get()));
    }

    void closeOverdue() {
        long now = System.nanoTime();
        List<Connection> overdue;
        synchronized (this) {
            overdue = Stream.concat(fresh.entrySet().stream(), keptAlive.entrySet().stream())
                    .filter(entry -> now - entry.getValue() > 0)
                    .map(Map.Entry::getKey)
                    .toList();
            overdue.forEach(this::forget);
        }
        overdue.forEach(connection -> connection.getEndPoint().close());
    }

    private synchronized void forget(Connection connection) {
        fresh.remove(connection);
        keptAlive.remove(connection);
    }

    private void await(Connection connection, Map<Connection, Long> queue, Duration time) {
        Connection oldest;
        synchronized (this) {
            if (connection.getEndPoint().isOpen()) {
                queue.put(connection, System.nanoTime() + time.toNanos());
            }
            if (fresh.size() + keptAlive.size() <= most) {
                return;
            }
            oldest = (fresh.size() > keptAlive.size() ? fresh : keptAlive)
                    .keySet()
                    .iterator()
                    .next();
            forget(oldest);
        }
        oldest.getEndPoint().close();
    }
}
