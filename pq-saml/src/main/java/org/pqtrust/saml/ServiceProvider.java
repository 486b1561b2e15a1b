package org.pqtrust.saml;

import static java.util.Objects.requireNonNull;

import com.google.errorprone.annotations.CheckReturnValue;
import java.net.http.HttpClient;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;
import org.pqtrust.core.PqTrustException;
import org.pqtrust.core.PublicCredential;
import org.pqtrust.core.Reason;
import org.pqtrust.core.internal.shared.Checks;
import org.pqtrust.saml.internal.binding.BackChannel;
import org.pqtrust.saml.internal.binding.EncodedMessage;
import org.pqtrust.saml.internal.binding.PostBinding;
import org.pqtrust.saml.internal.login.OfferedKeys;
import org.pqtrust.saml.internal.login.PendingLogin;
import org.pqtrust.saml.internal.message.MessageWriter;
import org.pqtrust.saml.internal.message.RequestData;
import org.pqtrust.saml.internal.message.SamlValues;
import org.pqtrust.saml.internal.partner.LocalParty;
import org.pqtrust.saml.internal.partner.Partner;
import org.pqtrust.saml.internal.partner.Partners;
import org.pqtrust.xmldsig.XmlSigner;
import org.w3c.dom.Element;

/**
 * The relying side of SAML single sign-on. Thread-safe: build one and keep it.
 *
 * <p>A login is accepted once, from the identity provider that it was started with, in the browser that started it.
 *
 * <pre>{@code
 * ServiceProvider sp = ServiceProvider.builder()
 *         .entityId("https://sp.example.org")
 *         .consumerUrl("https://sp.example.org/acs")
 *         .signWith(KeyFiles.readPrivate(Path.of("sp.key")))
 *         .decryptWith(KeyFiles.readPrivate(Path.of("sp-encryption.key")))
 *         .trust(Metadata.load(Path.of("idp.xml")))
 *         .build();
 *
 * // On the login page, send the browser request.message().html(), and keep request.state() in a cookie.
 * LoginRequest request = sp.startLogin("https://idp.example.org");
 * // At the consumer URL:
 * VerifiedLogin login = sp.finishLogin(postedFields, stateFromCookie);
 * }</pre>
 */
public final class ServiceProvider {

    private final LocalParty self;
    private final String consumerUrl;
    private final List<PublicCredential> offeredKeys;
    private final @Nullable HttpClient artifactClient;
    private final Partners<TrustedIdp> partners;
    private final LoginAcceptance logins;
    private final LoginEvents events;
    private final @Nullable IdpDiscovery discovery;

    private ServiceProvider(Builder builder) {
        this.self = builder.party();
        this.consumerUrl = Checks.required(builder.consumerUrl, "consumerUrl");
        this.offeredKeys = builder.offer ? Checks.required(self.published().encryption(), "decryptWith") : List.of();
        this.artifactClient = builder.artifactClient;
        this.partners =
                new Partners<>(self, builder.partners, builder.sources, this::requireSupported, TrustedIdp::warnings);
        this.logins = new LoginAcceptance(self, consumerUrl, artifactClient, partners, builder.loginTimeout);
        this.events = builder.events();
        this.discovery =
                builder.discovery == null ? null : new IdpDiscovery(self.entityId(), builder.discovery, partners::get);
    }

    /** Starts a service provider. */
    public static Builder builder() {
        return new Builder();
    }

    /** Returns the URL to which browsers bring responses. */
    public String consumerUrl() {
        return consumerUrl;
    }

    /** Returns the URL at which we take logout messages, if there is one. */
    public Optional<String> logoutUrl() {
        return Optional.ofNullable(self.logoutUrl());
    }

    /** Returns the discovery service at which users choose their identity provider, if {@link Builder#discovery} has set one. */
    public Optional<IdpDiscovery> discovery() {
        return Optional.ofNullable(discovery);
    }

    /**
     * Returns an identity provider as it is trusted now, with its {@link TrustedIdp#info()}.
     *
     * @throws PqTrustException if the partner is unknown or refused
     */
    public TrustedIdp partner(String idpEntityId) {
        return partners.get(idpEntityId).settings();
    }

    /**
     * Begins a login with a signed AuthnRequest.
     *
     * @throws PqTrustException if the partner is unknown or refused, no binding fits, or the store is down
     */
    public LoginRequest startLogin(String idpEntityId) {
        return startLogin(idpEntityId, LoginOptions.defaults());
    }

    /** Begins a login like {@link #startLogin(String)}, with demands that its response must meet. */
    public LoginRequest startLogin(String idpEntityId, LoginOptions options) {
        return events.during(step -> start(step.with(partners.get(idpEntityId)), options));
    }

    private LoginRequest start(Partners.Link<TrustedIdp> idp, LoginOptions options) {
        Partner partner = idp.settings().partner();
        Binding answer = partner.preferred().contains(Binding.ARTIFACT)
                        && !idp.settings().artifactUrls().isEmpty()
                ? Binding.ARTIFACT
                : Binding.POST;
        String state =
                logins.expect(new PendingLogin(partner.entityId(), self.timing().stamp(), options.demands()));
        String id = LoginAcceptance.requestId(state);
        EncodedMessage message = idp.channel()
                .send(partner.services(), PostBinding.REQUEST, options.relayState(), url -> {
                    Element request = MessageWriter.request(new RequestData(
                            self.header(id, url),
                            consumerUrl,
                            null,
                            answer.uri(),
                            options.demands(),
                            options.scoping(),
                            null));
                    OfferedKeys.add(request, offeredKeys);
                    return request;
                });

        return new LoginRequest(new BrowserMessage(message), state);
    }

    /** Completes a login from the fields that the browser posted, like {@link #finishLogin(Incoming, String)}. */
    @CheckReturnValue
    public VerifiedLogin finishLogin(Map<String, String> formFields, @Nullable String state) {
        return finishLogin(Incoming.form(formFields), state);
    }

    /**
     * Completes a login from the response or artifact that the browser brought to the consumer URL. A refused response
     * does not use the login up.
     *
     * @param state the {@link LoginRequest#state()} that this browser holds; null if it holds none
     * @throws PqTrustException if any check fails; show the browser only {@link PqTrustException#publicMessage()}
     */
    @CheckReturnValue
    public VerifiedLogin finishLogin(Incoming incoming, @Nullable String state) {
        return events.during(step -> accepted(step, logins.finish(incoming, state, step)));
    }

    /**
     * Completes a login that an identity provider with {@link TrustedIdp.Builder#allowUnsolicited()} started by POST.
     * Nothing ties it to this browser, and no signature covers its {@code RelayState}, so never redirect to that unchecked.
     *
     * @throws PqTrustException if any check fails, or the assertion is older than the login timeout
     */
    @CheckReturnValue
    public VerifiedLogin finishUnsolicitedLogin(Map<String, String> formFields) {
        return finishUnsolicitedLogin(formFields, LoginOptions.defaults());
    }

    /**
     * Completes an unsolicited login like {@link #finishUnsolicitedLogin(Map)}, and holds it to the same demands as a
     * login that starts here. Under {@link LoginOptions#forceAuthn()}, the user must have authenticated within the
     * clock skew of the time at which the assertion was issued.
     */
    @CheckReturnValue
    public VerifiedLogin finishUnsolicitedLogin(Map<String, String> formFields, LoginOptions options) {
        return events.during(step -> accepted(step, logins.finishUnsolicited(formFields, options, step)));
    }

    private static VerifiedLogin accepted(LoginEvents.Step step, VerifiedLogin login) {
        step.accept(
                login.nameId(),
                login.signatureProtection(),
                login.encryptionProtection().orElse(null));
        return login;
    }

    /**
     * Refuses a login whose session a logout request has ended meanwhile. {@code finishLogin} checks that too, but a
     * logout can arrive between it and your storing the session. To close that gap, call this after you have stored the
     * session where your logout handler finds it.
     *
     * @throws PqTrustException {@link Reason#LOGGED_OUT}
     */
    public void checkNotLoggedOut(VerifiedLogin login) {
        logins.checkNotLoggedOut(login.assertion());
    }

    /** Returns our side of single logout, which needs a {@link Builder#logoutUrl}. */
    public SingleLogout logout() {
        return new SingleLogout(self, entityId -> partners.get(entityId).channel(), logins.recentLogouts());
    }

    /** Returns our metadata, without an end date. {@link XmlSigner#sign} signs it in any mode. */
    public byte[] metadata() {
        return metadataUntil(null);
    }

    /** Returns our metadata, which partners must stop using at {@code validUntil}. */
    public byte[] metadata(Instant validUntil) {
        return metadataUntil(requireNonNull(validUntil));
    }

    private byte[] metadataUntil(@Nullable Instant validUntil) {
        return self.metadata()
                .serviceProvider(
                        consumerUrl,
                        artifactClient != null,
                        discovery == null ? null : discovery.returnUrl(),
                        validUntil);
    }

    /** Refuses a partner that needs decryption keys or artifacts which this service provider does not have. */
    private Partner requireSupported(TrustedIdp idp) {
        if (idp.partner().policy().requiresEncryption()) {
            Checks.required(self.published().encryption(), "decryptWith");
        }
        if (idp.partner().preferred().contains(Binding.ARTIFACT)) {
            Checks.required(artifactClient, "acceptArtifacts");
        }
        return idp.partner();
    }

    /** Collects the settings of a {@link ServiceProvider}. It needs at least one call of {@code trust}. */
    public static final class Builder extends PartyBuilder<Builder> {
        private final List<TrustedIdp> partners = new ArrayList<>();
        private final List<Partners.Source<TrustedIdp>> sources = new ArrayList<>();
        private @Nullable String consumerUrl;
        private @Nullable HttpClient artifactClient;
        private IdpDiscovery.@Nullable Urls discovery;
        private boolean offer;
        private Duration loginTimeout = Duration.ofMinutes(15);

        private Builder() {}

        @Override
        Builder self() {
            return this;
        }

        /** Sets the URL to which browsers bring responses. Required. */
        public Builder consumerUrl(String url) {
            consumerUrl = SamlValues.url(url, "consumer URL");
            return this;
        }

        /**
         * Lets users choose their identity provider at a discovery service, through {@link ServiceProvider#discovery()}.
         *
         * @param serviceUrl the address of the discovery service
         * @param returnUrl your own URL, to which the service sends the browser back. Our metadata publishes it.
         */
        public Builder discovery(String serviceUrl, String returnUrl) {
            discovery = new IdpDiscovery.Urls(serviceUrl, returnUrl);
            return this;
        }

        /** Sends the decryption keys' certificates in each request, in their order, for the identity provider to prefer. */
        public Builder offerEncryptionKeys() {
            offer = true;
            return this;
        }

        /** Takes artifacts at the consumer URL too. They are asked of each partner that prefers {@link Binding#ARTIFACT}. */
        public Builder acceptArtifacts() {
            return acceptArtifacts(BackChannel.client(HttpClient.Redirect.NEVER));
        }

        /** Takes artifacts too, and resolves them through this client, with your own TLS and proxy settings. */
        public Builder acceptArtifacts(HttpClient client) {
            artifactClient = requireNonNull(client);
            return this;
        }

        /** Adds identity providers. They outrank any in metadata. */
        public Builder trust(TrustedIdp... values) {
            partners.addAll(List.of(values));
            return this;
        }

        /** Adds every identity provider in this metadata, with the default settings. */
        public Builder trust(Metadata metadata) {
            return trust(metadata, (entityId, idp) -> {});
        }

        /**
         * Adds every identity provider in this metadata, as it is at the time of each message.
         *
         * @param settings called with an entity ID and its builder at the first use of each version of an entity
         */
        public Builder trust(Metadata metadata, BiConsumer<String, TrustedIdp.Builder> settings) {
            sources.add(new Partners.Source<>(metadata.directory(), listing -> {
                TrustedIdp.Builder builder = TrustedIdp.builder(listing);
                settings.accept(listing.entity().entityId(), builder);
                return builder.build();
            }));
            return this;
        }

        /** Sets how long a user has to log in: 15 minutes by default, a day at most. */
        public Builder loginTimeout(Duration value) {
            loginTimeout = Checks.between(value, Duration.ofSeconds(1), Duration.ofDays(1), "login timeout");
            return this;
        }

        /** Checks the settings and builds the service provider. */
        public ServiceProvider build() {
            return new ServiceProvider(this);
        }
    }
}
