package org.pqtrust.saml;

import static java.util.Objects.requireNonNull;

import com.google.errorprone.annotations.CheckReturnValue;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.pqtrust.core.PqTrustException;
import org.pqtrust.core.Reason;
import org.pqtrust.saml.internal.message.AssertionData;
import org.pqtrust.saml.internal.message.AuthnRequirements;
import org.pqtrust.saml.internal.message.SamlValues;
import org.pqtrust.saml.internal.message.Scoping;

/**
 * What a service provider asks of one login. Immutable: each method returns a changed copy. The service provider checks
 * the answer too, so an identity provider that ignores a demand cannot complete the login.
 *
 * <pre>{@code
 * LoginRequest request = sp.startLogin("https://idp.example.org", LoginOptions.defaults()
 *         .forceAuthn()
 *         .requireContextClass("https://refeds.org/profile/mfa"));
 * }</pre>
 */
public final class LoginOptions {
    private static final LoginOptions DEFAULTS = new LoginOptions(AuthnRequirements.NONE, null, Scoping.NONE);

    private final AuthnRequirements demands;
    private final @Nullable String relayState;
    private final Scoping scoping;

    private LoginOptions(AuthnRequirements demands, @Nullable String relayState, Scoping scoping) {
        this.demands = demands;
        this.relayState = relayState;
        this.scoping = scoping;
    }

    /** Returns options that ask for nothing. */
    public static LoginOptions defaults() {
        return DEFAULTS;
    }

    /** Demands that the user authenticates anew, even with a session at the identity provider. */
    @CheckReturnValue
    public LoginOptions forceAuthn() {
        return with(new AuthnRequirements(
                true,
                demands.passive(),
                demands.nameIdFormat(),
                demands.contextClasses(),
                AuthnRequirements.EXACT,
                demands.subject()));
    }

    /**
     * Asks the identity provider to show the user nothing. If the user has no session there, the login ends in {@link
     * Reason#NO_PASSIVE}.
     */
    @CheckReturnValue
    public LoginOptions passive() {
        return with(new AuthnRequirements(
                demands.forceAuthn(),
                true,
                demands.nameIdFormat(),
                demands.contextClasses(),
                AuthnRequirements.EXACT,
                demands.subject()));
    }

    /** Demands a NameID of this format. */
    @CheckReturnValue
    public LoginOptions requireNameIdFormat(String format) {
        if (format.equals(AuthnRequirements.ENCRYPTED)) {
            throw new PqTrustException(
                    Reason.INVALID_ARGUMENT,
                    "Encryption is not a format of NameID; demand it with Policy.requireEncryption.");
        }
        return with(new AuthnRequirements(
                demands.forceAuthn(),
                demands.passive(),
                SamlValues.token(format, "NameID format"),
                demands.contextClasses(),
                AuthnRequirements.EXACT,
                demands.subject()));
    }

    /** Demands that the user authenticates in exactly one of these ways, the preferred one first. */
    @CheckReturnValue
    public LoginOptions requireContextClass(String first, String... more) {
        List<String> classes = Stream.concat(Stream.of(first), Stream.of(more))
                .map(uri -> SamlValues.token(uri, "authentication context class"))
                .toList();
        return with(new AuthnRequirements(
                demands.forceAuthn(),
                demands.passive(),
                demands.nameIdFormat(),
                classes,
                AuthnRequirements.EXACT,
                demands.subject()));
    }

    /** Demands that the user with this NameID logs in, as when a user confirms an action. Not every identity provider honours that. */
    @CheckReturnValue
    public LoginOptions requireSubject(String nameId) {
        AssertionData.NameId subject =
                new AssertionData.NameId(Authentication.of(nameId).nameId(), null, null, null);
        return with(new AuthnRequirements(
                demands.forceAuthn(),
                demands.passive(),
                demands.nameIdFormat(),
                demands.contextClasses(),
                AuthnRequirements.EXACT,
                subject));
    }

    /** Sends a {@code RelayState}, which comes back with the response, unprotected. The standard allows 80 bytes. */
    @CheckReturnValue
    public LoginOptions relayState(String value) {
        return new LoginOptions(demands, requireNonNull(value), scoping);
    }

    /** Asks that the request passes through this many proxies at most; 0 for none. The answer does not show whether it did. */
    @CheckReturnValue
    public LoginOptions proxyCount(int most) {
        if (most < 0) {
            throw new PqTrustException(
                    Reason.INVALID_ARGUMENT, "A proxy count is not negative; give 0 to allow no proxy.");
        }
        return with(new Scoping(most, scoping.identityProviders(), scoping.requesters()));
    }

    /** Asks a proxy to send the user to one of these identity providers. That is only advice, so check {@link VerifiedLogin#authenticatingAuthorities()}. */
    @CheckReturnValue
    public LoginOptions identityProviders(List<String> entityIds) {
        return with(new Scoping(
                scoping.proxyCount(),
                entityIds.stream().map(SamlValues::entityId).toList(),
                scoping.requesters()));
    }

    /** Names the service providers on whose behalf we ask, as a proxy does. Some identity providers refuse such a request. */
    @CheckReturnValue
    public LoginOptions requesters(List<String> entityIds) {
        return with(new Scoping(
                scoping.proxyCount(),
                scoping.identityProviders(),
                entityIds.stream().map(SamlValues::entityId).toList()));
    }

    private LoginOptions with(Scoping changed) {
        return new LoginOptions(demands, relayState, changed);
    }

    private LoginOptions with(AuthnRequirements changed) {
        return new LoginOptions(changed, relayState, scoping);
    }

    Scoping scoping() {
        return scoping;
    }

    @Nullable
    String relayState() {
        return relayState;
    }

    AuthnRequirements demands() {
        return demands;
    }
}
