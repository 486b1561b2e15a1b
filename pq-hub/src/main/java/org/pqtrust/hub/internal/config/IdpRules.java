package org.pqtrust.hub.internal.config;

import org.jspecify.annotations.Nullable;
import org.pqtrust.core.Policy;

/**
 * How an identity provider is treated.
 *
 * @param subjectAttribute the attribute that identifies a user; null for the NameID
 */
public record IdpRules(
        Policy policy,
        boolean unsolicited,
        boolean signedResponse,
        @Nullable String name,
        @Nullable String subjectAttribute) {}
