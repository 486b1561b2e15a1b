package org.pqtrust.saml;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.pqtrust.core.Policy;
import org.pqtrust.core.PublicCredential;
import org.pqtrust.core.internal.Checks;
import org.pqtrust.saml.internal.ResponseIssuer;
import org.pqtrust.saml.internal.Values;
import org.pqtrust.saml.internal.metadata.Origin;
import org.pqtrust.xmldsig.Carrier;

/** A service provider that an {@link IdentityProvider} answers. Immutable. */
public final class TrustedSp {
    private final String entityId;
    private final List<String> consumerUrls;
    private final List<PublicCredential> signingKeys;
    private final List<PublicCredential> encryptionKeys;
    private final SignedParts signedParts;
    private final Carrier carrier;
    private final Policy policy;
    private final Origin origin;
    private final Map<Integer, String> consumerIndexes;

    private TrustedSp(Builder builder) {
        this.entityId = builder.entityId;
        this.consumerUrls = List.copyOf(Checks.required(builder.consumerUrls, "consumerUrl"));
        this.signingKeys = List.copyOf(Checks.required(builder.signingKeys, "signingKeys"));
        this.encryptionKeys = List.copyOf(builder.encryptionKeys);
        this.signedParts = builder.signedParts;
        this.carrier = builder.carrier;
        this.policy = builder.policy;
        this.origin = builder.origin;
        this.consumerIndexes = builder.indexes != null
                ? builder.indexes
                : IntStream.range(0, consumerUrls.size())
                        .boxed()
                        .collect(Collectors.toUnmodifiableMap(index -> index, consumerUrls::get));
        signingKeys.forEach(key -> Checks.canSign(key.algorithm()));
        // Keys below the floor fail here, at start-up, and not at a user's first login.
        ResponseIssuer.encryptorFor(encryptionKeys, policy);
    }

    /** Starts with the service provider's entity ID. */
    public static Builder builder(String entityId) {
        return new Builder(Values.entityId(entityId));
    }

    /** Returns its entity ID. */
    public String entityId() {
        return entityId;
    }

    /** Returns the only URLs to which its responses may go. */
    public List<String> consumerUrls() {
        return consumerUrls;
    }

    /** Returns the keys whose signatures count as its own. */
    public List<PublicCredential> signingKeys() {
        return signingKeys;
    }

    /** Returns the keys to which its assertions are encrypted. */
    public List<PublicCredential> encryptionKeys() {
        return encryptionKeys;
    }

    /** Returns what is signed in its responses. */
    public SignedParts signedParts() {
        return signedParts;
    }

    /** Returns what its requests, and the encryption of its assertions, must satisfy. */
    public Policy policy() {
        return policy;
    }

    /** Returns the carrier of the separate hybrid signatures that it is sent. */
    public Carrier carrier() {
        return carrier;
    }

    Origin origin() {
        return origin;
    }

    Map<Integer, String> consumerIndexes() {
        return consumerIndexes;
    }

    /** Collects the settings of a {@link TrustedSp}. */
    public static final class Builder {
        private final String entityId;
        private final List<String> consumerUrls = new ArrayList<>();
        private final List<PublicCredential> signingKeys = new ArrayList<>();
        private final List<PublicCredential> encryptionKeys = new ArrayList<>();
        private SignedParts signedParts = SignedParts.RESPONSE;
        private Carrier carrier = Carrier.SEALED;
        private Policy policy = Policy.defaults();
        private Origin origin = Origin.CONFIGURED;
        private @Nullable Map<Integer, String> indexes;

        private Builder(String entityId) {
            this.entityId = entityId;
        }

        /** Adds an assertion consumer URL for HTTP-POST. One is required; the first is the default, with index 0. */
        public Builder consumerUrl(String url) {
            consumerUrls.add(Values.url(url, "consumer URL"));
            return this;
        }

        /** Adds its signing keys. At least one is required; keys of one kind are alternatives. */
        public Builder signingKeys(PublicCredential... keys) {
            signingKeys.addAll(List.of(keys));
            return this;
        }

        /** Adds its encryption keys. A classical and a post-quantum one are layers; of one kind the first is used. */
        public Builder encryptionKeys(PublicCredential... keys) {
            encryptionKeys.addAll(List.of(keys));
            return this;
        }

        /** Sets what is signed: the response by default. */
        public Builder signedParts(SignedParts value) {
            signedParts = requireNonNull(value);
            return this;
        }

        /** Sets the carrier of our separate hybrid signatures on messages to it: sealed by default. */
        public Builder carrier(Carrier value) {
            carrier = requireNonNull(value);
            return this;
        }

        /** Sets the policy for this partner alone: {@link Policy#defaults()} by default. */
        public Builder policy(Policy value) {
            policy = requireNonNull(value);
            return this;
        }

        Builder origin(Origin value, Map<Integer, String> consumerIndexes) {
            origin = value;
            indexes = consumerIndexes;
            return this;
        }

        /** Checks the settings, and the encryption keys against the policy, and builds the partner. */
        public TrustedSp build() {
            return new TrustedSp(this);
        }
    }
}
