package org.pqtrust.saml.internal.metadata;

import static org.pqtrust.core.internal.shared.Texts.quote;

import org.jspecify.annotations.Nullable;
import org.pqtrust.core.PqTrustException;
import org.pqtrust.core.Reason;

/** Where entities are looked up. Thread-safe. */
public interface EntityDirectory {
    /**
     * Returns an entity, or null if the source does not describe it. Throws the reason if its description was refused.
     */
    @Nullable
    ListedEntity find(String entityId);

    /** Returns the entities that are known now. */
    Snapshot snapshot();

    /** Reads the source again now, and throws if that fails. */
    default void refresh() {}

    /** Returns whether it is time to read the source again. */
    default boolean isDue() {
        return false;
    }

    /** Reads the source again if it is time to, and reports a failure instead of throwing it. */
    default void refreshIfDue() {}

    /** Returns why the last read of the source failed, or null if it succeeded. */
    default @Nullable PqTrustException refreshFailure() {
        return null;
    }

    default ListedEntity get(String entityId) {
        ListedEntity listing = find(entityId);
        if (listing == null) {
            throw new PqTrustException(
                    Reason.PARTNER_UNKNOWN, "The metadata has no entity " + quote(entityId) + "; check the entity ID.");
        }
        return listing;
    }
}
