package org.pqtrust.hub.internal.proxy;

import static java.util.Objects.requireNonNull;

import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.pqtrust.core.internal.shared.Providers;
import org.pqtrust.hub.internal.web.Cookies;
import org.pqtrust.hub.internal.web.Exchange;
import org.pqtrust.saml.SamlRole;
import org.pqtrust.saml.SamlSession;

/**
 * Remembers the logins of each browser, for single logout. This is no single sign-on session: every login still goes to an identity provider.
 *
 * <p>The store cannot append to a list, so each login claims a numbered record of its own, and a counter says where the next may start.
 */
public final class BrowserSessions {
    private static final String COOKIE = "session";
    private static final Pattern RANDOM_ID = Pattern.compile("[\\w-]{43}");

    /** How many of a browser's latest logins a logout reaches. */
    private static final int MOST_LOGINS = 128;

    /** How far the logout of one side of a login has come. */
    public enum State {
        ACTIVE,
        ASKED,
        ENDED
    }

    /**
     * One login through the hub, which has left a session on each side.
     *
     * @param subject equal for the logins that one logout request covers: those of one period and one lasting identifier, or with transient ones
     * @param serviceSession an encoded {@link SamlSession}, or the ID of an OpenID Connect grant
     * @param idpSession an encoded {@link SamlSession}
     */
    @StoredAs("session-login")
    public record Login(
            int number,
            PendingProxyLogin.Protocol protocol,
            String service,
            String subject,
            String serviceSession,
            State atService,
            String idp,
            String idpSession,
            State atIdp) {
        public Login with(State service, State identityProvider) {
            return new Login(
                    number,
                    protocol,
                    this.service,
                    subject,
                    serviceSession,
                    service,
                    idp,
                    idpSession,
                    identityProvider);
        }
    }

    /** A browser's logins, the latest first, and whether those are all that may still have sessions. */
    public record Logins(List<Login> latestFirst, boolean complete) {}

    @StoredAs("session-count")
    record Count(int next) {}

    /** The number of the last login that a complete logout covered. */
    @StoredAs("session-ended")
    record AllEnded(int through) {}

    /** When the browser's latest logout began, in milliseconds since 1970. */
    @StoredAs("session-logout")
    record LastLogout(long millis) {}

    /** Finds the latest session in which a partner knows a user by some name. */
    @StoredAs("session-name")
    record Name(String session) {}

    private final SharedRecords records;
    private final Cookies cookies;
    private final @Nullable Duration lifetime;

    /** With a null lifetime the hub has no logout, and no login is remembered. */
    public BrowserSessions(SharedRecords records, Cookies cookies, @Nullable Duration lifetime) {
        this.records = records;
        this.cookies = cookies;
        this.lifetime = lifetime;
    }

    /** A session's ID, and the cookie to set if the browser had none. */
    record Current(String id, List<String> cookies) {}

    /** Returns the ID of the browser's session. It is a digest, so the store holds nothing with which to pass as the browser. */
    public Optional<String> idIn(Exchange exchange) {
        return Optional.ofNullable(cookies.in(exchange).get(COOKIE))
                .filter(RANDOM_ID.asMatchPredicate())
                .map(SharedRecords::digest);
    }

    public boolean isOf(String session, Exchange exchange) {
        return idIn(exchange).filter(session::equals).isPresent();
    }

    public void noteLogout(String session, long millis) {
        records.put(
                session,
                new LastLogout(millis),
                Collections.max(List.of(LoginBroker.LIFETIME, requireNonNull(lifetime))));
    }

    /**
     * Returns a secret that is the same for a browser's logins until its next logout. A service refuses a session index that it has just logged out, so
     * later logins need another.
     */
    String periodOf(String session) {
        return areKept()
                ? session + " "
                        + records.get(session, LastLogout.class)
                                .map(LastLogout::millis)
                                .orElse(0L)
                : Providers.randomToken();
    }

    boolean hasLoggedOutSince(String session, long millis) {
        return records.get(session, LastLogout.class)
                .filter(last -> last.millis() >= millis)
                .isPresent();
    }

    public void noteAllEnded(String session, int through) {
        records.put(session, new AllEnded(through), requireNonNull(lifetime));
    }

    Current begin(Exchange exchange) {
        return idIn(exchange).map(id -> new Current(id, List.of())).orElseGet(() -> {
            String secret = Providers.randomToken();
            return new Current(SharedRecords.digest(secret), List.of(cookies.set(COOKIE, secret, null)));
        });
    }

    boolean areKept() {
        return lifetime != null;
    }

    void add(String session, String period, PendingProxyLogin pending, String serviceSession, AuthenticatedUser user) {
        Duration kept = requireNonNull(lifetime);
        Disclosure.Value name = user.disclosure().subject();
        String subject = name == null || Disclosure.TRANSIENT.equals(name.format()) ? "" : name.content();
        int number = next(session);
        // The claim only settles a race between two tabs, so it need not last.
        while (!records.isFirstUse(session + " " + number, Login.class, Duration.ofMinutes(1))) {
            number++;
        }
        update(
                session,
                new Login(
                        number,
                        pending.protocol(),
                        pending.service(),
                        SharedRecords.digest(period + " " + subject),
                        serviceSession,
                        State.ACTIVE,
                        user.idp(),
                        user.idpSession(),
                        State.ACTIVE));
        records.put(session, new Count(number + 1), kept);
        records.put(
                nameKey(
                        SamlRole.IDENTITY_PROVIDER,
                        user.idp(),
                        SamlSession.parse(user.idpSession()).nameId()),
                new Name(session),
                kept);
        if (pending.protocol() != PendingProxyLogin.Protocol.OIDC) {
            records.put(
                    nameKey(
                            SamlRole.SERVICE_PROVIDER,
                            pending.service(),
                            SamlSession.parse(serviceSession).nameId()),
                    new Name(session),
                    kept);
        }
    }

    public void update(String session, Login login) {
        records.put(session + " " + login.number(), login, requireNonNull(lifetime));
    }

    /** Returns the session in which a partner last knew a user by this name, for a browser that withholds its cookie. */
    public Optional<String> idOf(SamlRole role, String partner, String nameId) {
        return records.get(nameKey(role, partner, nameId), Name.class).map(Name::session);
    }

    public Logins loginsOf(String session) {
        int end = next(session);
        List<Login> logins = new ArrayList<>();
        for (int number = end - 1; number >= Math.max(0, end - MOST_LOGINS); number--) {
            login(session, number).ifPresent(logins::add);
        }
        // A login that has expired from the store, or is beyond reach, may still have its sessions.
        int first = records.get(session, AllEnded.class)
                .map(ended -> ended.through() + 1)
                .filter(number -> number <= end)
                .orElse(0);
        return new Logins(
                logins, logins.stream().filter(login -> login.number() >= first).count() == end - first);
    }

    /** Returns the number after the last login's. The counter can lag, when the slower of two tabs wrote it last. */
    private int next(String session) {
        int number = records.get(session, Count.class).map(Count::next).orElse(0);
        while (login(session, number).isPresent()) {
            number++;
        }
        return number;
    }

    private Optional<Login> login(String session, int number) {
        return records.get(session + " " + number, Login.class);
    }

    private static String nameKey(SamlRole role, String partner, String nameId) {
        return String.join("\0", role.name(), partner, nameId);
    }
}
