package org.pqtrust.saml;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.pqtrust.core.Policy;
import org.pqtrust.core.PublicCredential;
import org.pqtrust.core.internal.Checks;
import org.pqtrust.saml.internal.Values;
import org.pqtrust.saml.internal.metadata.Origin;
import org.pqtrust.xmldsig.Carrier;

/** An identity provider whose logins a {@link ServiceProvider} accepts. Immutable. */
public final class TrustedIdp {
    private final String entityId;
    private final String loginUrl;
    private final List<PublicCredential> signingKeys;
    private final Carrier carrier;
    private final Policy policy;
    private final Origin origin;
    private final boolean unsolicited;

    private TrustedIdp(Builder builder) {
        this.entityId = builder.entityId;
        this.loginUrl = Checks.required(builder.loginUrl, "loginUrl");
        this.signingKeys = List.copyOf(Checks.required(builder.signingKeys, "signingKeys"));
        this.carrier = builder.carrier;
        this.policy = builder.policy;
        this.origin = builder.origin;
        this.unsolicited = builder.unsolicited;
        signingKeys.forEach(key -> Checks.canSign(key.algorithm()));
    }

    /** Starts with the identity provider's entity ID. */
    public static Builder builder(String entityId) {
        return new Builder(Values.entityId(entityId));
    }

    /** Returns its entity ID. */
    public String entityId() {
        return entityId;
    }

    /** Returns the URL to which requests are posted. */
    public String loginUrl() {
        return loginUrl;
    }

    /** Returns the keys whose signatures count as its own. */
    public List<PublicCredential> signingKeys() {
        return signingKeys;
    }

    /** Returns what its messages must satisfy. */
    public Policy policy() {
        return policy;
    }

    /** Returns the carrier of the separate hybrid signatures that it is sent. */
    public Carrier carrier() {
        return carrier;
    }

    /** Returns whether it may start logins by itself. */
    public boolean allowsUnsolicited() {
        return unsolicited;
    }

    Origin origin() {
        return origin;
    }

    /** Collects the settings of a {@link TrustedIdp}. */
    public static final class Builder {
        private final String entityId;
        private final List<PublicCredential> signingKeys = new ArrayList<>();
        private @Nullable String loginUrl;
        private Carrier carrier = Carrier.SEALED;
        private Policy policy = Policy.defaults();
        private Origin origin = Origin.CONFIGURED;
        private boolean unsolicited;

        private Builder(String entityId) {
            this.entityId = entityId;
        }

        /** Sets its single sign-on URL for HTTP-POST. Required. */
        public Builder loginUrl(String url) {
            loginUrl = Values.url(url, "login URL");
            return this;
        }

        /** Adds its signing keys. At least one is required; keys of one kind are alternatives. */
        public Builder signingKeys(PublicCredential... keys) {
            signingKeys.addAll(List.of(keys));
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

        /** Lets it start logins. Then anyone with an account there can make a victim's browser log in as that account. */
        public Builder allowUnsolicited() {
            unsolicited = true;
            return this;
        }

        Builder origin(Origin value) {
            origin = value;
            return this;
        }

        /** Checks the settings and builds the partner. */
        public TrustedIdp build() {
            return new TrustedIdp(this);
        }
    }
}
