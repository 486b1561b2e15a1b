package org.pqtrust.hub.internal.proxy;

import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.pqtrust.saml.SamlAttribute;
import org.pqtrust.saml.SamlAttributeValue;

/**
 * What one service learns of a user, in a form that can be stored while the user is asked for consent.
 *
 * @param subject the user's lasting identifier there; null if the service gets a transient one
 * @param passedOn whether that identifier is the identity provider's own, and not a pairwise one
 */
public record Disclosure(@Nullable Value subject, boolean passedOn, List<Attribute> attributes) {
    public static final String PERSISTENT = "urn:oasis:names:tc:SAML:2.0:nameid-format:persistent";
    public static final String TRANSIENT = "urn:oasis:names:tc:SAML:2.0:nameid-format:transient";

    /** Returns the disclosure of a pairwise identifier, if the user has one, and of attributes. */
    public static Disclosure pairwise(Optional<String> id, List<SamlAttribute> attributes) {
        return new Disclosure(
                id.map(value -> Value.of(SamlAttributeValue.nameId(value, PERSISTENT, null, null)))
                        .orElse(null),
                false,
                attributes.stream().map(Attribute::of).toList());
    }

    public static Disclosure passedOn(SamlAttributeValue nameId, List<SamlAttribute> attributes) {
        return new Disclosure(
                Value.of(nameId), true, attributes.stream().map(Attribute::of).toList());
    }

    public List<String> attributeNames() {
        return attributes.stream().map(Attribute::name).toList();
    }

    /** A {@link SamlAttribute} as JSON can hold it. */
    public record Attribute(
            String name, @Nullable String format, @Nullable String friendlyName, List<Value> values) {
        static Attribute of(SamlAttribute source) {
            return new Attribute(
                    source.name(),
                    source.nameFormat().orElse(null),
                    source.friendlyName().orElse(null),
                    source.values().stream().map(Value::of).toList());
        }

        public SamlAttribute toSaml() {
            SamlAttribute attribute = SamlAttribute.of(name)
                    .withValues(values.stream().map(Value::toSaml).toList());
            attribute = format == null ? attribute : attribute.withNameFormat(format);
            return friendlyName == null ? attribute : attribute.withFriendlyName(friendlyName);
        }

        public List<String> texts() {
            return values.stream().map(Value::content).toList();
        }
    }

    /** A {@link SamlAttributeValue} as JSON can hold it. Only a NameID has the last three parts. */
    public record Value(
            SamlAttributeValue.Type type,
            String content,
            @Nullable String format,
            @Nullable String qualifier,
            @Nullable String spQualifier) {
        static Value of(SamlAttributeValue source) {
            return new Value(
                    source.type(),
                    source.content(),
                    source.nameIdFormat().orElse(null),
                    source.nameQualifier().orElse(null),
                    source.spNameQualifier().orElse(null));
        }

        SamlAttributeValue toSaml() {
            return switch (type) {
                case TEXT -> SamlAttributeValue.text(content);
                case NAME_ID -> SamlAttributeValue.nameId(content, format, qualifier, spQualifier);
                case XML -> SamlAttributeValue.xml(content);
                case NIL -> SamlAttributeValue.nil();
                case ENCRYPTED -> SamlAttributeValue.encrypted(content);
            };
        }
    }
}
