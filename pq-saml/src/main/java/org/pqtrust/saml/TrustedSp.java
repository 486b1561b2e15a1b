package org.pqtrust.saml;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.pqtrust.core.Algorithm;
import org.pqtrust.core.PqTrustException;
import org.pqtrust.core.Protection;
import org.pqtrust.core.PublicCredential;
import org.pqtrust.core.Reason;
import org.pqtrust.saml.internal.binding.Endpoint;
import org.pqtrust.saml.internal.metadata.Entity;
import org.pqtrust.saml.internal.metadata.ListedEntity;
import org.pqtrust.saml.internal.partner.EncryptionNegotiation;
import org.pqtrust.saml.internal.partner.Partner;
import org.pqtrust.xmlenc.internal.shared.Encryptor;

/**
 * A service provider that an {@link IdentityProvider} answers. Immutable.
 *
 * <pre>{@code
 * TrustedSp partner = TrustedSp.builder("https://sp.example.org")
 *         .consumerUrl("https://sp.example.org/acs")
 *         .signingKeys(KeyFiles.readPublic(Path.of("sp.crt")))
 *         .encryptionKeys(KeyFiles.readPublic(Path.of("sp-encryption.crt")))
 *         .build();
 * }</pre>
 */
public final class TrustedSp {
    private final Partner partner;
    private final SignedParts signedParts;
    private final Set<EncryptedPart> encryptedParts;
    private final boolean unsigned;
    private final boolean contextIgnored;
    private final List<String> warnings;
    private final @Nullable Encryptor encryptor;

    private TrustedSp(Builder builder) {
        this.encryptedParts = builder.encryptedParts;
        this.partner =
                builder.partner("consumerUrl", !builder.unsigned, encryptedParts.contains(EncryptedPart.NAME_ID));
        this.signedParts = builder.signedParts;
        this.contextIgnored = builder.contextIgnored;
        this.unsigned = builder.unsigned && !builder.promisesSignatures && signatureFloor() == Protection.CLASSICAL;
        if (partner.policy().requiresEncryption() && !encryptedParts.contains(EncryptedPart.ASSERTION)) {
            throw new PqTrustException(
                    Reason.INVALID_ARGUMENT,
                    "The policy requires encryption, so encryptedParts must include the assertion.");
        }
        // Make an encryptor now, so that keys below the floor fail at set-up, and not after a user has typed a
        // password.
        this.encryptor =
                encryptedParts.isEmpty() ? null : EncryptionNegotiation.encryptorFor(partner, partner.encryptionKeys());
        this.warnings = Stream.concat(
                        partner.warnings().stream(),
                        encryptor == null ? Stream.of() : encryptor.choice().warnings().stream())
                .toList();
    }

    /** Starts with the service provider's entity ID. */
    public static Builder builder(String entityId) {
        return new Builder(entityId);
    }

    static Builder builder(ListedEntity listing) {
        Entity.Role role = listing.sp();
        Builder builder = new Builder(listing.entity().entityId());
        builder.takeOver(listing, role);
        builder.promisesSignatures = role.signsRequests();
        return builder.signedParts(role.wantsSignedAssertions() ? SignedParts.BOTH : SignedParts.RESPONSE);
    }

    /** Returns the service provider's entity ID. */
    public String entityId() {
        return partner.entityId();
    }

    /** Returns what the partner's metadata says beside its keys and endpoints; nothing for a partner that was configured by hand. */
    public EntityInfo info() {
        return partner.origin().info();
    }

    /** Returns the URLs at which the service provider takes responses, the default first. */
    public List<String> consumerUrls() {
        return partner.services().stream().map(Endpoint::url).distinct().toList();
    }

    /** Returns the keys with which the service provider may sign. */
    public List<PublicCredential> signingKeys() {
        return partner.signingKeys();
    }

    /** Returns the keys to which assertions for the service provider are encrypted. */
    public List<PublicCredential> encryptionKeys() {
        return partner.encryptionKeys();
    }

    /** Returns the URI of the cipher with which content is encrypted for the service provider; empty if nothing is. */
    public Optional<String> contentCipher() {
        return Optional.ofNullable(encryptor).map(chosen -> chosen.choice().cipherUri());
    }

    /** Returns the algorithms of the keys to which content is encrypted for the service provider, innermost first. */
    public List<Algorithm> encryptionAlgorithms() {
        return encryptor == null ? List.of() : encryptor.algorithms();
    }

    /** Returns the weakest signature that is accepted from the service provider. */
    public Protection signatureFloor() {
        return partner.policy().signatureFloor(partner.signingKeys());
    }

    /**
     * Returns what the operator should know about this partner: each part of its metadata that is left out, and each cipher that it is
     * sent although it does not list it. An identity provider logs these when it first uses the partner.
     */
    public List<String> warnings() {
        return warnings;
    }

    Partner partner() {
        return partner;
    }

    SignedParts signedParts() {
        return signedParts;
    }

    Set<EncryptedPart> encryptedParts() {
        return encryptedParts;
    }

    boolean ignoresRequestedContext() {
        return contextIgnored;
    }

    boolean allowsUnsignedRequests() {
        return unsigned;
    }

    /** Collects the settings of a {@link TrustedSp}. A consumer URL is required, and a signing key unless requests may be unsigned. */
    public static final class Builder extends PartnerBuilder<Builder> {
        private SignedParts signedParts = SignedParts.RESPONSE;
        private Set<EncryptedPart> encryptedParts = Set.of(EncryptedPart.ASSERTION);
        private boolean unsigned;
        private boolean promisesSignatures;
        private boolean contextIgnored;

        private Builder(String entityId) {
            super(entityId);
        }

        @Override
        Builder self() {
            return this;
        }

        /** Adds an assertion consumer URL for POST. The first is the default, with index 0. */
        public Builder consumerUrl(String url) {
            return consumerUrl(url, Binding.POST);
        }

        /** Adds an assertion consumer URL for POST or for Artifact. */
        public Builder consumerUrl(String url, Binding binding) {
            return service(url, "consumer URL", binding, Binding.ARTIFACT);
        }

        /** Sets what is signed: the response by default. */
        public Builder signedParts(SignedParts value) {
            signedParts = requireNonNull(value);
            return this;
        }

        /**
         * Sets what is encrypted if the service provider has an encryption key: the assertion by default. With no
         * argument, nothing is encrypted.
         */
        public Builder encryptedParts(EncryptedPart... parts) {
            encryptedParts = Set.copyOf(List.of(parts));
            return this;
        }

        /**
         * Accepts unsigned login requests from the service provider, for as long as its signature floor is classical
         * and its metadata does not promise to sign them. Responses still go only to its registered URLs.
         */
        public Builder allowUnsignedRequests() {
            unsigned = true;
            return this;
        }

        /**
         * Answers this service provider with the user's real authentication context, whichever it asked for. Some products ask for a password
         * by default and take anything. One that does need a context must then check the answer itself.
         */
        public Builder ignoreRequestedContext() {
            contextIgnored = true;
            return this;
        }

        SignedParts signedParts() {
            return signedParts;
        }

        /** Checks the settings, and the encryption keys against the policy, and builds the partner. */
        public TrustedSp build() {
            return new TrustedSp(this);
        }
    }
}
