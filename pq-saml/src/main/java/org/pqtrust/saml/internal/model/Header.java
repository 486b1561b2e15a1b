package org.pqtrust.saml.internal.model;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** The fields that every SAML protocol message starts with. */
public record Header(
        String id,
        Instant issueInstant,
        @Nullable String issuer,
        @Nullable String destination) {}
