package org.pqtrust.hub.internal.web;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URLEncoder;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.pqtrust.saml.Binding;
import org.pqtrust.saml.BrowserMessage;
import org.pqtrust.saml.internal.shared.ForwardingPage;

/** An HTTP response. The factory methods forbid caching, and those for pages also forbid framing. */
public record Reply(int status, Map<String, String> headers, List<String> cookies, String body) {
    private static final String NO_FRAMES = "; frame-ancestors 'none'; base-uri 'none'";

    public static Reply of(int status, String type, String body) {
        return new Reply(
                status,
                Map.of(
                        "Content-Type",
                        type,
                        "Cache-Control",
                        "no-store",
                        "X-Content-Type-Options",
                        "nosniff",
                        "Referrer-Policy",
                        "strict-origin"),
                List.of(),
                body);
    }

    public static Reply text(int status, String text) {
        return of(status, "text/plain; charset=utf-8", text + "\n");
    }

    public static Reply json(int status, Map<String, ?> fields) {
        return of(status, "application/json", Json.write(fields));
    }

    public static Reply redirect(String url) {
        return text(303, "").with("Location", url);
    }

    public static Reply samlMessage(BrowserMessage message) {
        return message.binding() == Binding.POST
                ? html(200, message.html(), message.contentSecurityPolicy())
                : redirect(message.url());
    }

    /** Sends a message with one more parameter, which no signature covers. */
    public static Reply samlMessage(BrowserMessage message, String name, String value) {
        if (message.binding() != Binding.POST) {
            return redirect(message.url() + "&" + name + "=" + URLEncoder.encode(value, UTF_8));
        }
        Map<String, String> fields = new LinkedHashMap<>(message.fields());
        fields.put(name, value);
        return html(200, ForwardingPage.post(message.url(), fields), message.contentSecurityPolicy());
    }

    public static Reply html(int status, String page, String policy) {
        return of(status, "text/html; charset=utf-8", page).with("Content-Security-Policy", policy + NO_FRAMES);
    }

    public Reply with(String name, String value) {
        Map<String, String> more = new HashMap<>(headers);
        more.put(name, value);
        return new Reply(status, more, cookies, body);
    }

    /** Returns this reply with more {@code Set-Cookie} headers. */
    public Reply withCookies(List<String> more) {
        return new Reply(
                status, headers, Stream.concat(cookies.stream(), more.stream()).toList(), body);
    }
}
