package org.pqtrust.saml;

import static java.util.Objects.requireNonNull;
import static org.pqtrust.core.internal.Texts.quote;

import java.nio.file.Path;
import java.time.Clock;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.pqtrust.core.Limits;
import org.pqtrust.core.Policy;
import org.pqtrust.core.PqTrustException;
import org.pqtrust.core.PublicCredential;
import org.pqtrust.core.Reason;
import org.pqtrust.core.internal.SafeFiles;
import org.pqtrust.saml.internal.metadata.Entity;
import org.pqtrust.saml.internal.metadata.Feed;

/**
 * SAML metadata as it was when it was read: one entity, or an aggregate nested to any depth. Immutable.
 *
 * <p>A partner made from it is refused once its {@code validUntil} passes, so read the metadata again before then.
 */
public final class Metadata {
    private final Feed feed;

    private Metadata(Feed feed) {
        this.feed = feed;
    }

    /** Reads a file that you trust as it is, like any other configuration. A signature in it is not checked. */
    public static Metadata load(Path file) {
        return loader().load(file);
    }

    /** Starts reading with other settings, such as the keys that must have signed. */
    public static Loader loader() {
        return new Loader();
    }

    /** Returns the IDs of the entities that were read, in the document's order. */
    public Set<String> entityIds() {
        return feed.entities().keySet();
    }

    /** Returns, by entity ID, why each broken, expired or repeated entity was left out. Log these. */
    public Map<String, PqTrustException> skipped() {
        return feed.skipped();
    }

    /**
     * Starts a partner from an identity provider's keys, HTTP-POST login URL and scopes. Its policy is yours to set.
     *
     * @throws PqTrustException {@link Reason#PARTNER_UNKNOWN}, or the reason for which the entity was skipped
     */
    public TrustedIdp.Builder identityProvider(String entityId) {
        Entity entity = feed.entity(entityId);
        Entity.Role role = Feed.usable(entity, entity.idp(), "identity provider");
        return TrustedIdp.builder(entityId)
                .loginUrl(postUrls(entityId, role).get(0))
                .signingKeys(role.signingKeys().toArray(PublicCredential[]::new))
                .origin(feed.origin(entity, role));
    }

    /**
     * Starts a partner from a service provider's keys and HTTP-POST consumer URLs. Its policy is yours to set.
     *
     * @throws PqTrustException {@link Reason#PARTNER_UNKNOWN}, or the reason for which the entity was skipped
     */
    public TrustedSp.Builder serviceProvider(String entityId) {
        Entity entity = feed.entity(entityId);
        Entity.Role role = Feed.usable(entity, entity.sp(), "service provider");
        TrustedSp.Builder builder = TrustedSp.builder(entityId)
                .signingKeys(role.signingKeys().toArray(PublicCredential[]::new))
                .encryptionKeys(role.encryptionKeys().toArray(PublicCredential[]::new))
                .signedParts(role.wantsSignedAssertions() ? SignedParts.BOTH : SignedParts.RESPONSE)
                .origin(feed.origin(entity, role), role.indexes());
        postUrls(entityId, role).forEach(builder::consumerUrl);
        return builder;
    }

    private static List<String> postUrls(String entityId, Entity.Role role) {
        if (role.postUrls().isEmpty()) {
            throw new PqTrustException(
                    Reason.MESSAGE_UNSUPPORTED,
                    "The entity " + quote(entityId)
                            + " has no HTTP-POST endpoint, the only binding that is supported; have it publish one.");
        }
        return role.postUrls();
    }

    /** Collects the settings for reading metadata. */
    public static final class Loader {
        private final List<PublicCredential> signers = new ArrayList<>();
        private Policy policy = Policy.defaults();
        private Clock clock = Clock.systemUTC();
        private Limits limits = Limits.defaults();

        private Loader() {}

        /** Requires a signature over the whole document by these keys. Use it for anything that you downloaded. */
        public Loader signedBy(PublicCredential first, PublicCredential... more) {
            signers.add(requireNonNull(first));
            signers.addAll(List.of(more));
            return this;
        }

        /** Sets the policy for that signature, and for nothing else: {@link Policy#defaults()} by default. */
        public Loader policy(Policy value) {
            policy = requireNonNull(value);
            return this;
        }

        /** Sets the clock for {@code validUntil}: the system's by default. */
        public Loader clock(Clock value) {
            clock = requireNonNull(value);
            return this;
        }

        /** Sets the bounds on input. */
        public Loader limits(Limits value) {
            limits = requireNonNull(value);
            return this;
        }

        /** Reads a file. */
        public Metadata load(Path file) {
            return parse(SafeFiles.read(file, limits.documentBytes()));
        }

        /** Reads a document from memory. */
        public Metadata parse(byte[] xml) {
            return new Metadata(Feed.read(xml, signers, policy, clock, limits));
        }
    }
}
