package org.pqtrust.cli.saml.audit;

import java.time.Instant;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.pqtrust.core.PublicCredential;
import org.pqtrust.saml.internal.shared.PublishedKeys;

/**
 * The keys of one entity, and what is wrong with them.
 *
 * @param keys the keys for each use of the entity's roles; the list is empty for a use without a key
 */
record AuditedEntity(
        String entityId, @Nullable Instant validUntil, Map<KeyUse, List<AuditedKey>> keys, Set<Finding> findings) {
    static final Comparator<AuditedEntity> MOST_URGENT_FIRST = Comparator.comparing(
            entity -> entity.findings.stream().findFirst().orElse(null),
            Comparator.nullsLast(Comparator.<Finding>naturalOrder()));

    static AuditedEntity of(PublishedKeys.Party entity, Instant now) {
        Map<KeyUse, List<AuditedKey>> keys = new EnumMap<>(KeyUse.class);
        PublishedKeys.Role idp = entity.idp();
        if (idp != null) {
            keys.put(KeyUse.IDP_SIGNING, audit(idp.signingKeys(), now));
            keys.put(KeyUse.IDP_ENCRYPTION, audit(idp.encryptionKeys(), now));
        }
        PublishedKeys.Role sp = entity.sp();
        if (sp != null) {
            keys.put(KeyUse.SP_SIGNING, audit(sp.signingKeys(), now));
            keys.put(KeyUse.SP_ENCRYPTION, audit(sp.encryptionKeys(), now));
        }
        return new AuditedEntity(entity.entityId(), entity.validUntil(), keys, find(keys));
    }

    /** Returns the weakest protection among the uses that have keys. */
    KeyProtection level() {
        return keys.values().stream()
                .filter(published -> !published.isEmpty())
                .map(KeyProtection::of)
                .min(Comparator.naturalOrder())
                .orElse(KeyProtection.NONE);
    }

    boolean harvestable() {
        return Stream.of(Finding.NO_ENCRYPTION, Finding.CLASSICAL_ENCRYPTION, Finding.CLASSICAL_IDP_ENCRYPTION)
                .anyMatch(findings::contains);
    }

    /** Returns whether every use of keys resists a quantum computer, and no key is weak. */
    boolean ready() {
        return level().compareTo(KeyProtection.CLASSICAL) > 0 && !harvestable() && !hasWeakKey();
    }

    boolean hasWeakKey() {
        return findings.contains(Finding.WEAK_KEY);
    }

    Stream<AuditedKey> allKeys() {
        return keys.values().stream().flatMap(List::stream).distinct();
    }

    private static List<AuditedKey> audit(List<PublicCredential> keys, Instant now) {
        return keys.stream().map(key -> AuditedKey.of(key, now)).toList();
    }

    private static Set<Finding> find(Map<KeyUse, List<AuditedKey>> keys) {
        Set<Finding> findings = keys.isEmpty() ? EnumSet.of(Finding.NO_ROLE) : EnumSet.noneOf(Finding.class);
        keys.forEach((use, published) -> {
            use.finding(KeyProtection.of(published)).ifPresent(findings::add);
            for (AuditedKey key : published) {
                if (key.weak()) {
                    findings.add(Finding.WEAK_KEY);
                }
                if (key.experimental()) {
                    findings.add(Finding.EXPERIMENTAL_KEY);
                }
                if (key.expired()) {
                    findings.add(Finding.EXPIRED_CERTIFICATE);
                }
                if (key.expiring()) {
                    findings.add(Finding.EXPIRING_CERTIFICATE);
                }
            }
        });
        return findings;
    }
}
