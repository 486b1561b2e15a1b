package org.pqtrust.saml.internal.login;

import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.pqtrust.core.Protection;
import org.pqtrust.saml.Authentication;
import org.pqtrust.saml.EncryptedPart;
import org.pqtrust.saml.SignedParts;
import org.pqtrust.saml.internal.message.AssertionData;
import org.pqtrust.saml.internal.message.EncryptedElements;
import org.pqtrust.saml.internal.message.Header;
import org.pqtrust.saml.internal.message.MessageWriter;
import org.pqtrust.saml.internal.message.ResponseData;
import org.pqtrust.saml.internal.message.SamlValues;
import org.pqtrust.saml.internal.message.Timing;
import org.pqtrust.xmldsig.internal.shared.Dom;
import org.pqtrust.xmldsig.internal.shared.ElementSigner;
import org.pqtrust.xmldsig.internal.shared.Namespace;
import org.pqtrust.xmldsig.internal.shared.XmlWriter;
import org.pqtrust.xmlenc.internal.shared.Encryptor;
import org.w3c.dom.Document;
import org.w3c.dom.Element;

/**
 * Writes responses for one service provider.
 *
 * @param encryptor null to leave everything in the clear
 */
public record ResponseIssuer(
        ElementSigner signer,
        SignedParts parts,
        @Nullable Encryptor encryptor,
        Set<EncryptedPart> encrypted,
        Timing timing,
        Duration lifetime) {
    public static final Duration DEFAULT_LIFETIME = Duration.ofMinutes(5);

    private static final String UNSPECIFIED_CONTEXT = "urn:oasis:names:tc:SAML:2.0:ac:classes:unspecified";

    /** Makes an issuer with the default clock, lifetime and encrypted part. */
    public ResponseIssuer(ElementSigner signer, SignedParts parts, @Nullable Encryptor encryptor) {
        this(signer, parts, encryptor, Set.of(EncryptedPart.ASSERTION), Timing.DEFAULT, DEFAULT_LIFETIME);
    }

    public byte[] issue(
            String issuer, String audience, String recipient, @Nullable String inResponseTo, Authentication user) {
        Instant now = timing.stamp();
        Instant end = now.plus(lifetime);
        Element assertion = MessageWriter.assertion(new AssertionData(
                SamlValues.newId(),
                now,
                issuer,
                nameIdOf(user),
                List.of(new AssertionData.Bearer(recipient, inResponseTo, null, end)),
                new AssertionData.Validity(now, end, List.of(List.of(audience))),
                new AssertionData.Session(
                        user.authnInstant().orElse(now),
                        user.sessionIndex().orElseGet(SamlValues::newId),
                        user.sessionNotOnOrAfter().orElse(null),
                        user.contextClass().orElse(UNSPECIFIED_CONTEXT),
                        user.authenticatingAuthorities()),
                user.typedAttributes()));
        encryptParts(assertion);
        if (parts != SignedParts.RESPONSE) {
            signer.sealed().sign(assertion);
        }
        Element response = MessageWriter.response(new ResponseData(
                new Header(SamlValues.newId(), now, issuer, recipient),
                inResponseTo,
                List.of(ResponseData.SUCCESS),
                null));
        Document document = response.getOwnerDocument();
        response.appendChild(document.adoptNode(assertion));
        if (encryptor != null && encrypted.contains(EncryptedPart.ASSERTION)) {
            EncryptedElements.encrypt(assertion, "EncryptedAssertion", encryptor);
        }
        if (parts != SignedParts.ASSERTION) {
            signer.sign(response);
        }
        return XmlWriter.toBytes(document);
    }

    /** Returns how a whole assertion is encrypted, or null if it is not. */
    public @Nullable Protection assertionEncryption() {
        return encryptor != null && encrypted.contains(EncryptedPart.ASSERTION) ? encryptor.protection() : null;
    }

    /** Returns the NameID that an assertion about this user has, or null if it has none. */
    public static AssertionData.@Nullable NameId nameIdOf(Authentication user) {
        return user.hasNameId()
                ? new AssertionData.NameId(
                        user.nameId(),
                        user.nameIdFormat().orElse(null),
                        user.nameQualifier().orElse(null),
                        user.spNameQualifier().orElse(null))
                : null;
    }

    private void encryptParts(Element assertion) {
        for (Element part : Dom.children(assertion)) {
            if (encryptor != null && encrypted.contains(EncryptedPart.NAME_ID)) {
                EncryptedElements.encryptNameId(part, encryptor);
            }
            if (encryptor != null && encrypted.contains(EncryptedPart.ATTRIBUTES)) {
                for (Element attribute : Namespace.SAML.children(part, "Attribute")) {
                    EncryptedElements.encrypt(attribute, "EncryptedAttribute", encryptor);
                }
            }
        }
    }

    /**
     * Writes a response that reports a failure. The response itself is always signed, since it has no assertion to
     * sign.
     */
    public byte[] refuse(String issuer, String recipient, String inResponseTo, List<String> status) {
        Element response = MessageWriter.response(new ResponseData(
                new Header(SamlValues.newId(), timing.stamp(), issuer, recipient), inResponseTo, status, null));
        signer.sign(response);
        return XmlWriter.toBytes(response);
    }
}
