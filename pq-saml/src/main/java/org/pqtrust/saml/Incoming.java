package org.pqtrust.saml;

import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.pqtrust.core.Limits;
import org.pqtrust.core.PqTrustException;
import org.pqtrust.core.Reason;
import org.pqtrust.saml.internal.artifact.Artifact;
import org.pqtrust.saml.internal.binding.PostBinding;
import org.pqtrust.saml.internal.binding.ReceivedMessage;
import org.pqtrust.saml.internal.binding.RedirectBinding;

/**
 * What a browser brought to an endpoint. Nothing in it is verified. Immutable.
 *
 * <pre>{@code
 * Incoming incoming = request.getMethod().equals("GET")
 *         ? Incoming.query(request.getQueryString())
 *         : Incoming.form(postedFields);
 * }</pre>
 */
public final class Incoming {
    private final Map<String, String> fields;
    private final @Nullable String query;

    private Incoming(Map<String, String> fields, @Nullable String query) {
        this.fields = fields;
        this.query = query;
    }

    /** Takes the fields of a POST. */
    public static Incoming form(Map<String, String> fields) {
        return new Incoming(new HashMap<>(fields), null);
    }

    /**
     * Takes the query string of a GET exactly as it arrived, not decoded, because the signature covers its escapes.
     *
     * @param rawQuery what follows the question mark; null if the URL has none
     * @throws PqTrustException {@link Reason#MESSAGE_MALFORMED} for a broken escape or a repeated field
     */
    public static Incoming query(@Nullable String rawQuery) {
        String query = Objects.requireNonNullElse(rawQuery, "");
        return new Incoming(PostBinding.parseForm(query), query);
    }

    /** Returns whether the browser brought a request. A logout endpoint gets both requests and responses. */
    public boolean isRequest() {
        return fields.containsKey(PostBinding.REQUEST);
    }

    /**
     * Returns whether the message is part of a logout, for a URL that takes logins too.
     *
     * @throws PqTrustException if the browser brought no SAML message
     */
    public boolean isLogout() {
        return readAny(Limits.defaults()).root().getLocalName().startsWith("Logout");
    }

    /**
     * Returns whom the message names as its sender. Anyone can write any name there.
     *
     * @throws PqTrustException if the browser brought no SAML message with an Issuer
     */
    public String claimedIssuer() {
        return readAny(Limits.defaults()).claimedResponder();
    }

    /** Returns the {@code RelayState}. Anyone can set it, so never redirect to it unchecked. */
    public Optional<String> relayState() {
        return Optional.ofNullable(PostBinding.relayState(fields));
    }

    Optional<String> field(String name) {
        return Optional.ofNullable(fields.get(name));
    }

    boolean isQuery() {
        return query != null;
    }

    @Nullable
    String artifact() {
        return fields.get(Artifact.FIELD);
    }

    /** Reads whichever protocol message the browser brought. */
    ReceivedMessage readAny(Limits limits) {
        return read(isRequest() ? PostBinding.REQUEST : PostBinding.RESPONSE, ReceivedMessage.ANY, limits);
    }

    ReceivedMessage read(String field, String type, Limits limits) {
        if (fields.containsKey(PostBinding.REQUEST) && fields.containsKey(PostBinding.RESPONSE)) {
            throw new PqTrustException(
                    Reason.MESSAGE_MALFORMED, "The browser brought both a request and a response; send one.");
        }
        byte[] decoded = PostBinding.message(fields, field, limits);
        return query == null
                ? ReceivedMessage.parsePosted(decoded, type, limits)
                : ReceivedMessage.parse(RedirectBinding.inflate(decoded, limits), type, limits)
                        .signedBy(RedirectBinding.signature(query, fields, field));
    }
}
