package org.pqtrust.core;

/** How well a signature or an encryption resists attack, from weakest to strongest. */
public enum Protection {
    /** RSA or elliptic curves alone, which a large quantum computer breaks. */
    CLASSICAL("classical"),
    /** A post-quantum algorithm alone. */
    POST_QUANTUM("post-quantum"),
    /** A classical and a post-quantum algorithm, both of which an attacker has to break. */
    HYBRID("hybrid");

    private final String label;

    Protection(String label) {
        this.label = label;
    }

    /** Returns the stable name that reports and the command line use, such as {@code post-quantum}. */
    public String label() {
        return label;
    }

    /** Returns whether this protection is as strong as {@code floor} or stronger. */
    public boolean isAtLeast(Protection floor) {
        return compareTo(floor) >= 0;
    }

    @Override
    public String toString() {
        return label;
    }
}
