package org.pqtrust.hub.internal.logout;

import static org.pqtrust.core.internal.shared.Texts.quote;

import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.pqtrust.core.PqTrustException;
import org.pqtrust.core.Reason;
import org.pqtrust.core.internal.shared.Providers;
import org.pqtrust.hub.internal.proxy.BrowserSessions;
import org.pqtrust.hub.internal.proxy.BrowserSessions.Login;
import org.pqtrust.hub.internal.proxy.BrowserSessions.State;
import org.pqtrust.hub.internal.proxy.HubContext;
import org.pqtrust.hub.internal.proxy.PendingProxyLogin;
import org.pqtrust.hub.internal.proxy.StoredAs;
import org.pqtrust.hub.internal.web.Exchange;
import org.pqtrust.hub.internal.web.Reply;
import org.pqtrust.saml.BrowserMessage;
import org.pqtrust.saml.IdentityProvider;
import org.pqtrust.saml.Incoming;
import org.pqtrust.saml.LogoutResult;
import org.pqtrust.saml.SamlRole;
import org.pqtrust.saml.SamlSession;
import org.pqtrust.saml.SingleLogout;
import org.pqtrust.saml.internal.shared.SamlFields;

/**
 * Carries a logout to every partner of a browser's session: first the OpenID Connect clients, then each service provider, then each identity provider.
 *
 * <p>A partner is marked before the browser goes there. If it never sends the browser back, the user's next logout goes on with the rest.
 */
public final class LogoutChain {
    private static final Duration STEP_LIFETIME = SamlFields.SUSPENSION;

    /**
     * A logout request that the browser has taken to a partner. Its ID is the RelayState, which only that partner learns.
     *
     * @param login the latest login with that partner, as it was before the request
     */
    @StoredAs("logout-step")
    record Step(LogoutRun run, SamlRole role, Login login) {
        String partner() {
            return role == SamlRole.IDENTITY_PROVIDER ? login.idp() : login.service();
        }

        boolean reaches(Login other) {
            return run.covers(other)
                    && (role == SamlRole.IDENTITY_PROVIDER
                            ? other.idp().equals(login.idp())
                            : !isClient(other) && other.service().equals(login.service()))
                    && other.number() <= login.number();
        }
    }

    private final HubContext hub;
    private final IdentityProvider idp;
    private final ClientLogout clients;
    private final LogoutPages pages;

    public LogoutChain(HubContext hub, IdentityProvider idp, ClientLogout clients) {
        this.hub = hub;
        this.idp = idp;
        this.clients = clients;
        this.pages = new LogoutPages(hub);
    }

    /** Asks the user whether to log out, for a request that anyone could have sent. */
    public Reply confirm(LogoutRun run, Exchange exchange) {
        List<Login> open = hub.sessions().loginsOf(run.session()).latestFirst().stream()
                .filter(login -> login.atService() == State.ACTIVE || login.atIdp() == State.ACTIVE)
                .toList();
        return open.isEmpty() ? finish(run, exchange) : pages.question(run, open, exchange);
    }

    /** Handles the hub's own logout page. */
    Reply onLogoutPage(Exchange exchange) {
        return exchange.isPost()
                ? start(pages.confirmed(exchange), exchange)
                : confirm(
                        new LogoutRun(
                                hub.sessions().idIn(exchange).orElse(""), LogoutRun.Origin.USER, null, null, null),
                        exchange);
    }

    /** Starts a logout whose request has been verified. Whoever asked has ended its own session already. */
    public Reply start(LogoutRun run, Exchange exchange) {
        List<Login> logins = covered(run);
        List<Login> confirmed = clients.end(logins.stream()
                .filter(login -> isClient(login) && login.atService() != State.ENDED)
                .toList());
        for (Login login : logins) {
            State atService = run.wasStartedBy(login) || confirmed.contains(login)
                    ? State.ENDED
                    : isClient(login) && login.atService() == State.ACTIVE ? State.ASKED : login.atService();
            Login changed = login.with(
                    atService, run.origin() == LogoutRun.Origin.IDENTITY_PROVIDER ? State.ENDED : login.atIdp());
            if (!changed.equals(login)) {
                hub.sessions().update(run.session(), changed);
            }
        }
        return proceed(run, exchange);
    }

    /** Takes a partner's answer. One that cannot be verified counts as no answer, and the logout goes on. */
    Reply onResponse(SamlRole role, Incoming incoming, Exchange exchange) {
        Step step = hub.records()
                .get(incoming.relayState().orElse(null), Step.class)
                .filter(found -> found.role() == role)
                .orElseThrow(() -> new PqTrustException(
                        Reason.LOGIN_UNKNOWN,
                        "No such logout is under way; it timed out, or the partner did not return the RelayState."));
        exchange.audit(role == SamlRole.IDENTITY_PROVIDER ? "idp" : "service", step.partner());
        try {
            if (!incoming.claimedIssuer().equals(step.partner())) {
                throw new PqTrustException(
                        Reason.ISSUER_MISMATCH,
                        "The logout response is not from " + quote(step.partner())
                                + ", which was asked; its session counts as open.");
            }
            if (partyFor(step).finish(incoming) == LogoutResult.COMPLETE) {
                mark(step, State.ENDED);
            }
        } catch (PqTrustException e) {
            passOver(e, exchange);
        }
        return proceed(step.run(), exchange);
    }

    private Reply proceed(LogoutRun run, Exchange exchange) {
        for (Step step = nextStep(run); step != null; step = nextStep(run)) {
            mark(step, State.ASKED);
            try {
                SamlSession session = SamlSession.parse(
                        step.role() == SamlRole.IDENTITY_PROVIDER
                                ? step.login().idpSession()
                                : step.login().serviceSession());
                SingleLogout party = partyFor(step);
                if (party.reaches(session)) {
                    String relayState = Providers.randomToken();
                    BrowserMessage request = party.start(session, relayState);
                    hub.records().put(relayState, step, STEP_LIFETIME);
                    return Reply.samlMessage(request);
                }
            } catch (PqTrustException e) {
                passOver(e, exchange);
            }
        }
        return finish(run, exchange);
    }

    /** Returns the next partner to ask. Only its latest login is named, since that one has replaced the others in this browser. */
    private @Nullable Step nextStep(LogoutRun run) {
        List<Login> logins = covered(run);
        return Stream.concat(
                        logins.stream()
                                .filter(login -> !isClient(login) && login.atService() == State.ACTIVE)
                                .map(login -> new Step(run, SamlRole.SERVICE_PROVIDER, login)),
                        logins.stream()
                                .filter(login -> login.atIdp() == State.ACTIVE)
                                .map(login -> new Step(run, SamlRole.IDENTITY_PROVIDER, login)))
                .findFirst()
                .orElse(null);
    }

    private void mark(Step step, State state) {
        boolean upstream = step.role() == SamlRole.IDENTITY_PROVIDER;
        for (Login login : covered(step.run())) {
            if (step.reaches(login) && (upstream ? login.atIdp() : login.atService()) != State.ENDED) {
                hub.sessions()
                        .update(
                                step.run().session(),
                                upstream ? login.with(login.atService(), state) : login.with(state, login.atIdp()));
            }
        }
    }

    /** Tells whoever asked how far the logout came. It is complete only if every partner has confirmed. */
    private Reply finish(LogoutRun run, Exchange exchange) {
        BrowserSessions.Logins all = hub.sessions().loginsOf(run.session());
        List<Login> logins = all.latestFirst().stream().filter(run::covers).toList();
        boolean complete = all.complete()
                && !logins.isEmpty()
                && logins.stream().allMatch(login -> login.atService() == State.ENDED && login.atIdp() == State.ENDED);
        LogoutResult result = complete ? LogoutResult.COMPLETE : LogoutResult.PARTIAL;
        exchange.audit("logout", result.name().toLowerCase(Locale.ROOT));
        String reply = run.reply();
        if (reply != null && run.origin() == LogoutRun.Origin.CLIENT) {
            // OpenID Connect cannot tell a client of a partial logout, so the hub tells the user, and offers the way
            // back.
            return complete || logins.isEmpty() ? Reply.redirect(reply) : pages.result(run, logins, false, exchange);
        }
        if (reply != null) {
            try {
                return Reply.samlMessage((run.origin() == LogoutRun.Origin.SERVICE_PROVIDER
                                ? idp.logout()
                                : hub.upstream().forService(run.registration()).logout())
                        .answerDeferred(reply, result));
            } catch (PqTrustException e) {
                passOver(e, exchange);
            }
        }
        return pages.result(run, logins, complete, exchange);
    }

    private List<Login> covered(LogoutRun run) {
        return hub.sessions().loginsOf(run.session()).latestFirst().stream()
                .filter(run::covers)
                .toList();
    }

    private SingleLogout partyFor(Step step) {
        return step.role() == SamlRole.SERVICE_PROVIDER
                ? idp.logout()
                : hub.upstream()
                        .forService(step.login().protocol(), step.login().service())
                        .logout();
    }

    /** Logs one partner's fault, which must not keep the others logged in. Without the store, nothing can go on. */
    private static void passOver(PqTrustException fault, Exchange exchange) {
        if (fault.reason() == Reason.STORE_UNAVAILABLE) {
            throw fault;
        }
        exchange.auditRefusal(fault);
    }

    static boolean isClient(Login login) {
        return login.protocol() == PendingProxyLogin.Protocol.OIDC;
    }
}
