package org.pqtrust.saml;

import java.time.Instant;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.pqtrust.core.Algorithm;
import org.pqtrust.core.Protection;
import org.pqtrust.core.PublicCredential;
import org.pqtrust.saml.internal.message.AssertionData;
import org.pqtrust.saml.internal.partner.Partner;

/**
 * A login that passed every check. Only {@link ServiceProvider} makes one, and all that it says about the user comes from
 * an assertion that a trusted key signed. Identify a user by {@link #issuer()} and {@link #nameId()} together.
 */
public final class VerifiedLogin {
    private final AssertionData assertion;
    private final List<AssertionData> all;
    private final AssertionData.NameId subject;
    private final List<SamlAttribute> typedAttributes;
    private final List<String> xml;
    private final Protection signature;
    private final @Nullable Protection encryption;
    private final Protection trust;
    private final Map<String, List<String>> attributes;
    private final List<PublicCredential> signers;
    private final List<Algorithm> encryptionAlgorithms;

    VerifiedLogin(CheckedResponse response, Partner idp) {
        // Values are copied out, so that a login in a session does not keep the message's DOM and plaintext alive.
        this.assertion = response.assertion;
        this.signature = response.signatureProtection();
        this.signers = response.signers();
        this.encryption = response.encryptionProtection().orElse(null);
        this.encryptionAlgorithms = response.encryptionAlgorithms();
        this.trust =
                Collections.min(response.signatures.stream().map(idp::trust).toList());
        this.all = response.all;
        this.subject = response.subject;
        this.typedAttributes = response.typedAttributes();
        this.xml = response.assertionsXml();
        this.attributes = response.attributes();
    }

    /** Returns the identity provider's entity ID. */
    public String issuer() {
        return assertion.issuer();
    }

    /**
     * Returns the user's identifier exactly as signed, white space included. That is the NameID, or for a partner with
     * a {@link TrustedIdp.Builder#subjectAttribute}, that attribute's one value.
     */
    public String nameId() {
        return subject.value();
    }

    /** Returns the NameID's format URI. */
    public Optional<String> nameIdFormat() {
        return Optional.ofNullable(subject.format());
    }

    /** Returns the NameID's {@code NameQualifier}. */
    public Optional<String> nameQualifier() {
        return Optional.ofNullable(subject.qualifier());
    }

    /** Returns the NameID's {@code SPNameQualifier}. */
    public Optional<String> spNameQualifier() {
        return Optional.ofNullable(subject.spQualifier());
    }

    /**
     * Returns the {@link SamlAttributeValue#content()} of each attribute's values, by attribute name, in the order of
     * the assertions. Left out are scoped values outside the scopes in the identity provider's metadata, and values
     * that are encrypted for another party.
     */
    public Map<String, List<String>> attributes() {
        return attributes;
    }

    /** Returns the attributes with their name formats, friendly names and typed values. Values outside the partner's scopes are left out. */
    public List<SamlAttribute> typedAttributes() {
        return typedAttributes;
    }

    /**
     * Returns each assertion as a document of its own, to archive or to pass on. The first is the one that logged the user in. It is
     * decrypted and has its signature, if it had one of its own. Encrypted parts inside it are as they were sent.
     *
     * <p>Take values from this object and not from the XML: the XML still has values outside the partner's scopes, and its signature's
     * {@code KeyInfo} is not signed.
     */
    public List<String> assertionsXml() {
        return xml;
    }

    /** Returns the assertion's ID, for an audit log. */
    public String assertionId() {
        return assertion.id();
    }

    /** Returns when the user authenticated at the identity provider. */
    public Instant authnInstant() {
        return assertion.authentication().authnInstant();
    }

    /** Returns the URI that says how the user authenticated. */
    public Optional<String> contextClass() {
        return Optional.ofNullable(assertion.authentication().contextClass());
    }

    /** Returns the identity providers that authenticated the user for the issuer, if that is a proxy. Only the issuer vouches for them. */
    public List<String> authenticatingAuthorities() {
        return assertion.authentication().authorities();
    }

    /** Returns the name of the user's session at the identity provider. */
    public Optional<String> sessionIndex() {
        return Optional.ofNullable(assertion.authentication().index());
    }

    /** Returns whether the identity provider restricts passing this login on to others (SAML core 2.5.1.6). */
    public boolean isProxyRestricted() {
        return all.stream().anyMatch(each -> each.conditions().proxyRestricted());
    }

    /** Returns what to keep for single logout. */
    public SamlSession session() {
        return new SamlSession(
                issuer(),
                assertion.nameId(),
                subject.value(),
                assertion.authentication().index());
    }

    /** Returns the time by which your own session for this user must end. */
    public Optional<Instant> sessionNotOnOrAfter() {
        return all.stream()
                .flatMap(each -> Optional.ofNullable(each.session()).map(AssertionData.Session::notOnOrAfter).stream())
                .min(Comparator.naturalOrder());
    }

    /**
     * Returns the protection of the strongest signature over the assertion. Of several assertions, the weakest counts.
     */
    public Protection signatureProtection() {
        return signature;
    }

    /** Returns the protection of the assertion's encryption; empty if it came in the clear. */
    public Optional<Protection> encryptionProtection() {
        return Optional.ofNullable(encryption);
    }

    /**
     * Returns the weakest link by which the signing keys are trusted: the keys themselves, the signature on their
     * metadata, or their certificate chain.
     */
    public Protection trustProtection() {
        return trust;
    }

    /** Returns the trusted keys that made the strongest signature. */
    public List<PublicCredential> signers() {
        return signers;
    }

    /** Returns the algorithms of the keys that decrypted the assertion, outermost first. */
    public List<Algorithm> encryptionAlgorithms() {
        return encryptionAlgorithms;
    }

    AssertionData assertion() {
        return assertion;
    }
}
