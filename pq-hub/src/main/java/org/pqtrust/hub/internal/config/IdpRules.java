package org.pqtrust.hub.internal.config;

import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.pqtrust.saml.TrustedIdp;

/**
 * How an identity provider is treated.
 *
 * @param settings applies the rules that the SAML library enforces
 * @param name the name that users see; null for the one in its metadata
 * @param subjectAttribute the attribute that identifies a user; null for the NameID
 * @param rename the hub's name for each attribute that the identity provider names otherwise
 * @param nameService whether requests name the service as their RequesterID
 * @param loginHintParameter the HTTP parameter in which the identity provider takes a user name; null if it has none
 */
public record IdpRules(
        Consumer<TrustedIdp.Builder> settings,
        @Nullable String name,
        @Nullable String subjectAttribute,
        Map<String, String> rename,
        boolean nameService,
        @Nullable String loginHintParameter) {}
