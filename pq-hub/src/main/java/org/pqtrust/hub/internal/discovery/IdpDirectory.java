package org.pqtrust.hub.internal.discovery;

import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import java.util.stream.IntStream;
import org.pqtrust.core.PqTrustException;
import org.pqtrust.core.Protection;
import org.pqtrust.core.PublicCredential;
import org.pqtrust.hub.internal.config.AdmissionRules;
import org.pqtrust.hub.internal.config.IdpRules;
import org.pqtrust.hub.internal.config.PartnerRules;
import org.pqtrust.saml.Metadata;
import org.pqtrust.saml.SamlRole;
import org.pqtrust.saml.TrustedIdp;

/** The identity providers in the hub's metadata. It follows the metadata. Thread-safe. */
public final class IdpDirectory {
    /** The entries, with the sets of entity IDs that they were built from. A metadata refresh replaces a set, which shows that the entries are stale. */
    private record Index(List<Set<String>> from, Map<String, IdpEntry> entries) {}

    private final List<Metadata> sources;
    private final PartnerRules<IdpRules> rules;
    private final Lock building = new ReentrantLock();
    private volatile Index index;

    public IdpDirectory(List<Metadata> sources, PartnerRules<IdpRules> rules) {
        this.sources = sources;
        this.rules = rules;
        this.index = build();
    }

    /** Returns those that a service admits. */
    public List<IdpEntry> admittedBy(AdmissionRules admission) {
        return entries().values().stream()
                .filter(entry -> admission.admits(entry.entityId()))
                .toList();
    }

    public String nameOf(String entityId, Locale[] languages) {
        IdpEntry entry = entries().get(entityId);
        return entry == null ? entityId : entry.nameIn(languages);
    }

    /** Returns the strongest signature that a partner's keys can make. Its rules may demand more. */
    public static Protection strongestSignatureOf(List<PublicCredential> keys) {
        return keys.stream()
                .map(key -> key.algorithm().protection())
                .distinct()
                .reduce((one, other) -> Protection.HYBRID)
                .orElse(Protection.CLASSICAL);
    }

    private Map<String, IdpEntry> entries() {
        // One request builds the new index, and the others use the old one meanwhile.
        if (!isCurrent(index) && building.tryLock()) {
            try {
                index = isCurrent(index) ? index : build();
            } finally {
                building.unlock();
            }
        }
        return index.entries();
    }

    @SuppressWarnings("ReferenceEquality")
    private boolean isCurrent(Index known) {
        return IntStream.range(0, sources.size())
                .allMatch(i -> known.from().get(i) == sources.get(i).entityIds());
    }

    private Index build() {
        List<Set<String>> from = sources.stream().map(Metadata::entityIds).toList();
        Map<String, IdpEntry> entries = new LinkedHashMap<>();
        Set<String> earlier = new HashSet<>();
        for (Metadata source : sources) {
            for (String entityId : source.entityIds(SamlRole.IDENTITY_PROVIDER)) {
                if (!earlier.contains(entityId)) {
                    entryOf(source, entityId).ifPresent(entry -> entries.put(entityId, entry));
                }
            }
            earlier.addAll(source.entityIds());
            earlier.addAll(source.skipped().keySet());
        }
        return new Index(from, entries);
    }

    private Optional<IdpEntry> entryOf(Metadata source, String entityId) {
        try {
            TrustedIdp.Builder builder = source.identityProvider(entityId);
            rules.get(entityId).settings().accept(builder);
            TrustedIdp idp = builder.build();

            return Optional.of(IdpEntry.of(
                    idp,
                    rules.get(entityId).name(),
                    strongestSignatureOf(idp.signingKeys()).isAtLeast(idp.signatureFloor())));
        } catch (PqTrustException refused) {
            // `hub check` says why.
            return Optional.empty();
        }
    }
}
