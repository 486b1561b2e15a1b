package org.pqtrust.saml.internal.message;

import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.pqtrust.core.PqTrustException;
import org.pqtrust.core.Reason;
import org.pqtrust.saml.SamlAttribute;

/**
 * An assertion.
 *
 * @param nameId null if the subject has none, and is named by an attribute
 * @param session null in an assertion that only adds attributes to another
 */
public record AssertionData(
        String id,
        Instant issueInstant,
        String issuer,
        @Nullable NameId nameId,
        List<Bearer> confirmations,
        Validity conditions,
        @Nullable Session session,
        List<SamlAttribute> attributes) {
    /** The subject's identifier. */
    public record NameId(
            String value,
            @Nullable String format,
            @Nullable String qualifier,
            @Nullable String spQualifier) {
        public static final String UNSPECIFIED = "urn:oasis:names:tc:SAML:1.1:nameid-format:unspecified";

        /** Returns the format, or null if it is absent or "unspecified". */
        public @Nullable String specificFormat() {
            return UNSPECIFIED.equals(format) ? null : format;
        }
    }

    /** Returns the AuthnStatement, which the assertion of a login must have. */
    public Session authentication() {
        if (session == null) {
            throw new PqTrustException(
                    Reason.MESSAGE_MALFORMED, "The message has no AuthnStatement; have the sender add it.");
        }
        return session;
    }

    /** A bearer SubjectConfirmation. */
    public record Bearer(
            @Nullable String recipient,
            @Nullable String inResponseTo,
            @Nullable Instant notBefore,
            @Nullable Instant notOnOrAfter) {
        public static final String METHOD = "urn:oasis:names:tc:SAML:2.0:cm:bearer";
    }

    /**
     * The Conditions.
     *
     * @param audiences one list for each AudienceRestriction
     */
    public record Validity(
            @Nullable Instant notBefore,
            @Nullable Instant notOnOrAfter,
            List<List<String>> audiences,
            boolean proxyRestricted) {
        public Validity(@Nullable Instant notBefore, @Nullable Instant notOnOrAfter, List<List<String>> audiences) {
            this(notBefore, notOnOrAfter, audiences, false);
        }
    }

    /** The AuthnStatement, with the entity IDs of the authorities that authenticated the user for its issuer. */
    public record Session(
            Instant authnInstant,
            @Nullable String index,
            @Nullable Instant notOnOrAfter,
            @Nullable String contextClass,
            List<String> authorities) {}
}
