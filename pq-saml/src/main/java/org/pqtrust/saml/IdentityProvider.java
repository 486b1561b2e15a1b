package org.pqtrust.saml;

import static java.util.Objects.requireNonNull;

import com.google.errorprone.annotations.CheckReturnValue;
import java.io.InputStream;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;
import org.pqtrust.core.PqTrustException;
import org.pqtrust.core.Protection;
import org.pqtrust.core.PublicCredential;
import org.pqtrust.core.Reason;
import org.pqtrust.core.internal.shared.Checks;
import org.pqtrust.core.internal.shared.SafeFiles;
import org.pqtrust.saml.internal.artifact.Artifact;
import org.pqtrust.saml.internal.artifact.ArtifactResolution;
import org.pqtrust.saml.internal.binding.EncodedMessage;
import org.pqtrust.saml.internal.binding.Endpoint;
import org.pqtrust.saml.internal.binding.PostBinding;
import org.pqtrust.saml.internal.binding.ReceivedMessage;
import org.pqtrust.saml.internal.binding.SoapBinding;
import org.pqtrust.saml.internal.login.AuthnRequirementRules;
import org.pqtrust.saml.internal.login.OfferedKeys;
import org.pqtrust.saml.internal.login.RequestValidator;
import org.pqtrust.saml.internal.login.ResponseIssuer;
import org.pqtrust.saml.internal.login.SuspendedRequests;
import org.pqtrust.saml.internal.message.SamlValues;
import org.pqtrust.saml.internal.partner.EncryptionNegotiation;
import org.pqtrust.saml.internal.partner.LocalParty;
import org.pqtrust.saml.internal.partner.Partners;
import org.pqtrust.xmldsig.XmlSigner;
import org.pqtrust.xmldsig.internal.shared.ElementSigner;

/**
 * The asserting side of SAML single sign-on. Thread-safe: build one and keep it.
 *
 * <p>It handles the protocol. Authenticating the user, between {@link #verifyRequest} and {@link #respond}, is yours.
 *
 * <pre>{@code
 * IdentityProvider idp = IdentityProvider.builder()
 *         .entityId("https://idp.example.org")
 *         .loginUrl("https://idp.example.org/login")
 *         .signWith(KeyFiles.readPrivate(Path.of("idp.key")))
 *         .trust(Metadata.load(Path.of("sp.xml")))
 *         .build();
 *
 * // At the login URL:
 * VerifiedRequest request = idp.verifyRequest(postedFields);
 * // Authenticate the user, and then send the browser this page:
 * String page = idp.respond(request, Authentication.of("alice")).html();
 * }</pre>
 */
public final class IdentityProvider {
    private final LocalParty self;
    private final RequestValidator requests;
    private final @Nullable String artifactUrl;
    private final Partners<TrustedSp> partners;
    private final Duration assertionLifetime;
    private final LoginEvents events;

    private IdentityProvider(Builder builder) {
        this.self = builder.party();
        this.artifactUrl = builder.artifactUrl;
        this.requests = new RequestValidator(
                self,
                Checks.required(builder.loginUrl, "loginUrl"),
                artifactUrl == null ? Set.of(Binding.POST) : Set.of(Binding.POST, Binding.ARTIFACT));
        this.partners =
                new Partners<>(self, builder.partners, builder.sources, TrustedSp::partner, TrustedSp::warnings);
        this.assertionLifetime = builder.assertionLifetime;
        this.events = builder.events();
    }

    /** Starts an identity provider. */
    public static Builder builder() {
        return new Builder();
    }

    /** Checks the AuthnRequest in the fields that the browser posted, like {@link #verifyRequest(Incoming)}. */
    @CheckReturnValue
    public VerifiedRequest verifyRequest(Map<String, String> formFields) {
        return verifyRequest(Incoming.form(formFields));
    }

    /**
     * Checks the AuthnRequest that the browser brought to the login URL. Each signed request is accepted once.
     *
     * @throws PqTrustException if any check fails; show the browser only {@link PqTrustException#publicMessage()}
     */
    @CheckReturnValue
    public VerifiedRequest verifyRequest(Incoming incoming) {
        return events.during(step -> {
            String relayState = incoming.relayState().orElse(null);
            ReceivedMessage message = incoming.read(PostBinding.REQUEST, "AuthnRequest", self.limits());
            Partners.Link<TrustedSp> sp = step.with(partners.get(message.claimedIssuer()));
            return new VerifiedRequest(
                    sp.settings().entityId(),
                    requests.validate(message, sp.channel(), sp.settings().allowsUnsignedRequests()),
                    relayState);
        });
    }

    /**
     * Returns the attributes that a request asks for: the set in its sender's metadata that it names, or else the default set. It is
     * empty if there is no such set. What to release remains your decision.
     */
    public Optional<AttributeService> requestedAttributes(VerifiedRequest request) {
        Integer index = request.data().attributeServiceIndex();
        return partner(request.issuer()).info().attributeServices().stream()
                .filter(service -> index == null || service.index() == index)
                .findFirst();
    }

    /**
     * Returns a service provider as it is trusted now, with its {@link TrustedSp#info()}.
     *
     * @throws PqTrustException if the partner is unknown or refused
     */
    public TrustedSp partner(String spEntityId) {
        return partners.get(spEntityId).settings();
    }

    /**
     * Answers a request with a signed assertion about the user, encrypted if the service provider has a key for that.
     *
     * @throws PqTrustException {@link Reason#DEMAND_NOT_MET} if the user's authentication is not what was asked for
     */
    public BrowserMessage respond(VerifiedRequest request, Authentication user) {
        return events.during(step -> {
            Partners.Link<TrustedSp> sp = sender(request, step);
            checkDemands(request, user, sp.settings());
            ResponseIssuer issuer =
                    issuer(sp, request.consumer(), encryptedParts(sp, request, user), request.offeredKeys());
            byte[] response =
                    issuer.issue(self.entityId(), request.issuer(), request.consumerUrl(), request.id(), user);
            BrowserMessage message = deliver(request.issuer(), request.consumer(), response, request.relayState());
            step.accept(user.nameId(), sp.channel().checkedProtection(), issuer.assertionEncryption());
            return message;
        });
    }

    private void checkDemands(VerifiedRequest request, Authentication user, TrustedSp sp) {
        if (request.isForceAuthn() && user.authnInstant().isEmpty()) {
            throw new PqTrustException(
                    Reason.DEMAND_NOT_MET,
                    "The request asks for a new authentication; say when the user authenticated with withAuthnInstant.");
        }
        AuthnRequirementRules.check(
                sp.ignoresRequestedContext()
                        ? request.data().demands().withoutContext()
                        : request.data().demands(),
                request.data().header().issueInstant().minus(self.timing().skew()),
                user.authnInstant().orElseGet(self.timing()::stamp),
                ResponseIssuer.nameIdOf(user),
                user.contextClass().orElse(null));
    }

    private static Set<EncryptedPart> encryptedParts(
            Partners.Link<TrustedSp> sp, VerifiedRequest request, Authentication user) {
        Set<EncryptedPart> encrypted = new HashSet<>(sp.settings().encryptedParts());
        if (request.data().demands().encryptedNameId()) {
            if (sp.settings().encryptionKeys().isEmpty()) {
                throw new PqTrustException(
                        Reason.DEMAND_NOT_MET,
                        "The request asks for an encrypted NameID and its sender has no encryption key; have it publish one.");
            }
            if (!user.hasNameId()) {
                throw new PqTrustException(
                        Reason.DEMAND_NOT_MET,
                        "The request asks for an encrypted NameID and the user has none; start with Authentication.of().");
            }
            encrypted.add(EncryptedPart.NAME_ID);
        }
        return encrypted;
    }

    /** Answers a request with a signed refusal, so that the user returns to the service provider. */
    public BrowserMessage refuse(VerifiedRequest request, LoginFailure failure) {
        return events.during(step -> {
            byte[] response = issuer(sender(request, step), request.consumer(), Set.of(), List.of())
                    .refuse(self.entityId(), request.consumerUrl(), request.id(), failure.status());
            BrowserMessage message = deliver(request.issuer(), request.consumer(), response, request.relayState());
            step.refuse(new PqTrustException(
                    failure == LoginFailure.NO_PASSIVE ? Reason.NO_PASSIVE : Reason.STATUS_NOT_SUCCESS,
                    "The application answered the request with " + failure + "."));
            return message;
        });
    }

    /**
     * Logs a user in at a service provider that has not asked. Many refuse that.
     *
     * @param relayState what the service provider has agreed to read as the page to show; null for none
     */
    public BrowserMessage startLogin(String spEntityId, Authentication user, @Nullable String relayState) {
        return events.during(step -> {
            PostBinding.checkRelayState(relayState);
            Partners.Link<TrustedSp> sp = step.with(partners.get(spEntityId));
            Endpoint consumer = requests.defaultConsumer(sp.settings().partner());
            ResponseIssuer issuer = issuer(sp, consumer, sp.settings().encryptedParts(), List.of());
            byte[] response = issuer.issue(self.entityId(), spEntityId, consumer.url(), null, user);
            BrowserMessage message = deliver(spEntityId, consumer, response, relayState);
            step.accept(user.nameId(), sp.channel().checkedProtection(), issuer.assertionEncryption());
            return message;
        });
    }

    /**
     * Answers the SOAP request that a service provider posted to the artifact URL. Send the result as {@code text/xml}.
     *
     * @throws PqTrustException if the request is not signed by a partner; answer that with status 403
     */
    public byte[] resolveArtifact(byte[] soapRequest) {
        String url = Checks.required(artifactUrl, "artifactUrl");
        ReceivedMessage message = SoapBinding.unwrap(soapRequest, "ArtifactResolve", self.limits());
        return new ArtifactResolution(self)
                .answer(message, partners.get(message.claimedIssuer()).channel(), url);
    }

    /** Answers like {@link #resolveArtifact(byte[])}, given the body of the HTTP request. The stream is left open. */
    public byte[] resolveArtifact(InputStream soapRequest) {
        return resolveArtifact(SafeFiles.readStream(soapRequest, self.limits().messageBytes()));
    }

    /** Returns our side of single logout, which needs a {@link Builder#logoutUrl}. */
    public SingleLogout logout() {
        return new SingleLogout(self, entityId -> partners.get(entityId).channel(), null);
    }

    /** Returns our metadata, without an end date. {@link XmlSigner#sign} signs it in any mode. */
    public byte[] metadata() {
        return self.metadata().identityProvider(requests.loginUrl(), artifactUrl, null);
    }

    /** Returns our metadata, which partners must stop using at {@code validUntil}. */
    public byte[] metadata(Instant validUntil) {
        return self.metadata().identityProvider(requests.loginUrl(), artifactUrl, requireNonNull(validUntil));
    }

    /**
     * Keeps a request in the store for 15 minutes while the user authenticates, and returns a ticket for {@link #resume}.
     * Whoever holds the ticket can have the request answered, so keep it in the user's session.
     */
    public String suspend(VerifiedRequest request) {
        return new SuspendedRequests(self.records()).put(request.entry());
    }

    /**
     * Returns a request that any node with the same store has suspended.
     *
     * @throws PqTrustException {@link Reason#LOGIN_UNKNOWN} if there is none, or its time is up
     */
    @CheckReturnValue
    public VerifiedRequest resume(String ticket) {
        SuspendedRequests.Entry entry = new SuspendedRequests(self.records())
                .get(ticket, entityId -> partners.get(entityId).settings().encryptionKeys());
        return new VerifiedRequest(entry.issuer(), entry.accepted(), entry.relayState());
    }

    /**
     * Returns how much of our signature a service provider is known to check. A separate hybrid counts as classical for
     * one that shows no post-quantum key or algorithm.
     */
    public Protection protectionFor(String spEntityId) {
        return partners.get(spEntityId).channel().checkedProtection();
    }

    private BrowserMessage deliver(String spEntityId, Endpoint consumer, byte[] response, @Nullable String relayState) {
        return new BrowserMessage(
                consumer.binding() == Binding.POST
                        ? EncodedMessage.post(consumer.url(), PostBinding.RESPONSE, response, relayState)
                        : Artifact.send(
                                consumer.url(), new ArtifactResolution(self).keep(spEntityId, response), relayState));
    }

    private ResponseIssuer issuer(
            Partners.Link<TrustedSp> link,
            Endpoint consumer,
            Set<EncryptedPart> encrypted,
            List<PublicCredential> offeredKeys) {
        TrustedSp sp = link.settings();
        ElementSigner signer = link.channel().signer();
        return new ResponseIssuer(
                // The inline carrier fits only the root of a document.
                consumer.binding() == Binding.POST ? signer : signer.sealed(),
                sp.signedParts(),
                encrypted.isEmpty()
                        ? null
                        : EncryptionNegotiation.encryptorFor(
                                sp.partner(), OfferedKeys.prefer(offeredKeys, sp.encryptionKeys())),
                encrypted,
                self.timing(),
                assertionLifetime);
    }

    private Partners.Link<TrustedSp> sender(VerifiedRequest request, LoginEvents.Step step) {
        Partners.Link<TrustedSp> sp = step.with(partners.get(request.issuer()));
        if (sp.settings().partner().services().stream()
                .noneMatch(endpoint -> endpoint.url().equals(request.consumerUrl())
                        && endpoint.binding() == request.consumer().binding())) {
            throw new PqTrustException(
                    Reason.RECIPIENT_MISMATCH,
                    "The request was verified under another configuration, and its consumer URL is not registered here; start the login again.");
        }
        return sp;
    }

    /** Collects the settings of an {@link IdentityProvider}. It needs at least one call of {@code trust}. */
    public static final class Builder extends PartyBuilder<Builder> {
        private final List<TrustedSp> partners = new ArrayList<>();
        private final List<Partners.Source<TrustedSp>> sources = new ArrayList<>();
        private @Nullable String loginUrl;
        private @Nullable String artifactUrl;
        private Duration assertionLifetime = ResponseIssuer.DEFAULT_LIFETIME;

        private Builder() {}

        @Override
        Builder self() {
            return this;
        }

        /** Sets the URL to which browsers bring requests, by POST and by Redirect. Required. */
        public Builder loginUrl(String url) {
            loginUrl = SamlValues.url(url, "login URL");
            return this;
        }

        /** Turns the Artifact binding on, with the URL at which you serve {@link IdentityProvider#resolveArtifact}. */
        public Builder artifactUrl(String url) {
            artifactUrl = SamlValues.url(url, "artifact resolution URL");
            return this;
        }

        /** Adds service providers. They outrank any in metadata. */
        public Builder trust(TrustedSp... values) {
            partners.addAll(List.of(values));
            return this;
        }

        /** Adds every service provider in this metadata, with the default settings. */
        public Builder trust(Metadata metadata) {
            return trust(metadata, (entityId, sp) -> {});
        }

        /**
         * Adds every service provider in this metadata, as it is at the time of each message.
         *
         * @param settings called with an entity ID and its builder at the first use of each version of an entity
         */
        public Builder trust(Metadata metadata, BiConsumer<String, TrustedSp.Builder> settings) {
            sources.add(new Partners.Source<>(metadata.directory(), listing -> {
                TrustedSp.Builder builder = TrustedSp.builder(listing);
                settings.accept(listing.entity().entityId(), builder);
                return builder.build();
            }));
            return this;
        }

        /** Sets how long an assertion can be used: 5 minutes by default, an hour at most. */
        public Builder assertionLifetime(Duration value) {
            assertionLifetime = Checks.between(value, Duration.ofSeconds(1), Duration.ofHours(1), "assertion lifetime");
            return this;
        }

        /** Checks the settings and builds the identity provider. */
        public IdentityProvider build() {
            return new IdentityProvider(this);
        }
    }
}
