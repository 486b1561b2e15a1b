package org.pqtrust.hub.internal.discovery;

import com.ibm.icu.text.Transliterator;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Folds names and searches, so that they match whatever the keyboard: "Łódź" and "lodz", "Zürich" and "zuerich", "King's" and "kings". */
final class SearchKeys {
    private static final Pattern APOSTROPHES = Pattern.compile("['`\u00b4\u2018\u2019\u02bb\u02bc]");
    private static final Pattern SEPARATORS = Pattern.compile("[^\\p{L}\\p{M}\\p{N}.]+");

    /** ICU's rules, which load at the first text that is not ASCII. */
    private static final class Rules {
        static final Transliterator PLAIN =
                Transliterator.getInstance("NFKD; [:Nonspacing Mark:] Remove; NFC; Latin-ASCII");

        /** Spells letters out, as German and the Nordic languages do where a keyboard lacks them. */
        static final Transliterator SPELT_OUT = Transliterator.createFromRules(
                "spelt-out", "::NFC; ä > ae; [öø] > oe; ü > ue; å > aa;", Transliterator.FORWARD);
    }

    private SearchKeys() {}

    /** Returns a text's one or two spellings, each as small letters, digits and dots, with one space between words. */
    static List<String> of(String text) {
        String small = APOSTROPHES
                .matcher(text.toLowerCase(Locale.ROOT))
                .replaceAll("")
                .replace('ς', 'σ');
        Stream<String> spellings = small.chars().allMatch(c -> c < 0x80)
                ? Stream.of(small)
                : Stream.of(small, Rules.SPELT_OUT.transliterate(small))
                        .distinct()
                        .map(Rules.PLAIN::transliterate);
        return spellings
                .map(spelling ->
                        SEPARATORS.matcher(spelling).replaceAll(" ").strip().toLowerCase(Locale.ROOT))
                .distinct()
                .toList();
    }
}
