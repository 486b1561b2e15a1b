package org.pqtrust.cli.saml.audit;

import static org.pqtrust.core.internal.shared.Texts.quote;

import java.time.Clock;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.pqtrust.cli.common.FlagHints;
import org.pqtrust.core.Algorithm;
import org.pqtrust.core.Limits;
import org.pqtrust.core.Policy;
import org.pqtrust.core.PqTrustException;
import org.pqtrust.core.Protection;
import org.pqtrust.core.PublicCredential;
import org.pqtrust.core.Reason;
import org.pqtrust.saml.internal.shared.PublishedKeys;

/** The audit of one metadata document at one moment: its entities, and the totals that every format of report gives. */
public final class Audit {
    private final Instant at;
    private final @Nullable Protection signature;
    private final List<AuditedEntity> entities;
    private final Map<String, PqTrustException> skipped = new LinkedHashMap<>();

    private Audit(PublishedKeys feed, Instant at) {
        this.at = at;
        this.signature = feed.signature();
        this.entities = feed.entities().stream()
                .map(entity -> AuditedEntity.of(entity, at))
                .sorted(AuditedEntity.MOST_URGENT_FIRST)
                .toList();
        feed.skipped()
                .forEach((entityId, why) -> skipped.put(
                        entityId, new PqTrustException(why.reason(), FlagHints.addTo(why.getMessage(), Set.of()))));
    }

    /**
     * Audits a document. If there are no signers, its signature is not checked. A document whose entities are all
     * skipped is refused.
     */
    public static Audit of(byte[] xml, List<PublicCredential> signers, Policy policy, Instant at, Limits limits) {
        PublishedKeys feed = PublishedKeys.read(xml, signers, policy, Clock.fixed(at, ZoneOffset.UTC), limits);
        if (feed.entities().isEmpty() && !feed.skipped().isEmpty()) {
            Map.Entry<String, PqTrustException> first =
                    feed.skipped().entrySet().iterator().next();
            // Do not pass on the entity's own reason code: one such as KEY_MALFORMED would blame the caller's keys or
            // arguments.
            throw new PqTrustException(
                    first.getValue().reason() == Reason.EXPIRED ? Reason.EXPIRED : Reason.MESSAGE_MALFORMED,
                    "No entity in the metadata can be used, starting with " + quote(first.getKey()) + ": "
                            + first.getValue().getMessage());
        }
        return new Audit(feed, at);
    }

    Instant at() {
        return at.truncatedTo(ChronoUnit.SECONDS);
    }

    /** Returns the protection of the document's signature, or "unchecked". */
    String signature() {
        return signature == null ? "unchecked" : signature.label();
    }

    String signatureInWords() {
        return signature == null ? "unchecked" : "valid, " + signature;
    }

    /** Returns the entities, those with the most urgent finding first, and otherwise in the document's order. */
    List<AuditedEntity> entities() {
        return entities;
    }

    Map<String, PqTrustException> skipped() {
        return skipped;
    }

    Map<KeyProtection, Integer> levels() {
        return KeyProtection.tally(entities.stream().map(AuditedEntity::level).toList());
    }

    /**
     * Counts the entities at each level of protection for one use of keys. Entities without that use's role are left
     * out.
     */
    Map<KeyProtection, Integer> levels(KeyUse use) {
        return KeyProtection.tally(entities.stream()
                .map(entity -> entity.keys().get(use))
                .filter(Objects::nonNull)
                .map(KeyProtection::of)
                .toList());
    }

    int harvestable() {
        return count(AuditedEntity::harvestable);
    }

    int ready() {
        return count(AuditedEntity::ready);
    }

    int withWeakKeys() {
        return count(AuditedEntity::hasWeakKey);
    }

    /** Returns how many entities publish a key of each algorithm. */
    Map<Algorithm, Integer> algorithms() {
        Map<Algorithm, Integer> counts = new TreeMap<>();
        entities.stream()
                .flatMap(entity -> entity.allKeys().map(AuditedKey::algorithm).distinct())
                .forEach(algorithm -> counts.merge(algorithm, 1, Integer::sum));
        return counts;
    }

    private int count(Predicate<AuditedEntity> test) {
        return (int) entities.stream().filter(test).count();
    }

    /**
     * Returns how many entities each finding affects, the most urgent finding first. A finding about the document's
     * signature affects all entities.
     */
    Map<Finding, Integer> findingCounts() {
        Map<Finding, Integer> steps = new EnumMap<>(Finding.class);
        if (signature == null) {
            steps.put(Finding.SIGNATURE_UNCHECKED, entities.size());
        } else if (signature == Protection.CLASSICAL) {
            steps.put(Finding.SIGNATURE_CLASSICAL, entities.size());
        }
        if (!skipped.isEmpty()) {
            steps.put(Finding.SKIPPED, skipped.size());
        }
        entities.forEach(entity -> entity.findings().forEach(finding -> steps.merge(finding, 1, Integer::sum)));
        return steps;
    }
}
