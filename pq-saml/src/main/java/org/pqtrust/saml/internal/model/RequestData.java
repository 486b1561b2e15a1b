package org.pqtrust.saml.internal.model;

import org.jspecify.annotations.Nullable;

/** An AuthnRequest. */
public record RequestData(
        Header header,
        @Nullable String consumerUrl,
        @Nullable Integer consumerIndex,
        @Nullable String binding,
        Demands demands) {}
