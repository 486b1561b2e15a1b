package org.pqtrust.saml.internal.metadata;

import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.pqtrust.core.PublicCredential;

/**
 * What metadata says about one party.
 *
 * @param validUntil the earliest end of the entity, its roles and the groups around it
 */
public record Entity(
        String entityId,
        @Nullable Instant validUntil,
        @Nullable Role idp,
        @Nullable Role sp) {
    /**
     * An identity provider or service provider role.
     *
     * @param postUrls its login or consumer URLs for HTTP-POST, the default first
     * @param indexes the consumer URLs by the index that a request may give
     */
    public record Role(
            List<String> postUrls,
            Map<Integer, String> indexes,
            List<PublicCredential> signingKeys,
            List<PublicCredential> encryptionKeys,
            List<Pattern> scopes,
            boolean wantsSignedAssertions) {}
}
