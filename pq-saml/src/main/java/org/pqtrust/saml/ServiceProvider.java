package org.pqtrust.saml;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static org.pqtrust.core.internal.Texts.quote;

import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Base64;
import java.util.Collections;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.pqtrust.core.Limits;
import org.pqtrust.core.PqTrustException;
import org.pqtrust.core.PrivateCredential;
import org.pqtrust.core.PublicCredential;
import org.pqtrust.core.Reason;
import org.pqtrust.core.internal.Checks;
import org.pqtrust.core.internal.Digest;
import org.pqtrust.core.internal.Providers;
import org.pqtrust.saml.internal.DemandRules;
import org.pqtrust.saml.internal.Expectations;
import org.pqtrust.saml.internal.Inbound;
import org.pqtrust.saml.internal.Ledger;
import org.pqtrust.saml.internal.OfferedKeys;
import org.pqtrust.saml.internal.Partners;
import org.pqtrust.saml.internal.PendingLogin;
import org.pqtrust.saml.internal.PostBinding;
import org.pqtrust.saml.internal.ResponseValidator;
import org.pqtrust.saml.internal.Signers;
import org.pqtrust.saml.internal.Timing;
import org.pqtrust.saml.internal.Values;
import org.pqtrust.saml.internal.metadata.MetadataWriter;
import org.pqtrust.saml.internal.model.AssertionData;
import org.pqtrust.saml.internal.model.Header;
import org.pqtrust.saml.internal.model.RequestData;
import org.pqtrust.saml.internal.opensaml.MessageWriter;
import org.pqtrust.xmldsig.XmlSigner;
import org.pqtrust.xmldsig.internal.xml.XmlWriter;
import org.pqtrust.xmlenc.internal.Decryptor;
import org.w3c.dom.Element;

/**
 * The relying side of SAML single sign-on. Immutable and thread-safe: build one and keep it.
 *
 * <p>A login is accepted once, from the identity provider that it was started with, in the browser that started it.
 */
public final class ServiceProvider {
    private static final String PENDING = "login";
    private static final String ASSERTION = "assertion";

    private final String entityId;
    private final String consumerUrl;
    private final List<PrivateCredential> signingKeys;
    private final List<PublicCredential> encryptionKeys;
    private final boolean offer;
    private final Decryptor decryptor;
    private final Partners<TrustedIdp> partners;
    private final Ledger ledger;
    private final Timing timing;
    private final Duration loginTimeout;
    private final Limits limits;

    private ServiceProvider(Builder builder) {
        this.entityId = Checks.required(builder.entityId, "entityId");
        this.consumerUrl = Checks.required(builder.consumerUrl, "consumerUrl");
        this.signingKeys = List.copyOf(Checks.required(builder.signingKeys, "signWith"));
        this.offer = builder.offer;
        this.encryptionKeys = Values.publicHalves(
                offer ? Checks.required(builder.decryptionKeys, "decryptWith") : builder.decryptionKeys);
        this.decryptor = new Decryptor(builder.decryptionKeys, builder.limits);
        this.partners = new Partners<>(builder.partners, TrustedIdp::entityId);
        this.ledger = new Ledger(builder.store, builder.timing.clock(), entityId);
        this.timing = builder.timing;
        this.loginTimeout = builder.loginTimeout;
        this.limits = builder.limits;
        for (TrustedIdp idp : builder.partners) {
            Signers.of(signingKeys, idp.carrier(), idp.policy());
            if (idp.policy().requiresEncryption()) {
                Checks.required(builder.decryptionKeys, "decryptWith");
            }
        }
    }

    /** Starts a service provider. */
    public static Builder builder() {
        return new Builder();
    }

    /**
     * Begins a login with a signed AuthnRequest.
     *
     * @throws PqTrustException {@link Reason#PARTNER_UNKNOWN} or {@link Reason#STORE_UNAVAILABLE}
     */
    public LoginRequest startLogin(String idpEntityId) {
        return startLogin(idpEntityId, LoginOptions.defaults());
    }

    /** Begins a login like {@link #startLogin(String)}, with demands that its response must meet. */
    public LoginRequest startLogin(String idpEntityId, LoginOptions options) {
        TrustedIdp idp = partner(idpEntityId);
        String state = Base64.getUrlEncoder().withoutPadding().encodeToString(Providers.randomBytes(32));
        Header header = new Header(requestId(state), timing.stamp(), entityId, idp.loginUrl());
        Element request =
                MessageWriter.request(new RequestData(header, consumerUrl, null, PostBinding.URI, options.demands()));
        OfferedKeys.add(request, offer ? encryptionKeys : List.of());
        Signers.of(signingKeys, idp.carrier(), idp.policy()).sign(request);
        ledger.put(
                PENDING,
                header.id(),
                new PendingLogin(idp.entityId(), header.issueInstant(), options.demands()).encode(),
                loginTimeout);
        return new LoginRequest(
                new BrowserMessage(idp.loginUrl(), PostBinding.REQUEST, XmlWriter.toBytes(request), null), state);
    }

    /**
     * Completes a login from the fields that the browser posted to the consumer URL. A refused response does not use the
     * login up.
     *
     * @param state the {@link LoginRequest#state()} that this browser holds; null if it holds none
     * @throws PqTrustException if any check fails; show the browser only {@link PqTrustException#publicMessage()}
     */
    public VerifiedLogin finishLogin(Map<String, String> formFields, @Nullable String state) {
        String requestId = requestId(Objects.requireNonNullElse(state, ""));
        PendingLogin pending = ledger.get(PENDING, requestId)
                .flatMap(PendingLogin::decode)
                .orElseThrow(
                        () -> new PqTrustException(
                                Reason.LOGIN_UNKNOWN,
                                "No pending login has this state; it timed out, or the browser did not send its cookie, so start again."));
        TrustedIdp idp = partner(pending.idp());
        ResponseValidator.Accepted accepted = validate(read(formFields), idp, requestId);
        AssertionData assertion = accepted.assertion();
        DemandRules.check(
                pending.demands(),
                pending.started().minus(timing.skew()),
                assertion.session().authnInstant(),
                assertion.nameId().format(),
                assertion.session().contextClass());
        // The login goes first, so that one login adds one record. That need not outlast the login timeout, after which
        // neither way in takes the assertion.
        ledger.useOnce(PENDING, idp.entityId(), requestId, loginTimeout);
        Instant end = Collections.min(
                List.of(accepted.acceptableUntil(), assertion.issueInstant().plus(loginTimeout)));
        ledger.useOnce(
                ASSERTION,
                idp.entityId(),
                assertion.id(),
                Collections.max(List.of(timing.remaining(end), loginTimeout)));
        return new VerifiedLogin(accepted, idp.origin());
    }

    /**
     * Completes a login that an identity provider with {@link TrustedIdp.Builder#allowUnsolicited()} started. Nothing ties
     * it to this browser, and no signature covers its {@code RelayState}, so never redirect to that unchecked.
     *
     * @throws PqTrustException if any check fails, or the assertion is older than the login timeout
     */
    public VerifiedLogin finishUnsolicitedLogin(Map<String, String> formFields) {
        Inbound message = read(formFields);
        TrustedIdp idp = partner(message.claimedResponder());
        if (!idp.allowsUnsolicited()) {
            throw new PqTrustException(
                    Reason.UNSOLICITED_NOT_ALLOWED,
                    quote(idp.entityId())
                            + " may not start logins; start the login here, or call allowUnsolicited() for it.");
        }
        ResponseValidator.Accepted accepted = validate(message, idp, null);
        // Our own limit, so that the sender does not decide how long a replay record must last.
        Instant end = accepted.assertion().issueInstant().plus(loginTimeout);
        timing.checkNotEnded("unsolicited assertion", end);
        ledger.useOnce(ASSERTION, idp.entityId(), accepted.assertion().id(), timing.remaining(end));
        return new VerifiedLogin(accepted, idp.origin());
    }

    /** Returns our metadata, without an end date. {@link XmlSigner#sign} signs it in any mode. */
    public byte[] metadata() {
        return MetadataWriter.serviceProvider(
                entityId, consumerUrl, Values.publicHalves(signingKeys), encryptionKeys, null);
    }

    /** Returns our metadata, which partners must stop using at {@code validUntil}. */
    public byte[] metadata(Instant validUntil) {
        return MetadataWriter.serviceProvider(
                entityId, consumerUrl, Values.publicHalves(signingKeys), encryptionKeys, requireNonNull(validUntil));
    }

    private Inbound read(Map<String, String> formFields) {
        return Inbound.parse(PostBinding.message(formFields, PostBinding.RESPONSE, limits), "Response", limits);
    }

    private ResponseValidator.Accepted validate(Inbound message, TrustedIdp idp, @Nullable String requestId) {
        return new ResponseValidator(idp.signingKeys(), decryptor, idp.policy(), timing, limits)
                .validate(message, new Expectations(idp.entityId(), entityId, consumerUrl, requestId));
    }

    private TrustedIdp partner(String idpEntityId) {
        TrustedIdp idp = partners.get(idpEntityId);
        idp.origin().checkCurrent(idpEntityId, timing.clock());
        return idp;
    }

    /** A hash, so that whoever sees a request or its response cannot work out the state that completes it. */
    private static String requestId(String state) {
        return "_" + HexFormat.of().formatHex(Digest.SHA256.of(state.getBytes(UTF_8)), 0, 20);
    }

    /** Collects the settings of a {@link ServiceProvider}. */
    public static final class Builder {
        private final List<PrivateCredential> signingKeys = new ArrayList<>();
        private final List<PrivateCredential> decryptionKeys = new ArrayList<>();
        private final List<TrustedIdp> partners = new ArrayList<>();
        private @Nullable String entityId;
        private @Nullable String consumerUrl;
        private @Nullable StateStore store;
        private boolean offer;
        private Timing timing = Timing.DEFAULT;
        private Duration loginTimeout = Duration.ofMinutes(15);
        private Limits limits = Limits.defaults();

        private Builder() {}

        /** Sets our entity ID, which assertions must name as their audience. Required. */
        public Builder entityId(String value) {
            entityId = Values.entityId(value);
            return this;
        }

        /** Sets the URL to which browsers post responses. Required. */
        public Builder consumerUrl(String url) {
            consumerUrl = Values.url(url, "consumer URL");
            return this;
        }

        /** Adds the key that signs requests, or a classical and a post-quantum key for a separate hybrid. Required. */
        public Builder signWith(PrivateCredential... keys) {
            signingKeys.addAll(List.of(keys));
            return this;
        }

        /** Adds keys that decrypt assertions. */
        public Builder decryptWith(PrivateCredential... keys) {
            decryptionKeys.addAll(List.of(keys));
            return this;
        }

        /** Sends the decryption keys' certificates in each request, in their order, for the identity provider to prefer. */
        public Builder offerEncryptionKeys() {
            offer = true;
            return this;
        }

        /** Adds identity providers. At least one is required. */
        public Builder trust(TrustedIdp... values) {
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

        /** Sets how long a user has to log in: 15 minutes by default, a day at most. */
        public Builder loginTimeout(Duration value) {
            loginTimeout = Values.between(value, Duration.ofSeconds(1), Duration.ofDays(1), "login timeout");
            return this;
        }

        /** Sets the bounds on input. */
        public Builder limits(Limits value) {
            limits = requireNonNull(value);
            return this;
        }

        /** Checks the settings and builds the service provider. */
        public ServiceProvider build() {
            return new ServiceProvider(this);
        }
    }
}
