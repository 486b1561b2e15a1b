package org.pqtrust.saml;

import static org.pqtrust.core.internal.shared.Texts.quote;

import com.google.errorprone.annotations.CheckReturnValue;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.pqtrust.core.PqTrustException;
import org.pqtrust.core.Reason;
import org.pqtrust.saml.internal.message.SamlValues;

/**
 * A name, a description or a URL, in any number of languages. Immutable.
 *
 * <pre>{@code
 * LocalizedText name = LocalizedText.of("en", "University of Bern").and("de", "Universität Bern");
 * String shown = name.in(Locale.forLanguageTag("de-CH")).orElseThrow();
 * }</pre>
 */
public final class LocalizedText {
    private static final LocalizedText EMPTY = new LocalizedText(Map.of());
    private static final Pattern LANGUAGE_TAG = Pattern.compile("[A-Za-z]{1,8}(-[A-Za-z0-9]{1,8}){0,8}");

    private final Map<String, String> texts;

    private LocalizedText(Map<String, String> texts) {
        this.texts = texts;
    }

    /** Returns the text in no language. */
    public static LocalizedText empty() {
        return EMPTY;
    }

    /** Starts with one language, given as a tag such as {@code en} or {@code pt-BR}. */
    public static LocalizedText of(String language, String text) {
        return EMPTY.and(language, text);
    }

    /** Adds a language that this text does not have yet. */
    @CheckReturnValue
    public LocalizedText and(String language, String text) {
        checkLanguage(language);
        if (texts.keySet().stream().anyMatch(language::equalsIgnoreCase)) {
            throw new PqTrustException(
                    Reason.INVALID_ARGUMENT, "The language " + quote(language) + " is given twice; remove one.");
        }
        String checked = SamlValues.description(text, "text");
        if (texts.isEmpty()) {
            return new LocalizedText(Map.of(language, checked));
        }
        Map<String, String> more = new LinkedHashMap<>(texts);
        more.put(language, checked);
        return new LocalizedText(Collections.unmodifiableMap(more));
    }

    /** Returns each text by its language tag, in the order in which they were given. */
    public Map<String, String> byLanguage() {
        return texts;
    }

    /** Returns whether there is no text in any language. */
    public boolean isEmpty() {
        return texts.isEmpty();
    }

    /**
     * Returns the text for a reader who prefers these languages, in this order. A text for another region of the same language counts.
     * If none fits, the result is the English text, or else the first.
     */
    public Optional<String> in(Locale... preferred) {
        for (int i = 0; texts.size() > 1 && i <= preferred.length; i++) {
            String text = textFor(i < preferred.length ? preferred[i] : Locale.ENGLISH);
            if (text != null) {
                return Optional.of(text);
            }
        }
        return texts.isEmpty()
                ? Optional.empty()
                : Optional.of(texts.values().iterator().next());
    }

    static void checkLanguage(String tag) {
        if (!LANGUAGE_TAG.matcher(tag).matches()) {
            throw new PqTrustException(
                    Reason.INVALID_ARGUMENT, quote(tag) + " is not a language tag; write it like en or pt-BR.");
        }
    }

    /** Returns the text for this locale, or else the first in its language. A discovery page asks this of every member of a federation. */
    private @Nullable String textFor(Locale locale) {
        String ofLanguage = null;
        for (Map.Entry<String, String> text : texts.entrySet()) {
            if (text.getKey().equalsIgnoreCase(locale.toLanguageTag())) {
                return text.getValue();
            }
            if (ofLanguage == null
                    && Locale.forLanguageTag(text.getKey()).getLanguage().equals(locale.getLanguage())) {
                ofLanguage = text.getValue();
            }
        }
        return ofLanguage;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof LocalizedText that && texts.equals(that.texts);
    }

    @Override
    public int hashCode() {
        return texts.hashCode();
    }

    @Override
    public String toString() {
        return quote(texts);
    }
}
