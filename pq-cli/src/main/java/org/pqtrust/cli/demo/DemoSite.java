package org.pqtrust.cli.demo;

import java.io.IOException;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.pqtrust.core.PqTrustException;
import org.pqtrust.core.Reason;
import org.pqtrust.core.internal.shared.Texts;

/**
 * Serves the demo on one loopback port under two host names, which a browser takes for two sites. The hub has a port of
 * its own.
 */
final class DemoSite implements AutoCloseable {
    private final LoopbackServer server;
    private final DemoReply style = DemoReply.resource("text/css", "demo.css");
    private final RecentValues<DemoReply> pagesAfterPost = new RecentValues<>();
    private final DemoHub hub;
    private final DemoSp sp;
    private final DemoIdp idp;

    /** Starts the site. The port (0 for any) is taken first, so that a busy one fails before the slow making of keys. */
    DemoSite(int port, DemoMode first, Consumer<PqTrustException> hubProblems) {
        try {
            server = new LoopbackServer(port);
        } catch (IOException e) {
            throw new PqTrustException(
                    Reason.INVALID_ARGUMENT,
                    "Cannot listen on 127.0.0.1 port " + port + " (" + Texts.quote(e.getMessage())
                            + "); choose another --port, or leave it out for a free one.",
                    e);
        }
        List<DemoParties> parties = Stream.of(DemoMode.values())
                .parallel()
                .map(mode -> DemoParties.generate(mode, idpUrl(), spUrl()))
                .toList();
        hub = startHub(hubProblems);
        sp = new DemoSp(parties, hub.connection(), first, "pqtrust-demo-" + server.port());
        idp = new DemoIdp(
                Stream.concat(parties.stream().map(DemoParties::tenant), hub.tenants().stream())
                        .toList(),
                idpUrl(),
                spUrl());
        server.serve(this::answer);
    }

    private DemoHub startHub(Consumer<PqTrustException> problems) {
        try {
            return new DemoHub(idpUrl(), spUrl(), problems);
        } catch (IOException e) {
            server.close();
            throw new PqTrustException(
                    Reason.FILE_UNWRITABLE,
                    "Cannot set up the demo's hub (" + Texts.quote(e.getMessage())
                            + "); make the folder for temporary files writable.",
                    e);
        } catch (RuntimeException e) {
            server.close();
            throw e;
        }
    }

    String hubUrl() {
        return hub.url();
    }

    String spUrl() {
        return server.url();
    }

    String idpUrl() {
        return server.url("localhost");
    }

    /**
     * Answers a request. A page that answers a POST is moved to an address of its own, because a browser cannot go back
     * to such a page, or reload it, without an error or a warning.
     */
    private synchronized DemoReply answer(DemoRequest request) {
        if (request.route().equals("GET /style.css")) {
            return style;
        }
        if (!List.of(spUrl(), idpUrl()).contains(request.origin())) {
            return Problem.WRONG_ADDRESS.page("", spUrl());
        }
        if (request.route().equals("GET /page")) {
            return Objects.requireNonNullElseGet(pagesAfterPost.get(request.field("id")), Problem.FORGOTTEN::page);
        }
        DemoReply reply = askParty(request);
        return request.route().startsWith("POST ") && reply.isPage()
                ? DemoReply.redirect("/page?id=" + pagesAfterPost.add(reply))
                : reply;
    }

    private DemoReply askParty(DemoRequest request) {
        try {
            return request.origin().equals(spUrl()) ? sp.answer(request) : idp.answer(request);
        } catch (PqTrustException e) {
            return Problem.explain(e);
        }
    }

    @Override
    public void close() {
        server.close();
        hub.close();
    }
}
