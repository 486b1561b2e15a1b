package org.pqtrust.hub.internal.config;

import java.util.Set;
import org.pqtrust.core.Protection;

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
}
