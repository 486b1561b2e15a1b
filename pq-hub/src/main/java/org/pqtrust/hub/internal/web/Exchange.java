package org.pqtrust.hub.internal.web;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.pqtrust.core.PqTrustException;
import org.pqtrust.core.Reason;
import org.pqtrust.hub.internal.config.OperatorHints;
import org.pqtrust.saml.BrowserMessage;
import org.pqtrust.saml.Incoming;

/** One HTTP request with its whole body, and what is collected for its line in the audit log and for its error page. */
public final class Exchange {
    private static final int LONGEST_LANGUAGES = 256;
    private static final int MOST_LOCALES = 4;

    private final boolean post;
    private final @Nullable String query;
    private final String body;
    private final Function<String, List<String>> headers;
    private final Map<String, Object> auditFields = new LinkedHashMap<>();
    private Problem problem = Problem.FAILED;
    private @Nullable Supplier<ServiceDescription> service;
    private String discoveryUrl = "";

    Exchange(boolean post, @Nullable String query, String body, Function<String, List<String>> headers) {
        this.post = post;
        this.query = query;
        this.body = body;
        this.headers = headers;
    }

    public boolean isPost() {
        return post;
    }

    /** Returns the form fields of a POST's body, or else of the query. A repeated field is refused. */
    public Map<String, String> fields() {
        return post ? BrowserMessage.parseBody(body) : queryFields();
    }

    public Map<String, String> queryFields() {
        return BrowserMessage.parseBody(Objects.requireNonNullElse(query, ""));
    }

    public Incoming saml() {
        return post ? Incoming.form(fields()) : Incoming.query(query);
    }

    /** Returns a header's value, or null unless the header was sent exactly once. */
    public @Nullable String header(String name) {
        List<String> values = headers.apply(name);
        return values.size() == 1 ? values.get(0) : null;
    }

    List<String> headers(String name) {
        return headers.apply(name);
    }

    /** Returns the languages that the browser asks for, the preferred one first; none if its header is unusable. */
    public List<Locale.LanguageRange> languages() {
        String header = Objects.requireNonNullElse(header("Accept-Language"), "");
        try {
            return header.length() > LONGEST_LANGUAGES ? List.of() : Locale.LanguageRange.parse(header);
        } catch (IllegalArgumentException | IndexOutOfBoundsException unusable) {
            return List.of();
        }
    }

    /** Returns the first few of those, since each is tried on every name in a federation. */
    public Locale[] locales() {
        return languages().stream()
                .filter(range -> range.getWeight() > 0)
                .limit(MOST_LOCALES)
                .map(range -> Locale.forLanguageTag(range.getRange()))
                .toArray(Locale[]::new);
    }

    /** Sets what the user is told if this request fails, and returns the refusal to throw. */
    public PqTrustException explain(Problem what, PqTrustException refusal) {
        problem = what;
        return refusal;
    }

    public Problem problem() {
        return problem;
    }

    /** Sets the service to which an error page leads back. It is described only if a page needs that. */
    public void leadBackTo(Supplier<ServiceDescription> description) {
        service = description;
    }

    /** Returns the service that the user came from, or null if it is unknown or no longer a partner. */
    public @Nullable ServiceDescription service() {
        try {
            return service == null ? null : service.get();
        } catch (PqTrustException gone) {
            return null;
        }
    }

    /** Sets the page on which the user could choose another identity provider. */
    public void offerDiscovery(String url) {
        discoveryUrl = url;
    }

    /** Returns that page, or an empty URL if there is none. */
    public String discoveryUrl() {
        return discoveryUrl;
    }

    /** Adds a field to this request's line in the audit log. Never pass a user's identifier or an attribute's value. */
    public void audit(String name, Object value) {
        auditFields.put(name, value);
    }

    /**
     * Adds a refusal to the audit log. The message is left out if it quotes the identity provider's status message,
     * which may name the user.
     */
    public void auditRefusal(PqTrustException refusal) {
        audit("reason", refusal.reason().name());
        if (refusal.reason() != Reason.STATUS_NOT_SUCCESS && refusal.reason() != Reason.NO_PASSIVE) {
            audit("message", OperatorHints.reword(refusal).getMessage());
        }
    }

    Map<String, Object> auditFields() {
        return auditFields;
    }
}
