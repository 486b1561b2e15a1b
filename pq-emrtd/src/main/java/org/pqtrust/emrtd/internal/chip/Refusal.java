package org.pqtrust.emrtd.internal.chip;

/** The simulated chip's refusal of one command. */
final class Refusal extends RuntimeException {
    private static final long serialVersionUID = 1L;

    private final int status;

    Refusal(int status) {
        super(Iso7816.describe(status));
        this.status = status;
    }

    static void unless(boolean condition, int status) {
        if (!condition) {
            throw new Refusal(status);
        }
    }

    int status() {
        return status;
    }
}
