package org.pqtrust.hub.internal.proxy;

import java.time.Duration;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.pqtrust.core.PqTrustException;
import org.pqtrust.core.Reason;
import org.pqtrust.hub.internal.web.Cookies;
import org.pqtrust.hub.internal.web.Exchange;
import org.pqtrust.hub.internal.web.Json;
import org.pqtrust.hub.internal.web.Problem;
import org.pqtrust.store.internal.shared.SealingStore;

/**
 * Keeps each request to an identity provider in a sealed cookie of its own, until the response comes. A login that is abandoned thus costs the hub
 * nothing, and a response counts only in the browser that asked for it.
 */
final class LoginCookies {
    /** What is left of a cookie once its login is answered, so that a second post gets a true explanation. */
    private static final String DONE = "done";

    private static final String NAME = "login-";

    /** The most characters in one cookie. Browsers drop one of over 4,096 with its name, so a longer value is split. */
    private static final int LONGEST = 3800;

    /** The characters that a browser's logins may take together. Web servers in front of the hub refuse a header of over 8 kB by default. */
    private static final int BUDGET = 6500;

    /** The characters of one login. With a second, its browser's requests still fit into the headers that the hub reads. */
    private static final int LONGEST_LOGIN = 9500;

    /** The values of {@code Sec-Fetch-Dest} at which a user can go on to log in. */
    private static final Set<String> NAVIGATIONS = Set.of("document", "iframe", "frame");

    /** How long after a login's start the hub can still name its service on an error page. */
    private static final Duration RECOGNISED = Duration.ofDays(7);

    private static final int HEX_DIGITS = 8;

    /**
     * One request that the hub has sent to an identity provider. The back button can cause several for one pending login.
     *
     * @param state the value that {@link ServiceProvider#finishLogin} needs
     * @param chosen whether the user chose the identity provider on the discovery page
     */
    record Attempt(PendingProxyLogin login, String idp, String state, boolean chosen) {}

    /** The RelayState of an attempt. It is sealed too, and says enough to explain a missing cookie within SAML's 80 bytes. */
    record RelayState(String text, int serviceHash, long startedMillis) {
        /** Returns how the names of the attempt's cookies begin. Names sort by age. */
        private String cookieName() {
            return NAME + Long.toString(startedMillis, Character.MAX_RADIX) + "." + text.substring(0, HEX_DIGITS) + ".";
        }
    }

    private final SealingStore seals;
    private final Cookies cookies;

    LoginCookies(SealingStore seals, Cookies cookies) {
        this.seals = seals;
        this.cookies = cookies;
    }

    RelayState newRelayState(String service) {
        long now = seals.clock().millis();
        return new RelayState(
                seals.seal(
                        "relay state",
                        HexFormat.of().toHexDigits(service.hashCode()) + Long.toString(now, Character.MAX_RADIX),
                        RECOGNISED),
                service.hashCode(),
                now);
    }

    /** Reads a RelayState, unless the hub did not make it. */
    Optional<RelayState> relayState(String text) {
        return seals.open("relay state", text)
                .map(value -> new RelayState(
                        text,
                        HexFormat.fromHexDigits(value, 0, HEX_DIGITS),
                        Long.parseLong(value.substring(HEX_DIGITS), Character.MAX_RADIX)));
    }

    /** Returns the cookies that keep an attempt, and those that remove the browser's oldest if there are too many. */
    List<String> keep(RelayState relay, Attempt attempt, Exchange exchange) {
        String sealed = seals.seal("attempt " + relay.text(), Json.write(attempt), LoginBroker.LIFETIME);
        if (sealed.length() > LONGEST_LOGIN) {
            throw new PqTrustException(
                    Reason.LIMIT_EXCEEDED,
                    "The login request is too large for the browser's cookies; send a shorter state, nonce or list of identity providers.");
        }
        // Another site could otherwise fill the browser with cookies, by loading many logins at once as images.
        String destination = exchange.header("Sec-Fetch-Dest");
        if (destination != null && !NAVIGATIONS.contains(destination)) {
            return List.of();
        }
        List<String> headers = new ArrayList<>();
        for (int at = 0; at < sealed.length(); at += LONGEST) {
            headers.add(cookies.set(
                    relay.cookieName() + at / LONGEST,
                    sealed.substring(at, Math.min(sealed.length(), at + LONGEST)),
                    LoginBroker.LIFETIME));
        }
        int used = sealed.length();
        for (Map.Entry<String, String> earlier :
                startingWith(NAME, exchange).descendingMap().entrySet()) {
            used += cookies.prefix().length()
                    + earlier.getKey().length()
                    + earlier.getValue().length();
            // A browser sends back only the names that it was given, so any other is left alone and never repeated in a
            // header.
            if (used > BUDGET && earlier.getKey().matches("[\\w.-]{1,40}") && headers.size() < 20) {
                headers.add(cookies.set(earlier.getKey(), "", Duration.ZERO));
            }
        }
        return headers;
    }

    /** Returns the attempt that a response belongs to, or refuses with the explanation that fits. */
    Attempt find(RelayState relay, Exchange exchange) {
        String sealed =
                String.join("", startingWith(relay.cookieName(), exchange).values());
        if (sealed.equals(DONE)) {
            throw exchange.explain(
                    Problem.USED,
                    new PqTrustException(Reason.REPLAYED, "The login was answered before; start a new one."));
        }
        boolean late = seals.clock().millis() >= relay.startedMillis() + LoginBroker.LIFETIME.toMillis();
        return seals.open("attempt " + relay.text(), sealed)
                .map(json -> Json.read(json, Attempt.class))
                .orElseThrow(
                        () -> exchange.explain(
                                late ? Problem.EXPIRED : Problem.COOKIE_LOST,
                                new PqTrustException(
                                        Reason.LOGIN_UNKNOWN,
                                        late
                                                ? "The login has timed out; start again."
                                                : "The browser did not send the login's cookie; allow cookies, and start again in one browser.")));
    }

    /** Returns the cookies that replace an attempt which has been answered. */
    List<String> markDone(RelayState relay, Exchange exchange) {
        return IntStream.range(
                        0, Math.min(startingWith(relay.cookieName(), exchange).size(), 10))
                .mapToObj(part -> cookies.set(
                        relay.cookieName() + part,
                        part == 0 ? DONE : "",
                        part == 0 ? LoginBroker.LIFETIME : Duration.ZERO))
                .toList();
    }

    private NavigableMap<String, String> startingWith(String start, Exchange exchange) {
        return new TreeMap<>(cookies.in(exchange).subMap(start, start + Character.MAX_VALUE));
    }
}
