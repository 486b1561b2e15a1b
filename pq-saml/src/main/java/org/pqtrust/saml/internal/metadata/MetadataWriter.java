package org.pqtrust.saml.internal.metadata;

import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.pqtrust.core.Protection;
import org.pqtrust.core.PublicCredential;
import org.pqtrust.core.internal.Checks;
import org.pqtrust.saml.internal.PostBinding;
import org.pqtrust.saml.internal.Values;
import org.pqtrust.xmldsig.KeyHint;
import org.pqtrust.xmldsig.internal.KeyInfos;
import org.pqtrust.xmldsig.internal.xml.Dom;
import org.pqtrust.xmldsig.internal.xml.Namespace;
import org.pqtrust.xmldsig.internal.xml.XmlParser;
import org.pqtrust.xmldsig.internal.xml.XmlWriter;
import org.w3c.dom.Document;
import org.w3c.dom.Element;

/** Writes the metadata of one of our parties, unsigned and with an ID by which it can be signed. */
public final class MetadataWriter {
    private MetadataWriter() {}

    public static byte[] identityProvider(
            String entityId, String loginUrl, List<PublicCredential> signing, @Nullable Instant validUntil) {
        Element role = role(entityId, "IDPSSODescriptor", signing, List.of(), validUntil);
        role.setAttributeNS(null, "WantAuthnRequestsSigned", "true");
        endpoint(role, "SingleSignOnService", loginUrl);
        return XmlWriter.toBytes(role.getOwnerDocument());
    }

    public static byte[] serviceProvider(
            String entityId,
            String consumerUrl,
            List<PublicCredential> signing,
            List<PublicCredential> encryption,
            @Nullable Instant validUntil) {
        Element role = role(entityId, "SPSSODescriptor", signing, encryption, validUntil);
        role.setAttributeNS(null, "AuthnRequestsSigned", "true");
        endpoint(role, "AssertionConsumerService", consumerUrl).setAttributeNS(null, "index", "0");
        return XmlWriter.toBytes(role.getOwnerDocument());
    }

    private static Element role(
            String entityId,
            String name,
            List<PublicCredential> signing,
            List<PublicCredential> encryption,
            @Nullable Instant validUntil) {
        signing.forEach(key -> Checks.canSign(key.algorithm()));
        encryption.forEach(key -> Checks.canEncrypt(key.algorithm()));
        Document document = XmlParser.newDocument();
        Element entity = Namespace.MD.create(document, "EntityDescriptor");
        document.appendChild(entity);
        entity.setAttributeNS(null, "ID", Values.newId());
        entity.setAttributeNS(null, "entityID", entityId);
        if (validUntil != null) {
            entity.setAttributeNS(
                    null,
                    "validUntil",
                    Values.time(validUntil).truncatedTo(ChronoUnit.SECONDS).toString());
        }
        Element role = Namespace.MD.append(entity, name);
        role.setAttributeNS(null, "protocolSupportEnumeration", Namespace.SAMLP.uri());
        Element extensions = Namespace.MD.append(role, "Extensions");
        keys(role, extensions, "signing", signing);
        keys(role, extensions, "encryption", encryption);
        if (!extensions.hasChildNodes()) {
            Dom.remove(extensions);
        }
        return role;
    }

    /**
     * Beside a classical key, the others go into Extensions. With a second KeyDescriptor, gosaml2 refuses a signature
     * that has no KeyInfo, and samlify tries only the first.
     */
    private static void keys(Element role, Element extensions, String use, List<PublicCredential> keys) {
        boolean hasClassical = keys.stream().anyMatch(MetadataWriter::isClassical);
        for (PublicCredential key : keys) {
            Element descriptor = hasClassical && !isClassical(key)
                    ? Namespace.PQ.append(extensions, "KeyDescriptor")
                    : Namespace.MD.append(role, "KeyDescriptor");
            descriptor.setAttributeNS(null, "use", use);
            // Only the key's own certificate: some readers would trust its issuers to sign.
            boolean bare = key.certificates().isEmpty();
            KeyInfos.append(
                    descriptor,
                    key.certificates().size() > 1
                            ? PublicCredential.of(key.certificates().get(0))
                            : key,
                    bare ? KeyHint.PUBLIC_KEY : KeyHint.CERTIFICATE);
            if (use.equals("encryption") && isClassical(key)) {
                Namespace.MD.appendMethod(descriptor, "EncryptionMethod", Namespace.XENC11.uri() + "aes256-gcm");
            }
        }
    }

    private static Element endpoint(Element role, String name, String url) {
        Element endpoint = Namespace.MD.append(role, name);
        endpoint.setAttributeNS(null, "Binding", PostBinding.URI);
        endpoint.setAttributeNS(null, "Location", url);
        return endpoint;
    }

    private static boolean isClassical(PublicCredential key) {
        return key.algorithm().protection() == Protection.CLASSICAL;
    }
}
