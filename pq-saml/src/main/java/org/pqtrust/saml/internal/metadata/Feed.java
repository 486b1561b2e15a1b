package org.pqtrust.saml.internal.metadata;

import static org.pqtrust.core.internal.Texts.quote;

import java.time.Clock;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.pqtrust.core.Limits;
import org.pqtrust.core.Policy;
import org.pqtrust.core.PqTrustException;
import org.pqtrust.core.Protection;
import org.pqtrust.core.PublicCredential;
import org.pqtrust.core.Reason;
import org.pqtrust.xmldsig.internal.EnvelopedVerifier;
import org.pqtrust.xmldsig.internal.xml.XmlParser;
import org.w3c.dom.Document;
import org.w3c.dom.Element;

/** The entities of one metadata document, and the protection of its signature if it had to have one. */
public record Feed(
        Map<String, Entity> entities,
        Map<String, PqTrustException> skipped,
        @Nullable Protection signature) {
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
                signature);
    }

    public Entity entity(String entityId) {
        Entity entity = entities.get(entityId);
        if (entity == null) {
            PqTrustException cause = skipped.get(entityId);
            throw cause != null
                    ? new PqTrustException(cause.reason(), cause.getMessage())
                    : new PqTrustException(
                            Reason.PARTNER_UNKNOWN,
                            "The metadata has no entity " + quote(entityId) + "; check the entity ID.");
        }
        return entity;
    }

    /** Returns a role that has signing keys. */
    public static Entity.Role usable(Entity entity, Entity.@Nullable Role role, String name) {
        if (role == null || role.signingKeys().isEmpty()) {
            throw new PqTrustException(
                    Reason.PARTNER_UNKNOWN,
                    "The metadata of " + quote(entity.entityId()) + " has no SAML 2.0 " + name
                            + " with a signing key; check the entity ID.");
        }
        return role;
    }

    /** In a feed of several, an identity provider without a scope may name nobody, or it could name anybody. */
    public Origin origin(Entity entity, Entity.Role role) {
        boolean alone = entities.size() + skipped.size() == 1;
        return new Origin(entity.validUntil(), signature, alone && role.scopes().isEmpty() ? null : role.scopes());
    }
}
