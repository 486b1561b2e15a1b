package org.pqtrust.hub.internal.web;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.pqtrust.core.PqTrustException;
import org.pqtrust.core.Reason;
import org.pqtrust.saml.BrowserMessage;
import org.pqtrust.saml.Incoming;

/** One HTTP request, read whole, with the facts that the audit log will have of it. */
public final class Exchange {
    private final boolean post;
    private final @Nullable String query;
    private final String body;
    private final Function<String, List<String>> headers;
    private final Map<String, Object> facts = new LinkedHashMap<>();

    Exchange(boolean post, @Nullable String query, String body, Function<String, List<String>> headers) {
        this.post = post;
        this.query = query;
        this.body = body;
        this.headers = headers;
    }

    public boolean isPost() {
        return post;
    }

    /** Returns the fields of a POST's body, or else of the query. A repeated one is refused. */
    public Map<String, String> fields() {
        return BrowserMessage.parseBody(post ? body : Objects.requireNonNullElse(query, ""));
    }

    public Incoming saml() {
        return post ? Incoming.form(fields()) : Incoming.query(query);
    }

    /** Returns a header that was sent exactly once. */
    public @Nullable String header(String name) {
        List<String> values = headers.apply(name);
        return values.size() == 1 ? values.get(0) : null;
    }

    /** Returns a cookie that was sent exactly once. A second one was planted by a neighbouring site. */
    public @Nullable String cookie(String name) {
        List<String> values = headers.apply("Cookie").stream()
                .flatMap(header -> Stream.of(header.split(";", -1)))
                .map(String::strip)
                .filter(cookie -> cookie.startsWith(name + "="))
                .toList();
        return values.size() == 1 ? values.get(0).substring(name.length() + 1) : null;
    }

    /** Adds a fact to the audit log. Never give it a user's identifier or an attribute's value. */
    public void note(String name, Object value) {
        facts.put(name, value);
    }

    /** An identity provider's own words may name the user, so a refusal that quotes them is noted without its message. */
    public void noteRefusal(PqTrustException refusal) {
        note("reason", refusal.reason().name());
        if (refusal.reason() != Reason.STATUS_NOT_SUCCESS && refusal.reason() != Reason.NO_PASSIVE) {
            note("message", String.valueOf(refusal.getMessage()));
        }
    }

    Map<String, Object> facts() {
        return facts;
    }
}
