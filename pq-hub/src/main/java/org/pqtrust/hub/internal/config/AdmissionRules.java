package org.pqtrust.hub.internal.config;

import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.pqtrust.core.Protection;
import org.pqtrust.hub.internal.shared.Setting;

/**
 * The logins that a service accepts.
 *
 * @param floor the least protection that every leg of a login must have
 * @param identityProviders the entity IDs of the identity providers that the service accepts; empty for all
 */
public record AdmissionRules(Protection floor, Set<String> identityProviders) {
    public boolean admits(String idp) {
        return identityProviders.isEmpty() || identityProviders.contains(idp);
    }

    /** Reads a service's rules. In transparent mode, {@code only} is the one identity provider whose identifiers may be passed on. */
    static AdmissionRules read(Function<String, Setting> rule, @Nullable String only) {
        Setting listed = rule.apply("identityProviders").notEmpty();
        if (only != null && listed.isPresent()) {
            throw listed.problem("cannot be set in transparent mode, which has one identity provider; remove it");
        }
        return new AdmissionRules(
                rule.apply("floor").choice(Protection.CLASSICAL, PartnerSettings.PROTECTIONS),
                only != null ? Set.of(only) : Set.copyOf(listed.texts()));
    }
}
