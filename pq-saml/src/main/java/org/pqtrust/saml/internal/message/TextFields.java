package org.pqtrust.saml.internal.message;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URLDecoder;
import java.net.URLEncoder;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The stored form of a list of texts. They are joined by ampersands; an absent one is empty, and any other is an equals sign and its URL encoding. */
public final class TextFields {
    private TextFields() {}

    public static String join(@Nullable Object... fields) {
        return Stream.of(fields)
                .map(field -> field == null ? "" : "=" + URLEncoder.encode(field.toString(), UTF_8))
                .collect(Collectors.joining("&"));
    }

    /** Returns the fields, or none if an escape is broken. */
    public static List<Optional<String>> split(String text) {
        try {
            return Stream.of(text.split("&", -1))
                    .map(field -> field.isEmpty()
                            ? Optional.<String>empty()
                            : Optional.of(URLDecoder.decode(field.substring(1), UTF_8)))
                    .toList();
        } catch (IllegalArgumentException broken) {
            return List.of();
        }
    }
}
