package org.pqtrust.hub.internal.web;

import static org.pqtrust.core.internal.shared.Texts.quote;

import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.concurrent.TimeUnit;
import javax.net.ssl.SSLContext;
import org.eclipse.jetty.server.HttpConfiguration;
import org.eclipse.jetty.server.Request;
import org.eclipse.jetty.server.Response;
import org.eclipse.jetty.server.SecureRequestCustomizer;
import org.eclipse.jetty.server.Server;
import org.eclipse.jetty.server.ServerConnector;
import org.eclipse.jetty.server.SslConnectionFactory;
import org.eclipse.jetty.server.handler.GracefulHandler;
import org.eclipse.jetty.util.Callback;
import org.eclipse.jetty.util.ssl.SslContextFactory;
import org.eclipse.jetty.util.thread.QueuedThreadPool;
import org.jspecify.annotations.Nullable;
import org.pqtrust.core.PqTrustException;
import org.pqtrust.core.Reason;

/** The Jetty server, with the public port and the admin port for metrics. */
public final class WebServer implements AutoCloseable {
    private static final String ADMIN = "admin";

    /** The limit on headers. A URL or a bearer token with an ML-DSA-87 signature has about 7,000 characters. */
    private static final int HEADER_BYTES = 32 << 10;

    private static final Duration IDLE = Duration.ofSeconds(30);
    private static final Duration DRAIN = Duration.ofSeconds(20);

    /** A waiting connection may hold its headers twice over, and TLS buffers. Together they get about a quarter of the heap. */
    private static final int HEAP_BYTES_A_CONNECTION = 512 << 10;

    private static final int MOST_WAITING = 10_000;
    private static final int ACCEPT_QUEUE = 1024;

    private final WaitingConnections waiting;
    private final Server server;
    private final ServerConnector main;
    private final SslContextFactory.Server tls = new SslContextFactory.Server();

    public WebServer(
            InetSocketAddress address,
            @Nullable InetSocketAddress admin,
            @Nullable SSLContext context,
            Dispatcher dispatcher) {
        this(address, admin, context, dispatcher, (int)
                Math.min(Runtime.getRuntime().maxMemory() / HEAP_BYTES_A_CONNECTION, MOST_WAITING));
    }

    WebServer(
            InetSocketAddress address,
            @Nullable InetSocketAddress admin,
            @Nullable SSLContext context,
            Dispatcher dispatcher,
            int mostWaiting) {
        // These threads only move bytes: routes run on the dispatcher's workers.
        QueuedThreadPool threads =
                new QueuedThreadPool(Math.max(32, 2 * Runtime.getRuntime().availableProcessors())) {
                    @Override
                    protected void onJobFailure(Throwable failure) {
                        dispatcher.reportIfFatal(failure);
                    }
                };
        waiting = new WaitingConnections(mostWaiting, IDLE, dispatcher::requestTime);
        threads.setName("pqtrust-hub");
        server = new Server(threads);
        if (context == null) {
            main = new ServerConnector(server, new FewHeadersFactory(http()));
        } else {
            tls.setSslContext(context);
            tls.setIncludeProtocols("TLSv1.3");
            HttpConfiguration https = http();
            // Jetty's SNI host check is off: the hub takes its URLs from the configuration, never from the Host header.
            https.addCustomizer(new SecureRequestCustomizer(false));
            main = new ServerConnector(server, new SslConnectionFactory(tls, "http/1.1"), new FewHeadersFactory(https));
        }
        add(main, address);
        if (admin != null) {
            ServerConnector connector = new ServerConnector(server, 1, 1, new FewHeadersFactory(http()));
            connector.setName(ADMIN);
            add(connector, admin);
        }
        server.setHandler(new GracefulHandler(dispatcher) {
            @Override
            public boolean handle(Request request, Response response, Callback callback) throws Exception {
                waiting.headersArrived(request);
                return super.handle(
                        request,
                        new Response.Wrapper(request, response) {
                            @Override
                            public void write(boolean last, ByteBuffer content, Callback written) {
                                waiting.replyBegins(request);
                                super.write(last, content, written);
                            }
                        },
                        callback);
            }
        });
        server.setErrorHandler(dispatcher::handleError);
        server.setStopTimeout(DRAIN.toMillis());
        try {
            server.start();
            closeOverdueConnections();
        } catch (Exception e) {
            close();
            throw new PqTrustException(
                    Reason.INVALID_ARGUMENT,
                    "Cannot listen (" + quote(e.getMessage())
                            + "); choose other addresses for listen and admin, or stop what uses them.",
                    e);
        }
    }

    static boolean isAdmin(Request request) {
        return ADMIN.equals(request.getConnectionMetaData().getConnector().getName());
    }

    public int port() {
        return main.getLocalPort();
    }

    /** Replaces the TLS context. Connections that are already open keep the old certificate. */
    public void replaceTls(SSLContext context) {
        try {
            tls.reload(factory -> factory.setSslContext(context));
        } catch (Exception e) {
            throw new PqTrustException(
                    Reason.KEY_UNUSABLE, "The new TLS key cannot be used; check it, and restart the hub.", e);
        }
    }

    /** Stops taking connections, and waits for the requests that have begun. */
    @Override
    public void close() {
        try {
            server.stop();
        } catch (Exception e) {
            System.getLogger("org.pqtrust.hub").log(System.Logger.Level.WARNING, "Some requests did not end in time.");
        }
    }

    private void closeOverdueConnections() {
        server.getScheduler().schedule(this::closeOverdueConnections, 1, TimeUnit.SECONDS);
        waiting.closeOverdue();
    }

    private void add(ServerConnector connector, InetSocketAddress address) {
        connector.setHost(address.getAddress().getHostAddress());
        connector.setPort(address.getPort());
        connector.setIdleTimeout(IDLE.toMillis());
        connector.setAcceptQueueSize(ACCEPT_QUEUE);
        connector.addEventListener(waiting);
        server.addConnector(connector);
    }

    private static HttpConfiguration http() {
        HttpConfiguration http = new HttpConfiguration();
        http.setSendServerVersion(false);
        http.setRequestHeaderSize(HEADER_BYTES);
        http.setMaxResponseHeaderSize(HEADER_BYTES);
        return http;
    }
}
