package org.pqtrust.pki.internal.validation;

import java.security.cert.X509Certificate;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.security.auth.x500.X500Principal;
import org.jspecify.annotations.Nullable;
import org.pqtrust.core.PqTrustException;
import org.pqtrust.core.Protection;
import org.pqtrust.core.Reason;
import org.pqtrust.pki.internal.shared.Rollovers;
import org.pqtrust.pki.internal.shared.X509Parts;

/**
 * Decides from CRLs whether the certificates of a path are good (RFC 5280, section 6.3). Used for one validation.
 *
 * <p>A CRL need not be signed by the key that signed the certificate. After a rollover, an authority signs one CRL for all of its
 * keys with the newest, perhaps under a new name; and it may keep a separate key for CRLs.
 */
public final class RevocationCheck {
    /** The most certificates from a chain that are tried as one CRL's signer, and the most signers that are validated. */
    private static final int MOST_SIGNERS = 8;

    /** What a CRL may say about a certificate, from least to most. */
    private enum Standing {
        NONE,
        REVOKES,
        REVOKES_AND_CLEARS
    }

    private final TrustStore store;
    private final List<X509Certificate> pool;
    private final List<Crl> lists;
    private final PathRules rules;
    private final Protection floor;
    private final Set<X509Certificate> beingValidated = new HashSet<>();
    private final Map<List<X509Certificate>, Boolean> signerPaths = new HashMap<>();

    /**
     * Starts a check.
     *
     * @param pool the chain's certificates and the store's intermediates
     * @param rules validates the path of a CRL's signer
     */
    public RevocationCheck(
            TrustStore store, List<X509Certificate> pool, List<Crl> lists, PathRules rules, Protection floor) {
        this.store = store;
        this.pool = pool;
        this.lists = lists;
        this.rules = rules;
        this.floor = floor;
    }

    /**
     * Refuses a certificate of a path that any authentic CRL lists, even an outdated CRL. Returns whether current CRLs show
     * that it is good.
     */
    public boolean check(List<X509Certificate> path, int index) {
        X509Certificate certificate = path.get(index);
        int reasons = 0;
        for (Crl list : lists) {
            Standing standing = standing(list, path, path.subList(index + 1, path.size()));
            Instant since = list.revokedAt(certificate);
            if (since != null && standing != Standing.NONE) {
                throw new PqTrustException(
                        Reason.CERTIFICATE_REVOKED,
                        "The certificate of " + X509Parts.name(certificate) + " was revoked at " + since
                                + "; its owner needs a new one.");
            }
            reasons |= standing == Standing.REVOKES_AND_CLEARS ? list.reasonsCovered(certificate, rules.now()) : 0;
        }
        return reasons == Crl.ALL_REASONS;
    }

    /** Returns a CRL's standing for what the first of {@code issuers} has issued. They are the end of {@code path}. */
    private Standing standing(Crl list, List<X509Certificate> path, List<X509Certificate> issuers) {
        X509Certificate issuer = issuers.get(0);
        X500Principal name = issuer.getSubjectX500Principal();
        if (isSigner(issuer, list)) {
            return Standing.REVOKES_AND_CLEARS;
        }
        if (!list.issuer().equals(name) && !Rollovers.inOneCountry(list.issuer(), name)) {
            return Standing.NONE;
        }
        List<X509Certificate> own = new ArrayList<>(store.succession(issuer));
        if (list.earlierNames().contains(name)) {
            store.anchorsNamed(list.issuer()).stream()
                    .filter(Rollovers::hasCscaForm)
                    .forEach(own::add);
        }
        Predicate<X509Certificate> sameName =
                certificate -> certificate.getSubjectX500Principal().equals(name) && !own.contains(certificate);
        // Only the chain's certificates are limited, so that a sender cannot crowd out a configured signer.
        Stream<X509Certificate> separate = Stream.concat(
                        store.intermediates().stream().filter(sameName),
                        pool.stream().filter(sameName).limit(MOST_SIGNERS))
                .distinct();
        List<X509Certificate> related =
                Stream.concat(issuers.stream(), own.stream()).toList();
        Standing best = Standing.NONE;
        for (X509Certificate signer : Stream.concat(own.stream(), separate).toList()) {
            if (best != Standing.REVOKES_AND_CLEARS && !signer.equals(issuer) && isSigner(signer, list)) {
                Protection protection = currentProtection(signer, path, related);
                if (protection != null && isStrongEnough(protection, issuers)) {
                    best = Standing.REVOKES_AND_CLEARS;
                } else if (protection != null
                        || own.contains(signer)
                        || related.stream().anyMatch(authority -> store.signed(authority, signer))) {
                    best = Standing.REVOKES;
                }
            }
        }
        return best;
    }

    private boolean isSigner(X509Certificate certificate, Crl list) {
        return list.issuer().equals(certificate.getSubjectX500Principal())
                && store.usableKey(certificate)
                        .filter(key -> list.isFrom(certificate, key, rules.policy()))
                        .isPresent();
    }

    /** A classical key never clears what a stronger one issued. A pure key clears what a composite issued, if it reaches the floor. */
    private boolean isStrongEnough(Protection signer, List<X509Certificate> issuers) {
        return signer.isAtLeast(Collections.min(store.protections(issuers)))
                || (signer != Protection.CLASSICAL && signer.isAtLeast(floor));
    }

    /**
     * Returns the protection of a CRL's signer that is valid now, and null for any other.
     *
     * @param path the path that the CRL is wanted for
     * @param related the only authorities that may have certified the signer, so that no other below the same root can speak for
     *     this one (RFC 4158, section 8.2)
     */
    private @Nullable Protection currentProtection(
            X509Certificate signer, List<X509Certificate> path, List<X509Certificate> related) {
        if (store.isAnchor(signer)) {
            boolean current = !rules.now().isBefore(signer.getNotBefore().toInstant())
                    && rules.now().isBefore(signer.getNotAfter().toInstant());
            return current ? store.protections(List.of(signer)).get(0) : null;
        }
        if (!beingValidated.add(signer)) {
            // A root's one CRL also covers the links that lead to the key which signed it. No other key vouches for
            // itself.
            return path.get(0).equals(signer) && path.stream().allMatch(Rollovers::isRootOrLink)
                    ? Collections.min(store.protections(path))
                    : null;
        }
        try {
            Set<X500Principal> names = related.stream()
                    .map(X509Certificate::getSubjectX500Principal)
                    .collect(Collectors.toSet());
            return PathBuilder.from(signer, pool, store.anchors()).stream()
                    .filter(own -> own.stream()
                                    .map(X509Certificate::getSubjectX500Principal)
                                    .allMatch(names::contains)
                            && isGood(own))
                    .map(own -> Collections.min(store.protections(own)))
                    .max(Comparator.naturalOrder())
                    .orElse(null);
        } finally {
            beingValidated.remove(signer);
        }
    }

    /** Returns whether a signer's path is valid, and current CRLs clear all of it. */
    private boolean isGood(List<X509Certificate> path) {
        if (!signerPaths.containsKey(path) && signerPaths.size() < MOST_SIGNERS) {
            signerPaths.put(path, false);
            try {
                rules.check(path, path.stream().map(store::key).toList());
                signerPaths.put(path, IntStream.range(0, path.size() - 1).allMatch(index -> check(path, index)));
            } catch (PqTrustException invalid) {
                return false;
            }
        }
        return signerPaths.getOrDefault(path, false);
    }
}
