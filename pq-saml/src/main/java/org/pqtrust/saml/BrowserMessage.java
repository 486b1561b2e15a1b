package org.pqtrust.saml;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Base64;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.pqtrust.core.PqTrustException;
import org.pqtrust.core.Reason;
import org.pqtrust.core.internal.Digest;
import org.pqtrust.core.internal.Texts;
import org.pqtrust.saml.internal.PostBinding;

/** A message for the browser to deliver by HTTP-POST. Immutable. */
public final class BrowserMessage {
    private static final String SCRIPT = "document.forms[0].submit()";

    private final String action;
    private final Map<String, String> fields;

    BrowserMessage(String action, String name, byte[] message, @Nullable String relayState) {
        Map<String, String> all = new LinkedHashMap<>();
        all.put(name, Base64.getEncoder().encodeToString(message));
        if (relayState != null) {
            all.put(PostBinding.RELAY_STATE, relayState);
        }
        this.action = action;
        this.fields = Collections.unmodifiableMap(all);
    }

    /**
     * Splits the body of a form POST into its fields, for servers that do not.
     *
     * @throws PqTrustException {@link Reason#MESSAGE_MALFORMED} for a broken escape or a repeated field
     */
    public static Map<String, String> parseBody(String body) {
        return PostBinding.parseForm(body);
    }

    /** Returns the URL to post to. */
    public String url() {
        return action;
    }

    /** Returns the fields to post, not escaped. */
    public Map<String, String> fields() {
        return fields;
    }

    /** Returns a page that posts the form by itself, with a button for browsers that run no script. Do not cache it. */
    public String html() {
        StringBuilder inputs = new StringBuilder();
        fields.forEach((name, value) ->
                inputs.append("<input type=\"hidden\" name=\"" + name + "\" value=\"" + Texts.html(value) + "\">\n"));
        return "<!DOCTYPE html>\n<html lang=\"en\"><head><meta charset=\"utf-8\"><title>Signing in</title></head><body>\n"
                + "<form method=\"post\" action=\"" + Texts.html(action) + "\">\n" + inputs
                + "<button>Continue</button></form>\n<script>" + SCRIPT + "</script></body></html>\n";
    }

    /** Returns a {@code Content-Security-Policy} header value that allows {@link #html()} its one script and no more. */
    public String contentSecurityPolicy() {
        return "default-src 'none'; script-src 'sha256-"
                + Base64.getEncoder().encodeToString(Digest.SHA256.of(SCRIPT.getBytes(UTF_8))) + "'";
    }
}
