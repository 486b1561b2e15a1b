package org.pqtrust.core.internal.shared;

import org.pqtrust.core.Algorithm;
import org.pqtrust.core.Policy;
import org.pqtrust.core.PqTrustException;
import org.pqtrust.core.Protection;
import org.pqtrust.core.Reason;

/** Holds a signature, an encryption or a key to a {@link Policy}. */
public final class PolicyChecks {
    private PolicyChecks() {}

    /** Refuses protection below the floor. {@code what} is "signature" or "encryption". */
    public static void floor(String what, Protection actual, Protection floor) {
        if (actual.isAtLeast(floor)) {
            return;
        }
        throw new PqTrustException(
                tooLow(actual),
                actual == Protection.CLASSICAL
                        ? "The " + what + " is classical only and " + floor
                                + " is required; use post-quantum keys, or accept the risk with allowClassical() and no higher floor."
                        : "The " + what + " is " + actual + " and " + floor
                                + " is required; add a classical key beside the post-quantum one, or lower the floor to "
                                + actual + ".");
    }

    /** Returns the reason for refusing this protection where more is required. */
    public static Reason tooLow(Protection actual) {
        return actual == Protection.CLASSICAL ? Reason.CLASSICAL_NOT_ALLOWED : Reason.PROTECTION_TOO_LOW;
    }

    /** Returns whether a key has at least 112 bits of security, or the policy accepts less. */
    public static boolean isStrongEnough(Policy policy, Algorithm algorithm) {
        return algorithm.status() != Algorithm.Status.LEGACY
                || !AlgorithmDetails.of(algorithm).weak()
                || policy.allowsWeakKeys();
    }

    public static void keyStrength(Policy policy, Algorithm algorithm) {
        legacy(
                isStrongEnough(policy, algorithm),
                algorithm == Algorithm.RSA_1024 ? "An RSA key below 2048 bits" : "A key of " + algorithm,
                "allowWeakKeys()");
    }

    /** Refuses a use of SHA-1 unless the policy allows it. */
    public static void sha1(Policy policy) {
        legacy(policy.allowsSha1(), "SHA-1 in the signature", "allowSha1()");
    }

    /** Refuses a use of AES-CBC unless the policy allows it. */
    public static void cbc(Policy policy) {
        legacy(policy.allowsCbc(), "AES-CBC", "allowCbc()");
    }

    private static void legacy(boolean allowed, String what, String setting) {
        if (!allowed) {
            throw new PqTrustException(
                    Reason.LEGACY_NOT_ALLOWED,
                    what + " is too weak; have it replaced, or accept the risk with " + setting + ".");
        }
    }
}
