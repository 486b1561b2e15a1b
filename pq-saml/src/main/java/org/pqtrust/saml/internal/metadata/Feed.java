package org.pqtrust.saml.internal.metadata;

import java.time.Clock;
import java.time.Duration;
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
import org.pqtrust.xmldsig.internal.EnvelopedVerifier;
import org.pqtrust.xmldsig.internal.xml.XmlParser;
import org.w3c.dom.Document;
import org.w3c.dom.Element;

/**
 * The entities of one metadata document.
 *
 * @param signature the protection of its signature, if it had to have one
 * @param edition the dates of the document as a whole
 * @param cacheDuration after how long its publisher wants it fetched again
 * @param isAlone whether it describes one entity and no other
 */
public record Feed(
        Map<String, Entity> entities,
        Map<String, PqTrustException> skipped,
        @Nullable Protection signature,
        Edition edition,
        @Nullable Duration cacheDuration,
        boolean isAlone) {
    /** With no signers the document is trusted as it is, like any other local configuration. */
    public static Feed read(byte[] xml, List<PublicCredential> signers, Policy policy, Clock clock, Limits limits) {
        Document document = XmlParser.parse(xml, limits.documentBytes(), limits);
        Element root = document.getDocumentElement();
        Protection signature = null;
        if (!signers.isEmpty()) {
            // Nothing is looked up by ID, so entities that repeat one cannot confuse the signature or sink the feed.
            EnvelopedVerifier verifier = new EnvelopedVerifier(signers, policy, limits);
            signature = verifier.strongest("metadata", verifier.verifyIfSigned(root))
                    .protection();
        }
        MetadataReader reader = new MetadataReader(root, clock.instant());
        return new Feed(
                Collections.unmodifiableMap(reader.entities()),
                Collections.unmodifiableMap(reader.skipped()),
                signature,
                reader.edition(),
                cacheDuration(root),
                reader.entities().size() + reader.skipped().size() == 1);
    }

    /** Returns the feed with only the entities that are wanted from it. */
    public Feed only(Predicate<String> wanted) {
        Map<String, Entity> kept = new LinkedHashMap<>(entities);
        Map<String, PqTrustException> problems = new LinkedHashMap<>(skipped);
        kept.keySet().removeIf(wanted.negate());
        problems.keySet().removeIf(wanted.negate());
        return new Feed(kept, problems, signature, edition, cacheDuration, isAlone);
    }

    /** It is only a hint, so one in months or years, or a broken one, counts as none. */
    private static @Nullable Duration cacheDuration(Element root) {
        try {
            return Duration.parse(
                    root.getAttributeNS(null, "cacheDuration").strip().replaceFirst("^P(0+Y)?(0+M)?", "P"));
        } catch (DateTimeParseException e) {
            return null;
        }
    }
}
