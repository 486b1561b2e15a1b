package org.pqtrust.cli.demo;

import static java.util.Objects.requireNonNull;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.pqtrust.core.PqTrustException;
import org.pqtrust.core.Reason;
import org.pqtrust.saml.BrowserMessage;
import org.pqtrust.saml.Incoming;
import org.pqtrust.saml.LoginOptions;
import org.pqtrust.saml.LoginRequest;
import org.pqtrust.saml.LogoutResult;
import org.pqtrust.saml.ServiceProvider;
import org.pqtrust.saml.internal.shared.SamlFields;

/**
 * The served demo's service provider. All four messages of a login and logout pass through it, and it keeps them for
 * its home page. A cookie names the browser, and each message's RelayState names the login.
 */
final class DemoSp {
    private static final String RELAY_STATE = "RelayState";

    /** One choice on the home page: a mode or the hub. {@code label} is also the first part of its endpoints' paths. */
    record Connection(String label, String idpId, ServiceProvider sp) {}

    private final Map<String, Function<DemoRequest, DemoReply>> routes = new HashMap<>();
    private final RecentValues<SpLogin> logins = new RecentValues<>();
    private final RecentValues<Map<String, String>> postedResponses = new RecentValues<>();
    private final List<Connection> connections;
    private final String cookie;

    DemoSp(List<DemoParties> modes, Connection hub, DemoMode first, String cookie) {
        this.connections = Stream.concat(modes.stream().map(DemoParties::connection), Stream.of(hub))
                .toList();
        this.cookie = cookie;
        routes.put(
                "GET /",
                request -> withCookie(
                        request,
                        browser ->
                                HomePage.of(modes, first, latestLogin(request).orElse(null))));
        routes.put("POST /login", request -> withCookie(request, browser -> logIn(request, browser)));
        routes.put("GET /finish", this::finishLogin);
        routes.put("POST /logout", this::logOut);
        for (Connection connection : connections) {
            // A browser withholds a SameSite=Lax cookie from another site's POST, but sends it with the GET that
            // follows.
            routes.put(
                    "POST /" + connection.label() + "/acs",
                    request -> DemoReply.redirect("/finish?response=" + postedResponses.add(request.form())));
            routes.put("POST /" + connection.label() + "/logout", request -> finishLogout(connection, request));
        }
        IntStream.range(0, HomePage.MESSAGES.size())
                .forEach(index -> routes.put("GET /message/" + index, request -> message(request, index)));
    }

    DemoReply answer(DemoRequest request) {
        return routes.getOrDefault(request.route(), unknown -> Problem.NOT_FOUND.page())
                .apply(request);
    }

    /** Calls a route with the browser's cookie, and sets a new cookie if the browser has none. */
    private DemoReply withCookie(DemoRequest request, Function<String, DemoReply> route) {
        String browser = request.cookie(cookie).isEmpty() ? SamlFields.newId() : request.cookie(cookie);
        return route.apply(browser).with("Set-Cookie", cookie + "=" + browser + "; Path=/; HttpOnly; SameSite=Lax");
    }

    private DemoReply logIn(DemoRequest request, String browser) {
        request.requireOwnPage();
        Connection connection = connections.stream()
                .filter(each -> each.label().equals(request.field("mode")))
                .findFirst()
                .orElseThrow(() -> new PqTrustException(Reason.INVALID_ARGUMENT, "There is no such mode; choose one."));
        SpLogin login = new SpLogin(connection, browser);
        LoginRequest started = connection
                .sp()
                .startLogin(connection.idpId(), LoginOptions.defaults().relayState(logins.add(login)));
        login.state = started.state();
        login.messages.add(CapturedMessage.of(started.message().fields()));
        return DemoReply.deliver(started.message());
    }

    private DemoReply finishLogin(DemoRequest request) {
        Map<String, String> form = postedResponses.get(request.field("response"));
        SpLogin login = form == null ? null : logins.get(form.getOrDefault(RELAY_STATE, ""));
        if (form == null || login == null) {
            return Problem.FORGOTTEN.page();
        }
        if (!login.browser.equals(request.cookie(cookie))) {
            return Problem.COOKIE_LOST.page();
        }
        if (login.verified != null) {
            return login.loggedIn ? DemoReply.redirect("/") : Problem.USED.page();
        }
        login.verified = login.connection.sp().finishLogin(form, login.state);
        login.messages.add(CapturedMessage.of(form));
        latestLogin(request).ifPresent(earlier -> {
            earlier.latest = false;
            earlier.loggedIn = false;
        });
        login.latest = true;
        login.loggedIn = true;
        return DemoReply.redirect("/");
    }

    /** Ends the session here, and asks the identity provider to end its own. A second click asks again. */
    private DemoReply logOut(DemoRequest request) {
        request.requireOwnPage();
        SpLogin login = latestLogin(request).orElse(null);
        if (login == null || login.logout != null) {
            return DemoReply.redirect("/");
        }
        login.loggedIn = false;
        BrowserMessage message = login.connection
                .sp()
                .logout()
                .start(
                        requireNonNull(login.verified).session(),
                        logins.keyOf(login::equals).orElseThrow());
        login.messages.subList(2, login.messages.size()).clear();
        login.messages.add(CapturedMessage.of(message.fields()));
        return DemoReply.deliver(message);
    }

    private DemoReply finishLogout(Connection connection, DemoRequest request) {
        LogoutResult result = connection.sp().logout().finish(Incoming.form(request.form()));
        SpLogin login = logins.get(request.field(RELAY_STATE));
        if (login != null && login.messages.size() == HomePage.MESSAGES.size() - 1) {
            login.logout = result;
            login.messages.add(CapturedMessage.of(request.form()));
        }
        return DemoReply.redirect("/");
    }

    private DemoReply message(DemoRequest request, int index) {
        return latestLogin(request)
                .filter(login -> index < login.messages.size())
                .map(login ->
                        DemoReply.text("text/plain", login.messages.get(index).xml()))
                .orElseGet(Problem.NOT_FOUND::page);
    }

    private Optional<SpLogin> latestLogin(DemoRequest request) {
        return logins.keyOf(login -> login.latest && login.browser.equals(request.cookie(cookie)))
                .map(logins::get);
    }
}
