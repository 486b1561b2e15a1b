package org.pqtrust.cli.demo;

import com.sun.net.httpserver.Headers;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.pqtrust.core.PqTrustException;
import org.pqtrust.core.Reason;

/**
 * A browser's request to the demo.
 *
 * @param route the method and the path, such as {@code GET /}
 * @param form the fields of the body, or of the query if the method is GET
 */
record DemoRequest(String origin, String route, Headers headers, Map<String, String> form) {
    String field(String name) {
        return form.getOrDefault(name, "");
    }

    /** Returns a cookie's value, or an empty string. */
    String cookie(String name) {
        return headers.getOrDefault("Cookie", List.of()).stream()
                .flatMap(header -> Stream.of(header.split("; *")))
                .filter(pair -> pair.startsWith(name + "="))
                .map(pair -> pair.substring(name.length() + 1))
                .findFirst()
                .orElse("");
    }

    void requireOwnPage() {
        if (!origin.equals(headers.getFirst("Origin"))) {
            throw new PqTrustException(
                    Reason.MESSAGE_UNSUPPORTED, "The form was not sent from the demo's own page; use that page.");
        }
    }
}
