package org.pqtrust.hub.internal.oidc;

import com.google.gson.annotations.SerializedName;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.pqtrust.core.internal.shared.Digest;
import org.pqtrust.hub.internal.config.Client;
import org.pqtrust.hub.internal.proxy.PathProtection;
import org.pqtrust.hub.internal.proxy.StoredAs;

/**
 * The access that one login gives one client. The grant's tokens work only while this record is in the store.
 *
 * @param claims the released attributes. The store holds lists of text, and {@link #restrictedTo} converts them to the
 *     claims' types.
 * @param authTime when the user authenticated, in seconds since 1970
 * @param expiresAt when the grant ends, in seconds since 1970
 */
@StoredAs("grant")
record Grant(
        String client,
        String idp,
        String subject,
        Map<String, Object> claims,
        @SerializedName("way") PathProtection path,
        @Nullable String contextClass,
        long authTime,
        @SerializedName("end") long expiresAt) {
    /** Returns the {@code sid} of a grant's ID and logout tokens. Those pass through browsers, so it does not reveal the grant's ID. */
    static String sessionId(String grantId) {
        return Digest.SHA256.hex("sid " + grantId);
    }

    /**
     * Applies the client's current rules, which may have changed since the login. The result is empty if the rules no
     * longer admit the login.
     */
    Optional<Grant> restrictedTo(Client rules) {
        PathProtection current = path.withLeg(rules.key().algorithm().protection());
        Map<String, Object> released = new LinkedHashMap<>();
        claims.forEach((claim, values) -> {
            if (rules.claims().containsKey(claim) && values instanceof List<?> texts) {
                Claims.typed(claim, texts.stream().map(String::valueOf).toList())
                        .ifPresent(value -> released.put(claim, value));
            }
        });
        released.put("pqtrust_protection", current.protection().label());
        released.put("pqtrust_encryption", current.encryptionLabel());
        return rules.admission().admits(idp)
                        && current.protection().isAtLeast(rules.admission().floor())
                ? Optional.of(new Grant(
                        client,
                        idp,
                        subject,
                        released,
                        current,
                        contextClass == null ? null : current.capContextClass(contextClass),
                        authTime,
                        expiresAt))
                : Optional.empty();
    }

    /**
     * An authorization request that passed the checks.
     *
     * @param challenge the PKCE code challenge; empty for a client that is excused from PKCE and sent none
     * @param subject the user whom {@code id_token_hint} names; null without a hint
     * @param earliestAuthTime the oldest authentication that {@code max_age} allows, in seconds since 1970
     */
    record Request(
            String redirectUri,
            @Nullable String state,
            @Nullable String nonce,
            String challenge,
            @Nullable String subject,
            @SerializedName("since") long earliestAuthTime) {}

    /** The stored record behind an authorization code. */
    @StoredAs("code")
    record Code(String grantId, @SerializedName("ask") Request request) {}

    /** The stored record behind a refresh token, with the number of times that its grant has been refreshed. */
    @StoredAs("refresh")
    record Refresh(
            String grantId, @SerializedName("earlier") int refreshCount) {}
}
