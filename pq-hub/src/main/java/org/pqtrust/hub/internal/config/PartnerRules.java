package org.pqtrust.hub.internal.config;

import java.util.Map;

/** The rules of the partners that are listed by entity ID, and the default rules for all others. */
public record PartnerRules<T>(Map<String, T> listed, T others) {
    public T get(String entityId) {
        return listed.getOrDefault(entityId, others);
    }
}
