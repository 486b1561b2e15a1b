package org.pqtrust.saml;

import java.io.Serializable;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.pqtrust.core.PqTrustException;
import org.pqtrust.core.Reason;
import org.pqtrust.saml.internal.login.ResponseIssuer;
import org.pqtrust.saml.internal.message.AssertionData;
import org.pqtrust.saml.internal.message.SamlValues;
import org.pqtrust.saml.internal.message.TextFields;

/**
 * Names a user's session with one partner, for single logout. Keep it in your own session. Immutable.
 *
 * <pre>{@code
 * // At a service provider, from the login:
 * SamlSession withIdp = login.session();
 * // At an identity provider, from the user that it answered with:
 * SamlSession withSp = SamlSession.of("https://sp.example.org", Authentication.of("alice").withSessionIndex("7f3a"));
 * }</pre>
 */
public final class SamlSession implements Serializable {
    private static final long serialVersionUID = 1L;

    /** The version of the format that {@link #encode} writes. */
    private static final String FORMAT = "1";

    private final String partner;
    private final String nameId;
    private final @Nullable String format;
    private final @Nullable String qualifier;
    private final @Nullable String spQualifier;
    private final @Nullable String index;

    /** Whether the assertion had no NameID, so that {@link #nameId} is an attribute's value. */
    private final boolean withoutNameId;

    SamlSession(String partner, AssertionData.@Nullable NameId sent, String subject, @Nullable String index) {
        AssertionData.NameId name = sent != null ? sent : new AssertionData.NameId(subject, null, null, null);
        this.withoutNameId = sent == null;
        this.partner = partner;
        this.nameId = name.value();
        this.format = name.format();
        this.qualifier = name.qualifier();
        this.spQualifier = name.spQualifier();
        this.index = index;
    }

    /**
     * Returns the session that an identity provider begins at a service provider by answering with this user. Without a
     * session index, it stands for all of the user's sessions there. A service provider uses {@link
     * VerifiedLogin#session()} instead.
     */
    public static SamlSession of(String spEntityId, Authentication user) {
        return new SamlSession(
                SamlValues.entityId(spEntityId),
                ResponseIssuer.nameIdOf(user),
                user.nameId(),
                user.sessionIndex().orElse(null));
    }

    /** Returns the partner's entity ID. */
    public String partner() {
        return partner;
    }

    /** Returns the identifier by which both parties know the user. */
    public String nameId() {
        return nameId;
    }

    /** Returns the session index, if there is one. */
    public Optional<String> sessionIndex() {
        return Optional.ofNullable(index);
    }

    /** Returns this session as text for {@link #parse}, to keep in a database. The text names the user, and nothing protects it. */
    public String encode() {
        return TextFields.join(
                FORMAT, partner, withoutNameId ? null : nameId, nameId, format, qualifier, spQualifier, index);
    }

    /**
     * Reads what {@link #encode} wrote.
     *
     * @throws PqTrustException {@link Reason#INVALID_ARGUMENT} for any other text
     */
    public static SamlSession parse(String text) {
        List<Optional<String>> fields = TextFields.split(text);
        if (fields.size() != 8
                || !fields.get(0).equals(Optional.of(FORMAT))
                || fields.get(1).isEmpty()
                || fields.get(3).isEmpty()) {
            throw new PqTrustException(
                    Reason.INVALID_ARGUMENT,
                    "The text is not a SAML session; give what SamlSession.encode() returned.");
        }
        AssertionData.NameId sent = fields.get(2)
                .map(value -> new AssertionData.NameId(
                        value,
                        fields.get(4).orElse(null),
                        fields.get(5).orElse(null),
                        fields.get(6).orElse(null)))
                .orElse(null);
        return new SamlSession(
                fields.get(1).orElseThrow(),
                sent,
                fields.get(3).orElseThrow(),
                fields.get(7).orElse(null));
    }

    boolean hasNameId() {
        return !withoutNameId;
    }

    AssertionData.NameId name() {
        return new AssertionData.NameId(nameId, format, qualifier, spQualifier);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof SamlSession that
                && partner.equals(that.partner)
                && withoutNameId == that.withoutNameId
                && name().equals(that.name())
                && Objects.equals(index, that.index);
    }

    @Override
    public int hashCode() {
        return Objects.hash(partner, nameId, index);
    }
}
