package org.pqtrust.hub.internal.proxy;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.security.GeneralSecurityException;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import javax.crypto.Mac;
import javax.crypto.SecretKey;
import org.jspecify.annotations.Nullable;
import org.pqtrust.core.PqTrustException;
import org.pqtrust.core.Reason;
import org.pqtrust.hub.internal.config.HubAttributes;
import org.pqtrust.hub.internal.config.IdpRules;
import org.pqtrust.saml.SamlAttribute;
import org.pqtrust.saml.SamlAttributeValue;
import org.pqtrust.saml.TrustedIdp;
import org.pqtrust.saml.VerifiedLogin;

/** A user as an identity provider has just described them, before any service's rules apply. */
public final class UpstreamUser {
    private final VerifiedLogin login;
    private final TrustedIdp idp;
    private final IdpRules rules;
    private final @Nullable String subject;
    private final SecretKey secret;

    UpstreamUser(VerifiedLogin login, TrustedIdp idp, IdpRules rules, SecretKey secret) {
        this.login = login;
        this.idp = idp;
        this.rules = rules;
        this.secret = secret;
        if (login.isProxyRestricted()) {
            throw new PqTrustException(
                    Reason.MESSAGE_UNSUPPORTED,
                    "The assertion has a ProxyRestriction, so it is not passed on; have the identity provider leave that out.");
        }
        if (rules.subjectAttribute() == null) {
            // Include the NameQualifier: an upstream proxy may pass on the same NameID from two identity providers.
            String origin = login.nameQualifier()
                    .filter(name -> !name.equals(login.issuer()))
                    .map(name -> name + "\0")
                    .orElse("");
            this.subject =
                    login.nameIdFormat().filter(Disclosure.TRANSIENT::equals).isPresent()
                            ? null
                            : origin + login.nameId();
        } else {
            // The service provider has made the attribute's one value the user's name.
            this.subject = login.nameId();
        }
    }

    public VerifiedLogin login() {
        return login;
    }

    /** Returns the attributes under the hub's names. Those that only the hub writes are never taken from the assertion, and neither is what it cannot decrypt. */
    public List<SamlAttribute> attributes() {
        Stream<SamlAttribute> sent = login.typedAttributes().stream()
                .filter(attribute -> !attribute.name().startsWith(HubAttributes.PREFIX))
                .map(attribute -> attribute.withValues(attribute.values().stream()
                        .filter(value -> value.type() != SamlAttributeValue.Type.ENCRYPTED)
                        .toList()));
        return renamed(
                Stream.concat(
                                sent,
                                Stream.of(SamlAttribute.of(
                                        HubAttributes.IDENTITY_PROVIDER, SamlAttributeValue.text(login.issuer()))))
                        .toList(),
                rules.rename());
    }

    /**
     * Renames attributes, and joins those that then have one name. A value under a scoped name is held to the identity provider's scopes, so that a new name
     * lets nobody speak for another domain.
     */
    public List<SamlAttribute> renamed(List<SamlAttribute> attributes, Map<String, String> names) {
        Map<String, SamlAttribute> byName = new LinkedHashMap<>();
        for (SamlAttribute attribute : attributes) {
            String name = names.get(attribute.name());
            SamlAttribute named =
                    name == null ? attribute : SamlAttribute.of(name).withValues(attribute.values());
            byName.merge(
                    named.name(),
                    named,
                    (first, more) -> first.withValues(Stream.concat(first.values().stream(), more.values().stream())
                            .distinct()
                            .toList()));
        }
        return idp.inScope(List.copyOf(byName.values()));
    }

    /**
     * Returns an identifier that is the same at each login, and that no two services share. The result is empty if the
     * identity provider gave only a transient NameID. Services keep these identifiers for ever, so the derivation must
     * never change.
     */
    public Optional<String> pairwiseId(String protocol, String service) {
        return Optional.ofNullable(subject).map(name -> derive(secret, protocol, service, login.issuer(), name));
    }

    /**
     * Derives a pairwise identifier as an HMAC of the four values, joined by NUL. The joining is unambiguous, because
     * XML cannot contain NUL and the service's name comes from the configuration.
     */
    static String derive(SecretKey secret, String protocol, String service, String idp, String subject) {
        try {
            Mac mac = Mac.getInstance("HmacSHA256");
            mac.init(secret);
            return HexFormat.of()
                    .formatHex(mac.doFinal(
                            String.join("\0", protocol, service, idp, subject).getBytes(UTF_8)));
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException("This Java runtime has no HMAC-SHA-256", e);
        }
    }
}
