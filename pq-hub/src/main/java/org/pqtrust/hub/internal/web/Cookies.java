package org.pqtrust.hub.internal.web;

import java.time.Duration;
import java.util.HashSet;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Names and writes the hub's cookies. Over HTTPS their prefix keeps a neighbouring site from planting one. They are {@code SameSite=None}, because partners
 * post to the hub from other sites.
 */
public record Cookies(String prefix) {
    public static Cookies of(String hubUrl) {
        return new Cookies((hubUrl.startsWith("https:") ? "__Host-" : "") + "pqtrust-hub-");
    }

    /** Returns the {@code Set-Cookie} value for a cookie. A null lifetime lasts until the browser closes, and one of zero removes the cookie. */
    public String set(String name, String value, @Nullable Duration lifetime) {
        return prefix + name + "=" + value + "; Path=/" + (lifetime == null ? "" : "; Max-Age=" + lifetime.toSeconds())
                + "; Secure; HttpOnly; SameSite=None";
    }

    /** Returns the hub's cookies in a request, by their names without the prefix. One that was sent twice is left out, since either may have been planted. */
    public SortedMap<String, String> in(Exchange exchange) {
        SortedMap<String, String> values = new TreeMap<>();
        Set<String> repeated = new HashSet<>();
        for (String header : exchange.headers("Cookie")) {
            for (String cookie : header.split(";", -1)) {
                String[] pair = cookie.strip().split("=", 2);
                if (pair.length == 2
                        && pair[0].startsWith(prefix)
                        && values.put(pair[0].substring(prefix.length()), pair[1]) != null) {
                    repeated.add(pair[0].substring(prefix.length()));
                }
            }
        }
        values.keySet().removeAll(repeated);
        return values;
    }
}
