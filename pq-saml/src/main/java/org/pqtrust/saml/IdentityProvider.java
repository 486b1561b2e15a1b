package org.pqtrust.saml;

import static java.util.Objects.requireNonNull;

import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.pqtrust.core.Limits;
import org.pqtrust.core.PqTrustException;
import org.pqtrust.core.PrivateCredential;
import org.pqtrust.core.PublicCredential;
import org.pqtrust.core.Reason;
import org.pqtrust.core.internal.Checks;
import org.pqtrust.saml.internal.DemandRules;
import org.pqtrust.saml.internal.Inbound;
import org.pqtrust.saml.internal.Ledger;
import org.pqtrust.saml.internal.OfferedKeys;
import org.pqtrust.saml.internal.Partners;
import org.pqtrust.saml.internal.PostBinding;
import org.pqtrust.saml.internal.RequestValidator;
import org.pqtrust.saml.internal.ResponseIssuer;
import org.pqtrust.saml.internal.Signers;
import org.pqtrust.saml.internal.Timing;
import org.pqtrust.saml.internal.Values;
import org.pqtrust.saml.internal.metadata.MetadataWriter;
import org.pqtrust.saml.internal.model.Header;
import org.pqtrust.xmldsig.XmlSigner;

/**
 * The asserting side of SAML single sign-on. Immutable and thread-safe: build one and keep it.
 *
 * <p>It handles the protocol. Authenticating the user, between {@link #verifyRequest} and {@link #respond}, is yours.
 */
public final class IdentityProvider {
    private final String entityId;
    private final String loginUrl;
    private final List<PrivateCredential> signingKeys;
    private final Partners<TrustedSp> partners;
    private final Ledger ledger;
    private final Timing timing;
    private final Duration assertionLifetime;
    private final Limits limits;

    private IdentityProvider(Builder builder) {
        this.entityId = Checks.required(builder.entityId, "entityId");
        this.loginUrl = Checks.required(builder.loginUrl, "loginUrl");
        this.signingKeys = List.copyOf(Checks.required(builder.signingKeys, "signWith"));
        this.partners = new Partners<>(builder.partners, TrustedSp::entityId);
        this.ledger = new Ledger(builder.store, builder.timing.clock(), entityId);
        this.timing = builder.timing;
        this.assertionLifetime = builder.assertionLifetime;
        this.limits = builder.limits;
        builder.partners.forEach(sp -> Signers.of(signingKeys, sp.carrier(), sp.policy()));
    }

    /** Starts an identity provider. */
    public static Builder builder() {
        return new Builder();
    }

    /**
     * Checks the AuthnRequest in the fields that the browser posted to the login URL. Each request is accepted once.
     *
     * @throws PqTrustException if any check fails; show the browser only {@link PqTrustException#publicMessage()}
     */
    public VerifiedRequest verifyRequest(Map<String, String> formFields) {
        String relayState = PostBinding.relayState(formFields);
        Inbound message =
                Inbound.parse(PostBinding.message(formFields, PostBinding.REQUEST, limits), "AuthnRequest", limits);
        TrustedSp sp = partner(message.claimedIssuer());
        RequestValidator.Accepted accepted =
                new RequestValidator(sp, sp.consumerIndexes(), loginUrl, timing, limits).validate(message);
        Header header = accepted.request().header();
        ledger.useOnce(
                "request",
                sp.entityId(),
                header.id(),
                timing.remaining(header.issueInstant().plus(RequestValidator.LIFETIME)));
        return new VerifiedRequest(sp.entityId(), accepted, relayState);
    }

    /**
     * Answers a request with a signed assertion about the user, encrypted if the service provider has a key for that.
     *
     * @throws PqTrustException {@link Reason#DEMAND_NOT_MET} if the user's authentication is not what was asked for
     */
    public BrowserMessage respond(VerifiedRequest request, Authentication user) {
        TrustedSp sp = sender(request);
        if (request.forceAuthn() && user.authnInstant().isEmpty()) {
            throw new PqTrustException(
                    Reason.DEMAND_NOT_MET,
                    "The request asks for a new authentication; say when the user authenticated with withAuthnInstant.");
        }
        DemandRules.check(
                request.data().demands(),
                request.data().header().issueInstant().minus(timing.skew()),
                user.authnInstant().orElseGet(timing::stamp),
                user.nameIdFormat().orElse(null),
                user.contextClass().orElse(null));
        byte[] response = issuer(sp, request.offeredKeys())
                .issue(entityId, sp.entityId(), request.consumerUrl(), request.id(), user);
        return new BrowserMessage(request.consumerUrl(), PostBinding.RESPONSE, response, request.relayState());
    }

    /** Answers a request with a signed refusal, so that the user returns to the service provider. */
    public BrowserMessage refuse(VerifiedRequest request, LoginFailure failure) {
        byte[] response = issuer(sender(request), List.of())
                .refuse(entityId, request.consumerUrl(), request.id(), failure.status());
        return new BrowserMessage(request.consumerUrl(), PostBinding.RESPONSE, response, request.relayState());
    }

    /**
     * Logs a user in at a service provider that has not asked. Many refuse that.
     *
     * @param relayState what the service provider has agreed to read as the page to show; null for none
     */
    public BrowserMessage startLogin(String spEntityId, Authentication user, @Nullable String relayState) {
        TrustedSp sp = partner(spEntityId);
        String url = sp.consumerUrls().get(0);
        return new BrowserMessage(
                url,
                PostBinding.RESPONSE,
                issuer(sp, List.of()).issue(entityId, spEntityId, url, null, user),
                relayState);
    }

    /** Returns our metadata, without an end date. {@link XmlSigner#sign} signs it in any mode. */
    public byte[] metadata() {
        return MetadataWriter.identityProvider(entityId, loginUrl, Values.publicHalves(signingKeys), null);
    }

    /** Returns our metadata, which partners must stop using at {@code validUntil}. */
    public byte[] metadata(Instant validUntil) {
        return MetadataWriter.identityProvider(
                entityId, loginUrl, Values.publicHalves(signingKeys), requireNonNull(validUntil));
    }

    private ResponseIssuer issuer(TrustedSp sp, List<PublicCredential> offeredKeys) {
        return new ResponseIssuer(
                Signers.of(signingKeys, sp.carrier(), sp.policy()),
                sp.signedParts(),
                ResponseIssuer.encryptorFor(OfferedKeys.prefer(offeredKeys, sp.encryptionKeys()), sp.policy()),
                timing,
                assertionLifetime);
    }

    private TrustedSp sender(VerifiedRequest request) {
        TrustedSp sp = partner(request.issuer());
        if (!sp.consumerUrls().contains(request.consumerUrl())) {
            throw new PqTrustException(
                    Reason.RECIPIENT_MISMATCH,
                    "The request was verified under another configuration, and its consumer URL is not registered here; start the login again.");
        }
        return sp;
    }

    private TrustedSp partner(String spEntityId) {
        TrustedSp sp = partners.get(spEntityId);
        sp.origin().checkCurrent(spEntityId, timing.clock());
        return sp;
    }

    /** Collects the settings of an {@link IdentityProvider}. */
    public static final class Builder {
        private final List<PrivateCredential> signingKeys = new ArrayList<>();
        private final List<TrustedSp> partners = new ArrayList<>();
        private @Nullable String entityId;
        private @Nullable String loginUrl;
        private @Nullable StateStore store;
        private Timing timing = Timing.DEFAULT;
        private Duration assertionLifetime = ResponseIssuer.DEFAULT_LIFETIME;
        private Limits limits = Limits.defaults();

        private Builder() {}

        /** Sets our entity ID, the issuer of our assertions. Required. */
        public Builder entityId(String value) {
            entityId = Values.entityId(value);
            return this;
        }

        /** Sets the URL to which browsers post requests. Required. */
        public Builder loginUrl(String url) {
            loginUrl = Values.url(url, "login URL");
            return this;
        }

        /** Adds the key that signs, or a classical and a post-quantum key for a separate hybrid. Required. */
        public Builder signWith(PrivateCredential... keys) {
            signingKeys.addAll(List.of(keys));
            return this;
        }

        /** Adds service providers. At least one is required. */
        public Builder trust(TrustedSp... values) {
            partners.addAll(List.of(values));
            return this;
        }

        /** Sets where state is kept: in this object by default, which suits one node only. */
        public Builder store(StateStore value) {
            store = requireNonNull(value);
            return this;
        }

        /** Sets the clock: the system's by default. */
        public Builder clock(Clock value) {
            timing = new Timing(value, timing.skew());
            return this;
        }

        /** Sets how far a partner's clock may be off: 2 minutes by default, 10 at most. */
        public Builder clockSkew(Duration value) {
            timing = new Timing(timing.clock(), value);
            return this;
        }

        /** Sets how long an assertion can be used: 5 minutes by default, an hour at most. */
        public Builder assertionLifetime(Duration value) {
            assertionLifetime = Values.between(value, Duration.ofSeconds(1), Duration.ofHours(1), "assertion lifetime");
            return this;
        }

        /** Sets the bounds on input. */
        public Builder limits(Limits value) {
            limits = requireNonNull(value);
            return this;
        }

        /** Checks the settings and builds the identity provider. */
        public IdentityProvider build() {
            return new IdentityProvider(this);
        }
    }
}
