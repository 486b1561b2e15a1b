package org.pqtrust.saml.internal.message;

import org.jspecify.annotations.Nullable;

/** An AuthnRequest. */
public record RequestData(
        Header header,
        @Nullable String consumerUrl,
        @Nullable Integer consumerIndex,
        @Nullable String binding,
        AuthnRequirements demands,
        Scoping scoping,
        @Nullable Integer attributeServiceIndex) {
    public RequestData(
            Header header,
            @Nullable String consumerUrl,
            @Nullable Integer consumerIndex,
            @Nullable String binding,
            AuthnRequirements demands) {
        this(header, consumerUrl, consumerIndex, binding, demands, Scoping.NONE, null);
    }
}
