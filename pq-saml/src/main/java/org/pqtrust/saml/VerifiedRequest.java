package org.pqtrust.saml;

import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;
import org.pqtrust.core.Protection;
import org.pqtrust.core.PublicCredential;
import org.pqtrust.saml.internal.binding.Endpoint;
import org.pqtrust.saml.internal.login.RequestValidator;
import org.pqtrust.saml.internal.login.SuspendedRequests;
import org.pqtrust.saml.internal.message.AssertionData;
import org.pqtrust.saml.internal.message.AuthnRequirements;
import org.pqtrust.saml.internal.message.RequestData;

/** A fresh request from a trusted service provider. Only {@link IdentityProvider} makes one. */
public final class VerifiedRequest {
    private final String issuer;
    private final RequestData request;
    private final Endpoint consumer;
    private final @Nullable Protection signature;
    private final List<PublicCredential> offeredKeys;
    private final @Nullable String relayState;

    VerifiedRequest(String issuer, RequestValidator.Accepted accepted, @Nullable String relayState) {
        this.issuer = issuer;
        this.request = accepted.request();
        this.consumer = accepted.consumer();
        this.signature = accepted.signature();
        this.offeredKeys = accepted.offeredKeys();
        this.relayState = relayState;
    }

    /** Returns the request's ID. */
    public String id() {
        return request.header().id();
    }

    /** Returns the service provider's entity ID. */
    public String issuer() {
        return issuer;
    }

    /** Returns the registered URL to which the response will go. */
    public String consumerUrl() {
        return consumer.url();
    }

    /** Returns whether the user must authenticate anew, even with a session. */
    public boolean isForceAuthn() {
        return request.demands().forceAuthn();
    }

    /** Returns whether the user must not be shown anything. */
    public boolean isPassive() {
        return request.demands().passive();
    }

    /** Returns through how many proxies the request may pass; empty for any number. At 0 you may not ask another identity provider. */
    public OptionalInt proxyCount() {
        Integer count = request.scoping().proxyCount();
        return count == null ? OptionalInt.empty() : OptionalInt.of(count);
    }

    /** Returns the identity providers that the sender would have a proxy ask: its {@code IDPList}. A resumed request has none. */
    public List<String> identityProviders() {
        return request.scoping().identityProviders();
    }

    /** Returns on whose behalf the sender says that it asks: its {@code RequesterID}s. A resumed request has none. */
    public List<String> requesters() {
        return request.scoping().requesters();
    }

    /**
     * Returns the NameID of the user who must log in, if the request names one. It can fill in a login form, but the user still has to
     * authenticate. {@link IdentityProvider#respond} refuses to answer about anyone else.
     */
    public Optional<String> subject() {
        return Optional.ofNullable(request.demands().subject()).map(AssertionData.NameId::value);
    }

    /** Returns the format of {@link #subject()}. If there is one, the answer's NameID must have it too. */
    public Optional<String> subjectFormat() {
        return Optional.ofNullable(request.demands().subject()).map(AssertionData.NameId::specificFormat);
    }

    /** Returns the format that the NameID must have. */
    public Optional<String> nameIdFormat() {
        return Optional.ofNullable(request.demands().nameIdFormat())
                .filter(format -> !format.equals(AuthnRequirements.ENCRYPTED));
    }

    /** Returns the ways of authenticating that were asked for, the preferred one first; empty if any will do. */
    public List<String> contextClasses() {
        return request.demands().contextClasses();
    }

    /**
     * Returns how the login's context must compare with {@link #contextClasses()}. pqtrust enforces only {@link
     * ContextComparison#EXACT}; your application judges the others.
     */
    public ContextComparison contextComparison() {
        return ContextComparison.valueOf(request.demands().comparison().toUpperCase(Locale.ROOT));
    }

    /** Returns the protection of the request's signature; empty for an unsigned one that was allowed. */
    public Optional<Protection> signatureProtection() {
        return Optional.ofNullable(signature);
    }

    Endpoint consumer() {
        return consumer;
    }

    /** Returns the request's RelayState. No signature covers it, so it is only handed back to the service provider. */
    @Nullable
    String relayState() {
        return relayState;
    }

    List<PublicCredential> offeredKeys() {
        return offeredKeys;
    }

    SuspendedRequests.Entry entry() {
        return new SuspendedRequests.Entry(
                issuer, new RequestValidator.Accepted(request, consumer, signature, offeredKeys), relayState);
    }

    RequestData data() {
        return request;
    }
}
