package org.pqtrust.saml.internal.metadata;

import static org.pqtrust.core.internal.shared.Texts.quote;

import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.pqtrust.core.Limits;
import org.pqtrust.core.Policy;
import org.pqtrust.core.PqTrustException;
import org.pqtrust.core.PublicCredential;
import org.pqtrust.core.Reason;
import org.pqtrust.saml.internal.message.Timing;
import org.pqtrust.xmldsig.internal.shared.Octets;

/**
 * Reads each document of one metadata source, under that source's signers and policy.
 *
 * @param wanted the entity IDs for which the source may speak
 * @param longestValidity how far ahead a document's validUntil may lie; null for any time
 */
public record FeedReader(
        List<PublicCredential> signers,
        Policy policy,
        Timing timing,
        Limits limits,
        Predicate<String> wanted,
        boolean needsExpiry,
        @Nullable Duration longestValidity) {
    /** Returns a file's path, or a URL without its query and user name, since either may be a secret. */
    public static String withoutSecrets(String source) {
        return source.replaceFirst("^(\\w+://)(?:[^/?#]*@)?([^?#]*).*", "$1$2");
    }

    /**
     * Reads a document, and names its file or URL in a refusal.
     *
     * @param cache the entities of the source's earlier documents; null if the source is read only once
     */
    public Feed apply(Octets xml, String source, @Nullable EntityCache cache) {
        try {
            return read(xml, cache);
        } catch (PqTrustException e) {
            throw new PqTrustException(
                    e.reason(),
                    "The metadata from " + quote(withoutSecrets(source)) + " is refused. " + e.getMessage(),
                    e);
        }
    }

    public Feed apply(byte[] xml) {
        return read(Octets.of(xml), null);
    }

    private Feed read(Octets xml, @Nullable EntityCache cache) {
        Feed feed = Feed.read(xml, signers, policy, timing, limits, cache);
        Instant end = feed.version().validUntil();
        if (needsExpiry && end == null) {
            throw new PqTrustException(
                    Reason.MESSAGE_MALFORMED,
                    "The metadata has no validUntil, so an old copy could be replayed for ever; have the publisher add it, or call allowNoExpiry().");
        }
        if (end != null
                && longestValidity != null
                && Duration.between(timing.clock().instant(), end)
                                .minus(timing.skew())
                                .compareTo(longestValidity)
                        > 0) {
            throw new PqTrustException(
                    Reason.LIMIT_EXCEEDED,
                    "The metadata is valid until " + end
                            + ", and could be replayed until then; have the publisher shorten that, or raise longestValidity().");
        }
        return feed.only(wanted);
    }
}
