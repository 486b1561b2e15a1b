package org.pqtrust.saml;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.pqtrust.core.Protection;
import org.pqtrust.core.PublicCredential;
import org.pqtrust.saml.internal.message.SamlValues;
import org.pqtrust.saml.internal.metadata.Entity;
import org.pqtrust.saml.internal.metadata.ListedEntity;
import org.pqtrust.saml.internal.partner.Partner;
import org.pqtrust.xmldsig.internal.shared.ElementVerifier;

/**
 * An identity provider whose logins a {@link ServiceProvider} accepts. Immutable.
 *
 * <pre>{@code
 * TrustedIdp partner = TrustedIdp.builder("https://idp.example.org")
 *         .loginUrl("https://idp.example.org/login")
 *         .signingKeys(KeyFiles.readPublic(Path.of("idp.crt")))
 *         .policy(Policy.defaults().allowClassicalUntilUpgraded())
 *         .build();
 * }</pre>
 */
public final class TrustedIdp {
    private final Partner partner;
    private final Map<Integer, String> artifactUrls;
    private final boolean unsolicited;
    private final @Nullable String subjectAttribute;
    private final boolean signedResponse;

    private TrustedIdp(Builder builder) {
        this.partner = builder.partner("loginUrl", true, builder.encryptNameId);
        this.artifactUrls = new LinkedHashMap<>(builder.artifactUrls);
        this.unsolicited = builder.unsolicited;
        this.subjectAttribute = builder.subjectAttribute;
        this.signedResponse = builder.signedResponse;
    }

    /** Starts with the identity provider's entity ID. */
    public static Builder builder(String entityId) {
        return new Builder(entityId);
    }

    static Builder builder(ListedEntity listing) {
        Entity.Role role = listing.idp();
        Builder builder = new Builder(listing.entity().entityId());
        builder.takeOver(listing, role);
        builder.artifactUrls.putAll(role.artifactUrls());
        return builder;
    }

    /** Returns the identity provider's entity ID. */
    public String entityId() {
        return partner.entityId();
    }

    /** Returns what the partner's metadata says beside its keys and endpoints; nothing for a partner that was configured by hand. */
    public EntityInfo info() {
        return partner.origin().info();
    }

    /** Returns the keys with which the identity provider may sign. */
    public List<PublicCredential> signingKeys() {
        return partner.signingKeys();
    }

    /** Returns the weakest signature that is accepted from the identity provider. */
    public Protection signatureFloor() {
        return partner.policy().signatureFloor(partner.signingKeys());
    }

    /** Returns what the operator should know about this partner: each part of its metadata that is left out. */
    public List<String> warnings() {
        return partner.warnings();
    }

    /** Drops the values of scoped attributes that lie outside this partner's scopes. A login has had that done; a proxy that renames attributes does it again. */
    public List<SamlAttribute> inScope(List<SamlAttribute> attributes) {
        return partner.origin().inScope(attributes);
    }

    /** Returns the best protection that a login from this partner can have, given its keys and the signature on its metadata. */
    public Protection bestProtection() {
        Set<Protection> kinds =
                signingKeys().stream().map(key -> key.algorithm().protection()).collect(Collectors.toSet());
        // Two kinds of key make a separate hybrid or include a composite. A partner without keys is trusted by its
        // chain, which may have any.
        return partner.origin()
                .trust(
                        kinds.size() == 1 && partner.path() == null
                                ? kinds.iterator().next()
                                : Protection.HYBRID);
    }

    ResponseChecker.Sender asSender(ElementVerifier verifier) {
        return new ResponseChecker.Sender(
                partner.entityId(), verifier, partner.policy(), partner.origin(), subjectAttribute, signedResponse);
    }

    Partner partner() {
        return partner;
    }

    Map<Integer, String> artifactUrls() {
        return artifactUrls;
    }

    boolean allowsUnsolicited() {
        return unsolicited;
    }

    /** Collects the settings of a {@link TrustedIdp}. A login URL and a signing key are required. */
    public static final class Builder extends PartnerBuilder<Builder> {
        private final Map<Integer, String> artifactUrls = new LinkedHashMap<>();
        private boolean unsolicited;
        private boolean encryptNameId;
        private @Nullable String subjectAttribute;
        private boolean signedResponse;

        private Builder(String entityId) {
            super(entityId);
        }

        @Override
        Builder self() {
            return this;
        }

        /** Adds the identity provider's single sign-on URL for POST. */
        public Builder loginUrl(String url) {
            return loginUrl(url, Binding.POST);
        }

        /** Adds the identity provider's single sign-on URL, for {@link Binding#POST} or {@link Binding#REDIRECT}. */
        public Builder loginUrl(String url, Binding binding) {
            return service(url, "login URL", binding, Binding.REDIRECT);
        }

        /** Adds a URL at which the identity provider resolves artifacts. The first has index 0. */
        public Builder artifactUrl(String url) {
            artifactUrls.put(artifactUrls.size(), SamlValues.url(url, "artifact resolution URL"));
            return this;
        }

        /**
         * Encrypts the NameID of our logout requests even if the identity provider has only a classical encryption key.
         */
        public Builder encryptNameId() {
            encryptNameId = true;
            return this;
        }

        /**
         * Lets the identity provider start logins that we did not ask for. Anyone with an account there can then make a
         * victim's browser log in as that account.
         */
        public Builder allowUnsolicited() {
            unsolicited = true;
            return this;
        }

        /**
         * Identifies users by this attribute, such as {@link SamlAttribute#SUBJECT_ID}, and accepts assertions without a NameID. {@link
         * VerifiedLogin#nameId()} is then the attribute's value. A login is refused unless the attribute has exactly one value, within
         * the identity provider's scopes. Single logout still goes by the NameID, if there is one.
         */
        public Builder subjectAttribute(String name) {
            subjectAttribute = SamlValues.token(name, "attribute name");
            return this;
        }

        /**
         * Requires a signature at the floor on the Response itself. By default a signature on each assertion is enough, and then whoever
         * holds the message can leave one of several assertions out. With this, nothing unsigned is ever decrypted either.
         */
        public Builder requireSignedResponse() {
            signedResponse = true;
            return this;
        }

        /** Checks the settings and builds the partner. */
        public TrustedIdp build() {
            return new TrustedIdp(this);
        }
    }
}
