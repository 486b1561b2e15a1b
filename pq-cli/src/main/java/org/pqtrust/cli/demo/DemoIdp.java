package org.pqtrust.cli.demo;

import static java.util.Map.entry;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.pqtrust.core.PqTrustException;
import org.pqtrust.core.Protection;
import org.pqtrust.fido.PasskeyAlgorithm;
import org.pqtrust.saml.Authentication;
import org.pqtrust.saml.BrowserMessage;
import org.pqtrust.saml.IdentityProvider;
import org.pqtrust.saml.Incoming;
import org.pqtrust.saml.LogoutResult;
import org.pqtrust.saml.SingleLogout;
import org.pqtrust.saml.VerifiedRequest;
import org.pqtrust.saml.internal.shared.HtmlTemplate;

/**
 * The served demo's identity providers, which share one site and its passkeys. At every login they ask for a passkey,
 * or for a name that they accept without proof.
 */
final class DemoIdp {
    static final int LONGEST_NAME = 100;

    private static final HtmlTemplate PAGE = new HtmlTemplate("identity-provider", DemoIdp.class::getResourceAsStream);

    /** One identity provider. {@code label} is the first part of its endpoints' paths, and {@code name} heads its page. */
    record Tenant(String label, String name, IdentityProvider idp) {}

    /** A verified request, and what its user has done so far on the login page. */
    private static final class IdpLogin {
        final Tenant tenant;
        final Map<String, String> requestForm;
        final VerifiedRequest request;
        String name = DemoParties.USER;
        String notice = "";
        DemoPasskeys.@Nullable StartedCeremony ceremony;

        @Nullable
        Answer answer;

        IdpLogin(Tenant tenant, Map<String, String> requestForm) {
            this.tenant = tenant;
            this.requestForm = requestForm;
            this.request = tenant.idp().verifyRequest(requestForm);
        }
    }

    /** The response to a login, and the submission that led to it. */
    private record Answer(String route, Map<String, String> form, BrowserMessage response) {}

    private final Map<String, Function<DemoRequest, DemoReply>> routes = new HashMap<>();
    private final RecentValues<IdpLogin> logins = new RecentValues<>();
    private final DemoPasskeys passkeys;

    DemoIdp(List<Tenant> tenants, String idpUrl, String spUrl) {
        passkeys = new DemoPasskeys(idpUrl);
        DemoReply script = DemoReply.resource("text/javascript", "passkey.js");
        routes.put("GET /", request -> DemoReply.redirect(spUrl + "/"));
        routes.put("GET /passkey.js", request -> script);
        routes.put("GET /login", this::showLoginPage);
        addForm(
                "/authenticate",
                (login, request) ->
                        withName(login, request, () -> respond(login, request, DemoParties.user(login.name))));
        addForm(
                "/passkey/create",
                (login, request) ->
                        withName(login, request, () -> startCeremony(login, passkeys.startRegistration(login.name))));
        addForm("/passkey/get", (login, request) -> startCeremony(login, passkeys.startLogin()));
        addForm(
                "/passkey/finish",
                (login, request) -> withPasskey(login, request, () -> finishCeremony(login, request)));
        addForm("/passkey/software", this::logInWithSoftware);
        for (Tenant tenant : tenants) {
            routes.put("POST /" + tenant.label() + "/login", request -> receiveRequest(tenant, request));
            routes.put(
                    "POST /" + tenant.label() + "/logout",
                    request -> logOut(tenant.idp().logout(), request));
        }
    }

    DemoReply answer(DemoRequest request) {
        return routes.getOrDefault(request.route(), unknown -> Problem.NOT_FOUND.page())
                .apply(request);
    }

    /** Verifies a login request. A request that the browser brings a second time leads to the page that it has already. */
    private DemoReply receiveRequest(Tenant tenant, DemoRequest request) {
        return toLoginPage(
                logins.keyOf(login -> login.tenant.equals(tenant) && login.requestForm.equals(request.form()))
                        .orElseGet(() -> logins.add(new IdpLogin(tenant, request.form()))));
    }

    private DemoReply showLoginPage(DemoRequest request) {
        IdpLogin login = logins.get(request.field("login"));
        if (login == null || login.answer != null) {
            return (login == null ? Problem.FORGOTTEN : Problem.ANSWERED).page();
        }
        List<PasskeyAlgorithm> postQuantum = Stream.of(PasskeyAlgorithm.values())
                .filter(algorithm -> algorithm.protection() != Protection.CLASSICAL)
                .toList();
        return DemoReply.page(
                200,
                PAGE.render(Map.ofEntries(
                        entry("title", login.tenant.name()),
                        entry("issuer", login.request.issuer()),
                        entry("signature", login.request.signatureProtection().orElseThrow()),
                        entry("loginId", request.field("login")),
                        entry("longestName", LONGEST_NAME),
                        entry("user", login.name),
                        entry("notice", login.notice),
                        entry("algorithms", postQuantum))));
    }

    /** Adds a route for the login page's form. The route runs only for a login that is still open. */
    private void addForm(String path, BiFunction<IdpLogin, DemoRequest, DemoReply> route) {
        routes.put("POST " + path, request -> {
            request.requireOwnPage();
            IdpLogin login = logins.get(request.field("login"));
            if (login == null) {
                return Problem.FORGOTTEN.page();
            }
            Answer answer = login.answer;
            if (answer != null) {
                // On a double click the browser drops the first reply, so the same submission gets the same response.
                boolean repeated =
                        answer.route().equals(request.route()) && answer.form().equals(request.form());
                return repeated ? DemoReply.deliver(answer.response()) : Problem.ANSWERED.page();
            }
            if (isUsable(request.field("name"))) {
                login.name = request.field("name");
            }
            return route.apply(login, request);
        });
    }

    private static boolean isUsable(String name) {
        return !name.isBlank() && name.length() <= LONGEST_NAME;
    }

    /** Runs a step that needs the typed name, or asks for a better name. */
    private static DemoReply withName(IdpLogin login, DemoRequest request, Supplier<DemoReply> step) {
        return isUsable(request.field("name")) ? step.get() : tell(login, request, Problem.NAME_UNUSABLE.inWords());
    }

    /** Runs a step that checks a passkey. After a refusal the login stays open, and its page says what happened. */
    private static DemoReply withPasskey(IdpLogin login, DemoRequest request, Supplier<DemoReply> step) {
        try {
            return step.get();
        } catch (PqTrustException e) {
            return tell(login, request, Problem.ofPasskey(e).inWords());
        }
    }

    private DemoReply logInWithSoftware(IdpLogin login, DemoRequest request) {
        PasskeyAlgorithm algorithm = PasskeyAlgorithm.named(request.field("algorithm"));
        Supplier<DemoReply> logIn = () -> respond(login, request, passkeys.logInWithSoftware(login.name, algorithm));
        return withName(login, request, () -> withPasskey(login, request, logIn));
    }

    private static DemoReply startCeremony(IdpLogin login, DemoPasskeys.StartedCeremony started) {
        login.ceremony = started;
        return DemoReply.text("application/json", started.ceremony().options());
    }

    private DemoReply finishCeremony(IdpLogin login, DemoRequest request) {
        DemoPasskeys.StartedCeremony started = login.ceremony;
        if (started == null) {
            return tell(login, request, Problem.PASSKEY_REFUSED.inWords());
        }
        if (started.user() == null) {
            return respond(login, request, passkeys.logIn(started, request.field("credential")));
        }
        PasskeyAlgorithm algorithm =
                passkeys.register(started, request.field("credential")).algorithm();
        return tell(
                login,
                request,
                "Your passkey is registered. " + DemoPasskeys.protectionInWords(algorithm) + " Now log in with it.");
    }

    private static DemoReply respond(IdpLogin login, DemoRequest request, Authentication user) {
        BrowserMessage response = login.tenant.idp().respond(login.request, user);
        login.answer = new Answer(request.route(), request.form(), response);
        return DemoReply.deliver(response);
    }

    /** Shows the login page again, with a notice at its top. */
    private static DemoReply tell(IdpLogin login, DemoRequest request, String notice) {
        login.notice = notice;
        return toLoginPage(request.field("login"));
    }

    private static DemoReply toLoginPage(String loginId) {
        return DemoReply.redirect("/login?login=" + loginId);
    }

    private static DemoReply logOut(SingleLogout logout, DemoRequest request) {
        return DemoReply.deliver(logout.answer(logout.verify(Incoming.form(request.form())), LogoutResult.COMPLETE));
    }
}
