package org.pqtrust.saml.internal.metadata;

import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.format.DateTimeParseException;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.pqtrust.core.Limits;
import org.pqtrust.core.Policy;
import org.pqtrust.core.PqTrustException;
import org.pqtrust.core.Protection;
import org.pqtrust.core.PublicCredential;
import org.pqtrust.saml.internal.message.Timing;
import org.pqtrust.xmldsig.internal.shared.Octets;
import org.pqtrust.xmldsig.internal.shared.ParseListener;
import org.pqtrust.xmldsig.internal.shared.XmlParser;
import org.pqtrust.xmldsig.internal.shared.XmlSignatures;
import org.w3c.dom.Element;

/**
 * The entities of one metadata document.
 *
 * @param signature the protection of the document's signature; null if none was required
 * @param version the dates of the document as a whole
 * @param cacheDuration after how long the publisher wants the document fetched again
 * @param isAlone whether the document describes exactly one entity
 */
public record Feed(
        Map<String, Entity> entities,
        Map<String, PqTrustException> skipped,
        @Nullable Protection signature,
        MetadataVersion version,
        @Nullable Duration cacheDuration,
        boolean isAlone) {
    /**
     * Verifies and reads a document. With no signers, it is trusted as it is, like any local configuration. The caller
     * must not change the bytes meanwhile, because they are read twice.
     */
    public static Feed read(byte[] xml, List<PublicCredential> signers, Policy policy, Clock clock, Limits limits) {
        return read(Octets.of(xml), signers, policy, new Timing(clock, Duration.ZERO), limits, null);
    }

    static Feed read(
            Octets xml,
            List<PublicCredential> signers,
            Policy policy,
            Timing timing,
            Limits limits,
            @Nullable EntityCache cache) {
        FeedOutline outline = cache == null || cache.isEmpty() ? null : new FeedOutline(cache);
        // Only a followed source has a cache. Its server must not be able to stop a process that is serving logins.
        long mostBytes = cache == null ? Long.MAX_VALUE : Runtime.getRuntime().maxMemory() / 4;
        // The signature is found by position and not by ID, so entities that repeat an ID cannot confuse it or sink the
        // feed.
        Protection signature = signers.isEmpty()
                ? null
                : XmlSignatures.INSTANCE
                        .verifyMetadata(
                                xml, signers, policy, limits, outline == null ? ParseListener.NONE : outline, mostBytes)
                        .protection();
        // No certificate is parsed before the signature has verified, and the whole DOM is never kept. So entities are
        // read from the outline, or else in a second pass.
        Element outlined = outline == null ? null : outline.root();
        Feed feed = outlined == null ? null : ofOutline(outlined, new MetadataReader(timing, cache), signature);
        if (feed != null) {
            return feed;
        }
        MetadataReader reader = new MetadataReader(timing, cache);
        return of(XmlParser.parseMetadata(xml, limits, reader).getDocumentElement(), reader, signature);
    }

    private static @Nullable Feed ofOutline(Element root, MetadataReader reader, @Nullable Protection signature) {
        try {
            return of(root, reader, signature);
        } catch (FeedOutline.Insufficient e) {
            return null;
        }
    }

    private static Feed of(Element root, MetadataReader reader, @Nullable Protection signature) {
        MetadataVersion version = reader.finish(root);
        return new Feed(
                Collections.unmodifiableMap(reader.entities()),
                Collections.unmodifiableMap(reader.skipped()),
                signature,
                version,
                cacheDuration(root),
                reader.entities().size() + reader.skipped().size() == 1);
    }

    /** Returns when the document, or else the last of its entities, expires; null if that is never. */
    public @Nullable Instant expiry() {
        Instant last = null;
        for (Entity entity : entities.values()) {
            Instant end = entity.validUntil();
            if (end == null) {
                return null;
            }
            last = last == null || end.isAfter(last) ? end : last;
        }
        return last == null ? version.validUntil() : last;
    }

    /** Returns the feed with only the entities that are wanted from it. */
    public Feed only(Predicate<String> wanted) {
        Map<String, Entity> kept = new LinkedHashMap<>(entities);
        Map<String, PqTrustException> problems = new LinkedHashMap<>(skipped);
        kept.keySet().removeIf(wanted.negate());
        problems.keySet().removeIf(wanted.negate());
        return new Feed(kept, problems, signature, version, cacheDuration, isAlone);
    }

    /**
     * Returns the root's cacheDuration. It is only a hint, so a value in months or years, or a broken one, counts as
     * absent.
     */
    private static @Nullable Duration cacheDuration(Element root) {
        try {
            return Duration.parse(
                    root.getAttributeNS(null, "cacheDuration").strip().replaceFirst("^P(0+Y)?(0+M)?", "P"));
        } catch (DateTimeParseException e) {
            return null;
        }
    }
}
