package org.pqtrust.hub.internal.logout;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.pqtrust.core.PqTrustException;
import org.pqtrust.core.Reason;
import org.pqtrust.hub.internal.pages.Pages;
import org.pqtrust.hub.internal.proxy.BrowserSessions.Login;
import org.pqtrust.hub.internal.proxy.BrowserSessions.State;
import org.pqtrust.hub.internal.proxy.HubContext;
import org.pqtrust.hub.internal.proxy.PendingProxyLogin;
import org.pqtrust.hub.internal.web.Exchange;
import org.pqtrust.hub.internal.web.Json;
import org.pqtrust.hub.internal.web.Reply;

/** The pages that ask whether to log out, and that say how far a logout came. */
record LogoutPages(HubContext hub) {
    Reply question(LogoutRun run, List<Login> logins, Exchange exchange) {
        // The ticket opens only with this browser's cookie, so another site cannot post a confirmation.
        String ticket = hub.seals().seal("logout " + run.session(), Json.write(run), Duration.ofDays(1));
        return page(
                "logout",
                logins.stream().map(login -> serviceName(login.protocol(), login.service(), exchange)),
                ticket,
                null,
                exchange);
    }

    /** Returns the logout that the user has confirmed. */
    LogoutRun confirmed(Exchange exchange) {
        return hub.seals()
                .open(
                        "logout " + hub.sessions().idIn(exchange).orElse("none"),
                        exchange.fields().getOrDefault("ticket", ""))
                .map(json -> Json.read(json, LogoutRun.class))
                .orElseThrow(() -> new PqTrustException(
                        Reason.LOGIN_UNKNOWN,
                        "The confirmation is not from this browser's logout page; open that again."));
    }

    Reply result(LogoutRun run, List<Login> logins, boolean complete, Exchange exchange) {
        Stream<String> unconfirmed = Stream.concat(
                logins.stream()
                        .filter(login -> login.atService() != State.ENDED)
                        .map(login -> serviceName(login.protocol(), login.service(), exchange)),
                logins.stream()
                        .filter(login -> login.atIdp() != State.ENDED)
                        .map(login -> hub.directory().nameOf(login.idp(), exchange.locales())));
        return page(
                logins.isEmpty() ? "logoutNone" : complete ? "loggedOut" : "partlyLoggedOut",
                unconfirmed,
                "",
                run.origin() == LogoutRun.Origin.CLIENT ? run : null,
                exchange);
    }

    /** {@code fromClient} is a logout whose client the page leads back to, or null. */
    private Reply page(
            String topic, Stream<String> names, String ticket, @Nullable LogoutRun fromClient, Exchange exchange) {
        List<String> distinct = names.distinct().toList();
        String client = fromClient == null ? null : fromClient.starter();
        return hub.pages()
                .render(
                        200,
                        Pages.Template.LOGOUT,
                        topic,
                        Map.of(
                                "names",
                                distinct,
                                "anyNames",
                                !distinct.isEmpty(),
                                "ticket",
                                ticket,
                                "homeUrl",
                                fromClient == null ? "" : Objects.requireNonNullElse(fromClient.reply(), ""),
                                "serviceName",
                                client == null ? "" : serviceName(PendingProxyLogin.Protocol.OIDC, client, exchange)),
                        exchange);
    }

    private String serviceName(PendingProxyLogin.Protocol protocol, String service, Exchange exchange) {
        try {
            return hub.frontends().of(protocol).describe(service).nameFor(exchange);
        } catch (PqTrustException noLongerAPartner) {
            return service;
        }
    }
}
