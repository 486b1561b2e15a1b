package org.pqtrust.saml.internal.partner;

import static org.pqtrust.core.internal.shared.Texts.quote;

import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.pqtrust.core.Algorithm;
import org.pqtrust.core.PqTrustException;
import org.pqtrust.core.PrivateCredential;
import org.pqtrust.core.Protection;
import org.pqtrust.core.Reason;

/**
 * Chooses, among our signing keys, the strongest that a partner can verify. Among keys of one kind, the first that fits
 * is used.
 */
record SignatureNegotiation(List<PrivateCredential> ours, Partner partner) {
    /** Returns one key, or a classical and a post-quantum key for a separate hybrid. */
    List<PrivateCredential> keys() {
        Optional<PrivateCredential> classical = classical();
        if (classical.isPresent() && partner.omitCarrier() && showsNothingPostQuantum()) {
            return List.of(classical.get());
        }
        Optional<PrivateCredential> composite = understood(Protection.HYBRID);
        Optional<PrivateCredential> pure = understood(Protection.POST_QUANTUM);
        // Beside a classical key, the post-quantum half is sent by default. A partner that does not know it reads the
        // hybrid as a classical signature, so the half does no harm, and altered metadata cannot make us leave it out.
        Optional<PrivateCredential> fitting =
                classical.isPresent() ? pure.or(() -> composite) : composite.or(() -> pure);
        Optional<PrivateCredential> half = fitting.or(() -> first(key -> !isClassical(key.algorithm())));
        if (classical.isEmpty()
                && fitting.isEmpty()
                && !partner.signingMethods().isEmpty()) {
            throw new PqTrustException(
                    Reason.NO_COMMON_ALGORITHM,
                    "The metadata of " + quote(partner.entityId()) + " lists no SigningMethod for "
                            + ours.get(0).algorithm() + "; sign with a key that it lists, or have it list this one.");
        }
        return Stream.concat(classical.stream(), half.stream()).toList();
    }

    /**
     * Returns the key for a binding that holds only one signature. Returns empty if using one key would weaken what the
     * partner can check.
     */
    Optional<PrivateCredential> singleKey() {
        List<PrivateCredential> keys = keys();
        if (keys.size() == 1) {
            return Optional.of(keys.get(0));
        }
        boolean notMoved = partner.policy().signatureFloor(partner.signingKeys()) == Protection.CLASSICAL
                && partner.signingKeys().stream().allMatch(key -> isClassical(key.algorithm()))
                && !understands(keys.get(1).algorithm());
        return notMoved ? classical() : understood(Protection.HYBRID);
    }

    /**
     * Returns the key for a partner that has moved, and has only a binding that holds one signature. Returns empty if the partner is held to hybrids, since it
     * then expects them of us too.
     */
    Optional<PrivateCredential> postQuantumAlone() {
        return partner.policy().signatureFloor(partner.signingKeys()) == Protection.HYBRID
                ? Optional.empty()
                : understood(Protection.POST_QUANTUM);
    }

    /** Returns whether we sign a separate hybrid with a half that the partner shows no sign of understanding. */
    boolean ignoresHalf() {
        List<PrivateCredential> keys = keys();
        return keys.size() > 1 && !understands(keys.get(1).algorithm());
    }

    /**
     * Returns the classical key to sign with. A partner's list of classical algorithms is seldom complete, so it
     * chooses between our keys but never rules all of them out.
     */
    private Optional<PrivateCredential> classical() {
        return understood(Protection.CLASSICAL).or(() -> first(key -> isClassical(key.algorithm())));
    }

    private boolean showsNothingPostQuantum() {
        return partner.policy().signatureFloor(partner.signingKeys()) == Protection.CLASSICAL
                && !partner.origin().hidesPostQuantumKey()
                && Stream.concat(partner.signingKeys().stream(), partner.encryptionKeys().stream())
                        .allMatch(key -> isClassical(key.algorithm()))
                && ours.stream().noneMatch(key -> !isClassical(key.algorithm()) && understands(key.algorithm()));
    }

    private Optional<PrivateCredential> understood(Protection kind) {
        return first(key -> key.algorithm().protection() == kind && understands(key.algorithm()));
    }

    /**
     * Returns whether the partner can verify an algorithm. If it lists none, it is taken to verify the post-quantum
     * family with which it signs.
     */
    private boolean understands(Algorithm algorithm) {
        if (!partner.signingMethods().isEmpty()) {
            return partner.signingMethods().contains(algorithm.xmlUri());
        }
        return !isClassical(algorithm)
                && partner.signingKeys().stream()
                        .anyMatch(key -> key.algorithm().family() == algorithm.family());
    }

    private Optional<PrivateCredential> first(Predicate<PrivateCredential> fits) {
        return ours.stream().filter(fits).findFirst();
    }

    static boolean isClassical(Algorithm algorithm) {
        return algorithm.protection() == Protection.CLASSICAL;
    }
}
