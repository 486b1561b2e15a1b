package org.pqtrust.saml.internal.message;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What an AuthnRequest says to proxies (SAML core 3.4.1.2).
 *
 * @param proxyCount through how many proxies the request may pass; null for any number
 * @param identityProviders the entity IDs in the IDPList
 * @param requesters the entity IDs of those on whose behalf the sender asks
 */
public record Scoping(@Nullable Integer proxyCount, List<String> identityProviders, List<String> requesters) {
    public static final Scoping NONE = new Scoping(null, List.of(), List.of());
}
