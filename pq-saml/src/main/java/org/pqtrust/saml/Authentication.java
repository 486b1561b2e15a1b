package org.pqtrust.saml;

import com.google.errorprone.annotations.CheckReturnValue;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.pqtrust.core.PqTrustException;
import org.pqtrust.core.Reason;
import org.pqtrust.saml.internal.message.AttributeValues;
import org.pqtrust.saml.internal.message.SamlValues;
import org.pqtrust.xmldsig.internal.shared.Dom;

/**
 * What an identity provider says about a user whom it has authenticated. Immutable; each setting returns a copy.
 *
 * <pre>{@code
 * Authentication user = Authentication.of("alice")
 *         .withAttribute("mail", "alice@example.org")
 *         .withAuthnInstant(Instant.now());
 * }</pre>
 */
public final class Authentication {
    private final String nameId;
    private final boolean hasNameId;
    private final Map<String, SamlAttribute> attributes = new LinkedHashMap<>();
    private @Nullable String nameIdFormat;
    private @Nullable String nameQualifier;
    private @Nullable String spNameQualifier;
    private List<String> authorities = List.of();
    private @Nullable String contextClass;
    private @Nullable String sessionIndex;
    private @Nullable Instant authnInstant;
    private @Nullable Instant sessionNotOnOrAfter;

    private Authentication(String nameId, boolean hasNameId) {
        this.nameId = nameId;
        this.hasNameId = hasNameId;
    }

    /** Starts with the user's identifier, which is sent exactly as given. */
    public static Authentication of(String nameId) {
        if (nameId.isBlank()) {
            throw new PqTrustException(Reason.INVALID_ARGUMENT, "The NameID is blank; give the user's identifier.");
        }
        return new Authentication(Dom.checkText(nameId, "NameID"), true);
    }

    /**
     * Starts with a user whom an attribute identifies, and sends no NameID, as SAML2Int recommends. Single logout names users by
     * NameID, and so cannot end such a session.
     *
     * @param attribute usually {@link SamlAttribute#SUBJECT_ID} or {@link SamlAttribute#PAIRWISE_ID}, whose values are like
     *     {@code u1042@example.org}
     */
    public static Authentication identifiedBy(String attribute, String value) {
        return new Authentication(of(value).nameId, false).withAttribute(attribute, value);
    }

    /** Adds values to an attribute. A name with a colon is sent in the URI name format, any other in the basic one. */
    @CheckReturnValue
    public Authentication withAttribute(String name, String... values) {
        return withAttribute(SamlAttribute.of(
                name, Stream.of(values).map(SamlAttributeValue::text).toArray(SamlAttributeValue[]::new)));
    }

    /**
     * Adds an attribute with typed values, a name format or a friendly name. If there is one of that name already, the values are
     * added to it.
     */
    @CheckReturnValue
    public Authentication withAttribute(SamlAttribute attribute) {
        return with(copy -> copy.attributes.merge(attribute.name(), AttributeValues.check(attribute), (first, more) -> {
            SamlAttribute both = first.withValues(Stream.concat(first.values().stream(), more.values().stream())
                    .toList());
            both = more.nameFormat().map(both::withNameFormat).orElse(both);
            return more.friendlyName().map(both::withFriendlyName).orElse(both);
        }));
    }

    /** Sets the NameID's format URI: none by default, which means unspecified. */
    @CheckReturnValue
    public Authentication withNameIdFormat(String format) {
        if (!hasNameId) {
            throw new PqTrustException(
                    Reason.INVALID_ARGUMENT,
                    "This user has no NameID to give a format; start with Authentication.of().");
        }
        return with(copy -> copy.nameIdFormat = SamlValues.token(format, "NameID format"));
    }

    /** Sets the NameID's {@code NameQualifier}, which is usually our entity ID: none by default. */
    @CheckReturnValue
    public Authentication withNameQualifier(String qualifier) {
        return with(copy -> copy.nameQualifier = Dom.checkText(qualifier, "NameQualifier"));
    }

    /** Sets the NameID's {@code SPNameQualifier}, which is usually the service provider's entity ID: none by default. */
    @CheckReturnValue
    public Authentication withSpNameQualifier(String qualifier) {
        return with(copy -> copy.spNameQualifier = Dom.checkText(qualifier, "SPNameQualifier"));
    }

    /** Names the identity providers that authenticated the user for us, as a proxy must: none by default. */
    @CheckReturnValue
    public Authentication withAuthenticatingAuthorities(List<String> entityIds) {
        return with(copy -> copy.authorities = entityIds.stream()
                .map(id -> Dom.checkText(id, "AuthenticatingAuthority"))
                .toList());
    }

    /** Sets the URI that says how the user authenticated: SAML's "unspecified" by default. */
    @CheckReturnValue
    public Authentication withContextClass(String uri) {
        return with(copy -> copy.contextClass = SamlValues.token(uri, "authentication context class"));
    }

    /** Sets when the user authenticated: the time of the response by default. */
    @CheckReturnValue
    public Authentication withAuthnInstant(Instant instant) {
        return with(copy -> copy.authnInstant = SamlValues.time(instant));
    }

    /** Sets the name of the user's session at the identity provider: a random one by default. */
    @CheckReturnValue
    public Authentication withSessionIndex(String index) {
        return with(copy -> copy.sessionIndex = SamlValues.token(index, "session index"));
    }

    /** Sets when the service provider must end its session: no limit by default. */
    @CheckReturnValue
    public Authentication withSessionNotOnOrAfter(Instant end) {
        return with(copy -> copy.sessionNotOnOrAfter = SamlValues.time(end));
    }

    /** Returns the user's identifier. */
    public String nameId() {
        return nameId;
    }

    /** Returns the attributes in the order they were added. */
    public Map<String, List<String>> attributes() {
        return AttributeValues.asText(typedAttributes());
    }

    /** Returns the attributes with their formats and typed values, in the order they were added. */
    public List<SamlAttribute> typedAttributes() {
        return List.copyOf(attributes.values());
    }

    /** Returns whether a NameID is sent. If not, {@link #nameId()} is the value of the attribute that identifies the user. */
    public boolean hasNameId() {
        return hasNameId;
    }

    /** Returns the NameID's format, if set. */
    public Optional<String> nameIdFormat() {
        return Optional.ofNullable(nameIdFormat);
    }

    /** Returns the NameID's {@code NameQualifier}, if set. */
    public Optional<String> nameQualifier() {
        return Optional.ofNullable(nameQualifier);
    }

    /** Returns the NameID's {@code SPNameQualifier}, if set. */
    public Optional<String> spNameQualifier() {
        return Optional.ofNullable(spNameQualifier);
    }

    /** Returns the identity providers that authenticated the user for us. */
    public List<String> authenticatingAuthorities() {
        return authorities;
    }

    /** Returns the authentication context class, if set. */
    public Optional<String> contextClass() {
        return Optional.ofNullable(contextClass);
    }

    /** Returns when the user authenticated, if set. */
    public Optional<Instant> authnInstant() {
        return Optional.ofNullable(authnInstant);
    }

    /** Returns the session index, if set. */
    public Optional<String> sessionIndex() {
        return Optional.ofNullable(sessionIndex);
    }

    /** Returns the end of the session, if set. */
    public Optional<Instant> sessionNotOnOrAfter() {
        return Optional.ofNullable(sessionNotOnOrAfter);
    }

    private Authentication with(Consumer<Authentication> change) {
        Authentication copy = new Authentication(nameId, hasNameId);
        copy.attributes.putAll(attributes);
        copy.nameIdFormat = nameIdFormat;
        copy.nameQualifier = nameQualifier;
        copy.spNameQualifier = spNameQualifier;
        copy.authorities = authorities;
        copy.contextClass = contextClass;
        copy.sessionIndex = sessionIndex;
        copy.authnInstant = authnInstant;
        copy.sessionNotOnOrAfter = sessionNotOnOrAfter;
        change.accept(copy);
        return copy;
    }
}
