package org.pqtrust.cli;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.pqtrust.core.PqTrustException;
import org.pqtrust.core.Reason;
import org.pqtrust.core.internal.Checks;
import org.pqtrust.saml.Authentication;
import org.pqtrust.saml.Incoming;
import org.pqtrust.saml.LogoutResult;
import org.pqtrust.saml.SingleLogout;
import org.pqtrust.saml.VerifiedRequest;

/** The served demo's identity provider. It believes any name, and asks for one at every login. */
final class DemoIdp {
    static final int LONGEST_NAME = 100;

    private record Waiting(DemoParties parties, VerifiedRequest request) {}

    private final Map<String, Function<DemoRequest, DemoReply>> routes = new HashMap<>();
    private final DemoShelf<Waiting> waiting = new DemoShelf<>();

    DemoIdp(List<DemoParties> modes, String spUrl) {
        routes.put("GET /", request -> DemoReply.redirect(spUrl + "/"));
        routes.put("POST /authenticate", this::authenticate);
        for (DemoParties parties : modes) {
            routes.put("POST " + parties.path("login"), request -> ask(parties, request));
            routes.put(
                    "POST " + parties.path("logout"),
                    request -> logOut(parties.idp().logout(), request));
        }
    }

    DemoReply answer(DemoRequest request) {
        return routes.getOrDefault(request.route(), unknown -> DemoReply.notFound())
                .apply(request);
    }

    private DemoReply ask(DemoParties parties, DemoRequest request) {
        VerifiedRequest verified = parties.idp().verifyRequest(request.form());
        return DemoReply.page(200, DemoPage.identityProvider(verified, waiting.add(new Waiting(parties, verified))));
    }

    private DemoReply authenticate(DemoRequest request) {
        request.requireOwnPage();
        Waiting login = waiting.get(request.field("login"));
        if (login == null) {
            throw new PqTrustException(Reason.LOGIN_UNKNOWN, "This login is finished or too old; start again.");
        }
        Checks.limit(request.field("name").length(), LONGEST_NAME, "characters in the name");
        Authentication user = DemoParties.user(request.field("name"));
        waiting.remove(request.field("login"));
        return DemoReply.deliver(login.parties().idp().respond(login.request(), user));
    }

    private static DemoReply logOut(SingleLogout logout, DemoRequest request) {
        return DemoReply.deliver(logout.answer(logout.verify(Incoming.form(request.form())), LogoutResult.COMPLETE));
    }
}
