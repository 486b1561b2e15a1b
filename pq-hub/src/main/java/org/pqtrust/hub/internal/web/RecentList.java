package org.pqtrust.hub.internal.web;

import java.time.Duration;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.pqtrust.core.internal.shared.Digest;

/** A cookie that lists what the user chose lately, the latest first, as digests of 16 hex digits. */
public record RecentList(Cookies cookies, String name, int most, Duration lifetime) {
    private static final int DIGITS = 16;

    /** Returns the entry that stands for a value. */
    public static String entryFor(String value) {
        return Digest.SHA256.hex(value).substring(0, DIGITS);
    }

    public List<String> in(Exchange exchange) {
        return Stream.of(cookies.in(exchange).getOrDefault(name, "").split("\\.", -1))
                .filter(entry -> entry.matches("\\p{XDigit}{" + DIGITS + "}"))
                .distinct()
                .limit(most)
                .toList();
    }

    /** Returns the {@code Set-Cookie} value that puts an entry first. */
    public String with(String entry, Exchange exchange) {
        return cookies.set(
                name,
                Stream.concat(Stream.of(entry), in(exchange).stream())
                        .distinct()
                        .limit(most)
                        .collect(Collectors.joining(".")),
                lifetime);
    }
}
