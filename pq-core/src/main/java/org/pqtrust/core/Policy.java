package org.pqtrust.core;

import static java.util.Objects.requireNonNull;

import com.google.errorprone.annotations.CheckReturnValue;
import java.util.Collection;
import java.util.EnumSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What protection a partner's messages must have. The verifier chooses it; nothing in a message can lower it.
 *
 * <p>A policy is immutable: each method returns a changed copy. Where a requirement and a relaxation meet, the
 * requirement holds, whatever the order of the calls. Only the {@code allowClassical} methods admit classical-only
 * protection.
 *
 * <pre>{@code
 * // For a partner that has not moved yet. Its floor rises by itself once it has a post-quantum key.
 * Policy migrating = Policy.defaults().allowClassicalUntilUpgraded();
 * // For a partner that must sign and encrypt with both kinds of key.
 * Policy hybrid = Policy.defaults().requireSignature(Protection.HYBRID).requireEncryption(Protection.HYBRID);
 * }</pre>
 */
public final class Policy {
    private static final Policy DEFAULTS = new Policy(null, null, Classical.NEVER, false, Set.of());

    /** When classical-only signatures are accepted. */
    private enum Classical {
        NEVER,
        UNTIL_UPGRADED,
        ALWAYS
    }

    private enum Legacy {
        CBC,
        SHA1,
        WEAK_KEYS
    }

    private final @Nullable Protection signature;
    private final @Nullable Protection encryption;
    private final Classical classicalSignatures;
    private final boolean classicalEncryption;
    private final Set<Legacy> legacy;

    private Policy(
            @Nullable Protection signature,
            @Nullable Protection encryption,
            Classical classicalSignatures,
            boolean classicalEncryption,
            Set<Legacy> legacy) {
        this.signature = signature;
        this.encryption = encryption;
        this.classicalSignatures = classicalSignatures;
        this.classicalEncryption = classicalEncryption;
        this.legacy = legacy;
    }

    /**
     * Returns the strict policy. Signatures must be hybrid where both a classical and a post-quantum key are trusted,
     * and otherwise post-quantum. Encryption is optional, but must be post-quantum where it is used.
     */
    public static Policy defaults() {
        return DEFAULTS;
    }

    /**
     * Sets the signature floor in place of the one that follows from the trusted keys.
     *
     * <p>{@link Protection#CLASSICAL} demands nothing and allows nothing: the floor follows from the keys, as if this
     * method had not been called. To accept classical signatures, call {@link #allowClassicalSignatures()}.
     */
    @CheckReturnValue
    public Policy requireSignature(Protection floor) {
        return new Policy(requireNonNull(floor), encryption, classicalSignatures, classicalEncryption, legacy);
    }

    /** Makes encryption mandatory, with at least this protection. */
    @CheckReturnValue
    public Policy requireEncryption(Protection floor) {
        return new Policy(signature, requireNonNull(floor), classicalSignatures, classicalEncryption, legacy);
    }

    /** Accepts classical-only signatures and classical-only encryption. */
    @CheckReturnValue
    public Policy allowClassical() {
        return allowClassicalSignatures().allowClassicalEncryption();
    }

    /** Accepts classical-only signatures, which a quantum computer can forge. */
    @CheckReturnValue
    public Policy allowClassicalSignatures() {
        return new Policy(signature, encryption, Classical.ALWAYS, classicalEncryption, legacy);
    }

    /**
     * Accepts classical-only signatures from a partner for as long as it has no post-quantum signing key, and accepts
     * classical-only encryption. One such policy serves a whole federation while its members move.
     */
    @CheckReturnValue
    public Policy allowClassicalUntilUpgraded() {
        Classical wider = classicalSignatures == Classical.ALWAYS ? Classical.ALWAYS : Classical.UNTIL_UPGRADED;
        return new Policy(signature, encryption, wider, true, legacy);
    }

    /** Accepts classical-only encryption, which can be recorded today and opened by a quantum computer later. */
    @CheckReturnValue
    public Policy allowClassicalEncryption() {
        return new Policy(signature, encryption, classicalSignatures, true, legacy);
    }

    /** Accepts every legacy algorithm: the sum of {@link #allowCbc()}, {@link #allowSha1()} and {@link #allowWeakKeys()}. */
    @CheckReturnValue
    public Policy allowLegacy() {
        return allowCbc().allowSha1().allowWeakKeys();
    }

    /**
     * Accepts content that is encrypted with AES-CBC to a classical key, and sends that to a SAML partner whose metadata lists no
     * better cipher. CBC does not detect changes. It is never used with a post-quantum key.
     */
    @CheckReturnValue
    public Policy allowCbc() {
        return allowing(Legacy.CBC);
    }

    /** Accepts SHA-1 in signatures and digests. Such a signature counts as classical, whatever its key. */
    @CheckReturnValue
    public Policy allowSha1() {
        return allowing(Legacy.SHA1);
    }

    /** Accepts RSA keys of 1024 to 2047 bits, and in chains and passports short DSA keys and 192-bit curves. */
    @CheckReturnValue
    public Policy allowWeakKeys() {
        return allowing(Legacy.WEAK_KEYS);
    }

    /** Returns the weakest signature accepted from a partner whose trusted signing keys are these. */
    public Protection signatureFloor(Collection<PublicCredential> trustedKeys) {
        if (signature != null && signature != Protection.CLASSICAL) {
            return signature;
        }

        long classical = trustedKeys.stream()
                .filter(key -> key.algorithm().protection() == Protection.CLASSICAL)
                .count();
        if (classicalSignatures == Classical.ALWAYS
                || (classicalSignatures == Classical.UNTIL_UPGRADED && classical == trustedKeys.size())) {
            return Protection.CLASSICAL;
        }
        return classical > 0 && classical < trustedKeys.size() ? Protection.HYBRID : Protection.POST_QUANTUM;
    }

    /** Returns the weakest encryption that is accepted or sent. */
    public Protection encryptionFloor() {
        if (encryption != null && encryption != Protection.CLASSICAL) {
            return encryption;
        }
        return classicalEncryption ? Protection.CLASSICAL : Protection.POST_QUANTUM;
    }

    /** Returns whether unencrypted content is refused. */
    public boolean requiresEncryption() {
        return encryption != null;
    }

    /** Returns whether every legacy algorithm is accepted, as after {@link #allowLegacy()}. */
    public boolean allowsLegacy() {
        return allowsCbc() && allowsSha1() && allowsWeakKeys();
    }

    /** Returns whether AES-CBC is accepted. */
    public boolean allowsCbc() {
        return legacy.contains(Legacy.CBC);
    }

    /** Returns whether SHA-1 is accepted. */
    public boolean allowsSha1() {
        return legacy.contains(Legacy.SHA1);
    }

    /** Returns whether RSA keys of 1024 to 2047 bits are accepted. */
    public boolean allowsWeakKeys() {
        return legacy.contains(Legacy.WEAK_KEYS);
    }

    /** Returns whether classical-only signatures are accepted even from a partner that has a post-quantum key. */
    public boolean allowsClassicalSignatures() {
        return classicalSignatures == Classical.ALWAYS && (signature == null || signature == Protection.CLASSICAL);
    }

    private Policy allowing(Legacy algorithm) {
        Set<Legacy> wider = EnumSet.of(algorithm);
        wider.addAll(legacy);
        return new Policy(signature, encryption, classicalSignatures, classicalEncryption, wider);
    }
}
