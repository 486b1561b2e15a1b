package org.pqtrust.benchmarks.run;

/** A mistake on the command line. Its message names the fix. */
public final class UsageException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    public UsageException(String message) {
        super(message);
    }
}
