package org.pqtrust.saml.internal;

import static org.pqtrust.core.internal.Texts.quote;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.pqtrust.core.PqTrustException;
import org.pqtrust.core.Reason;
import org.pqtrust.core.internal.Checks;

/** The partners of one party, by entity ID. */
public final class Partners<T> {
    private final Map<String, T> byEntityId = new HashMap<>();

    public Partners(List<T> partners, Function<T, String> entityId) {
        for (T partner : Checks.required(partners, "trust")) {
            if (byEntityId.put(entityId.apply(partner), partner) != null) {
                throw new PqTrustException(
                        Reason.INVALID_ARGUMENT,
                        "The partner " + quote(entityId.apply(partner))
                                + " is configured twice; give it once, with all of its keys.");
            }
        }
    }

    public T get(String entityId) {
        T partner = byEntityId.get(entityId);
        if (partner == null) {
            throw new PqTrustException(
                    Reason.PARTNER_UNKNOWN,
                    "No partner " + quote(entityId)
                            + " is configured; check the entity ID, or add the partner with trust().");
        }
        return partner;
    }
}
