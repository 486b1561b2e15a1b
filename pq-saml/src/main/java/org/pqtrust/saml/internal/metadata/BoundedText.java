package org.pqtrust.saml.internal.metadata;

import java.util.regex.Pattern;
import org.pqtrust.core.PqTrustException;
import org.pqtrust.core.internal.Checks;

/** Text that ends a match after a fixed number of reads, because another party wrote the regular expression. */
final class BoundedText implements CharSequence {
    private static final int MOST_READS = 100_000;

    private final String text;
    private int reads;

    private BoundedText(String text) {
        this.text = text;
    }

    /** Returns whether the pattern matches all of the text. One that takes too long or too much stack does not. */
    static boolean matches(Pattern pattern, String text) {
        try {
            return pattern.matcher(new BoundedText(text)).matches();
        } catch (PqTrustException | StackOverflowError e) {
            return false;
        }
    }

    @Override
    public char charAt(int index) {
        Checks.limit(++reads, MOST_READS, "steps of matching");
        return text.charAt(index);
    }

    @Override
    public int length() {
        return text.length();
    }

    @Override
    public CharSequence subSequence(int start, int end) {
        return text.subSequence(start, end);
    }

    @Override
    public String toString() {
        return text;
    }
}
