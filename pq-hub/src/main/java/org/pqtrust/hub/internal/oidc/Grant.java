package org.pqtrust.hub.internal.oidc;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What one login gives one client. Its tokens work only while this record is in the store.
 *
 * @param claims the released attributes, and the protection of the login
 * @param authTime seconds since 1970, as is {@code end}
 */
record Grant(
        String client,
        String subject,
        Map<String, Object> claims,
        @Nullable String contextClass,
        long authTime,
        long end) {
    /** An authorization request that passed. */
    record Ask(
            String redirectUri,
            @Nullable String state,
            @Nullable String nonce,
            String challenge) {}

    /** What an authorization code stands for. */
    record Code(String grantId, Ask ask) {}

    /** What a refresh token stands for. */
    record Refresh(String grantId) {}
}
