package org.pqtrust.xmldsig.internal.signature;

import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.pqtrust.core.PqTrustException;
import org.pqtrust.core.Reason;
import org.pqtrust.xmldsig.internal.shared.Dom;
import org.pqtrust.xmldsig.internal.shared.Namespace;
import org.pqtrust.xmldsig.internal.xades.SignedProperties;
import org.w3c.dom.Attr;
import org.w3c.dom.Element;
import org.w3c.dom.Node;
import org.w3c.dom.Text;

/**
 * Checks that a signature holds nothing but its own parts. A signature is left out of what it signs, so anything else
 * in it would be unsigned content.
 */
public final class SignatureShape {
    private static final Set<String> CONTAINERS = Set.of(
            "Signature",
            "SignedInfo",
            "CanonicalizationMethod",
            "SignatureMethod",
            "Reference",
            "Transforms",
            "Transform",
            "DigestMethod",
            "InclusiveNamespaces",
            "RSAPSSParams",
            "MaskGenerationFunction",
            "KeyInfo",
            "KeyInfoReference",
            "RetrievalMethod",
            "KeyValue",
            "RSAKeyValue",
            "ECKeyValue",
            "ECDSAKeyValue",
            "DomainParameters",
            "X",
            "Y",
            "NamedCurve",
            "X509Data",
            "X509IssuerSerial");
    private static final Set<String> VALUES = Set.of(
            "DigestValue",
            "SignatureValue",
            "XPath",
            "SaltLength",
            "TrailerField",
            "KeyName",
            "Modulus",
            "Exponent",
            "PublicKey",
            "DEREncodedKeyValue",
            "X509Certificate",
            "X509Digest",
            "X509SubjectName",
            "X509SKI",
            "X509IssuerName",
            "X509SerialNumber",
            "X509CRL",
            "OCSPResponse");
    private static final Set<String> ATTRIBUTES =
            Set.of("Id", "Algorithm", "URI", "Type", "PrefixList", "Filter", "URN", "MimeType", "Target", "Value");
    private static final Set<String> NAMESPACES = Stream.of(
                    Namespace.DS, Namespace.DSIG11, Namespace.DSIG_PSS, Namespace.EXC_C14N, Namespace.FILTER2)
            .map(Namespace::uri)
            .collect(Collectors.toUnmodifiableSet());

    /** The namespace of RFC 4050's ECDSAKeyValue, whose PublicKey holds elements and not text. */
    private static final String RFC_4050 = "http://www.w3.org/2001/04/xmldsig-more#";

    private SignatureShape() {}

    /** Returns whether the signature holds only its own parts, and {@code signed} elements that something covers. */
    public static boolean isBare(Element signature, Predicate<Element> signed) {
        Element properties = OwnParts.referencedProperties(signature);
        // Signed content counts only as a direct child of the signature. Deeper down, an element that was signed
        // elsewhere could have been moved in, out of its context.
        return holdsOnly(
                signature,
                true,
                child -> signed.test(child)
                        || (Namespace.DS.is(child, "Object")
                                ? isWrapper(child, properties, signed)
                                : isOwnPart(child)));
    }

    private static boolean isOwnPart(Element element) {
        String namespace = element.getNamespaceURI();
        boolean container = CONTAINERS.contains(element.getLocalName())
                || (RFC_4050.equals(namespace) && "PublicKey".equals(element.getLocalName()));
        if (!(container || VALUES.contains(element.getLocalName())) || !isOfSignatures(element)) {
            return false;
        }
        return holdsOnly(element, container, SignatureShape::isOwnPart);
    }

    /** Returns whether an unsigned Object holds only XAdES properties, a KeyInfo, or a Manifest or properties that are signed. */
    private static boolean isWrapper(Element object, @Nullable Element properties, Predicate<Element> signed) {
        Predicate<Element> belongs = child -> {
            if (properties != null && child.isSameNode(properties.getParentNode())) {
                return holdsOnlyXades(child, signed.test(properties) ? properties : null);
            }
            return Namespace.DS.is(child, "KeyInfo") ? isOwnPart(child) : isSignedList(child, signed);
        };
        return !Dom.children(object).isEmpty() && holdsOnly(object, true, belongs);
    }

    private static boolean isSignedList(Element element, Predicate<Element> signed) {
        return (Namespace.DS.is(element, "Manifest") || Namespace.DS.is(element, "SignatureProperties"))
                && signed.test(element);
    }

    /**
     * Returns whether QualifyingProperties holds no element of the document's own kind, outside {@code signed}. Anyone may
     * add unsigned properties, such as a time-stamp, but a reader of the file must not take one for content.
     */
    private static boolean holdsOnlyXades(Element qualifying, @Nullable Element signed) {
        return holdsOnly(
                        qualifying,
                        true,
                        child ->
                                Set.of("SignedProperties", "UnsignedProperties").contains(child.getLocalName()))
                && Dom.outermost(
                                qualifying,
                                element -> element.isSameNode(signed)
                                        || !(SignedProperties.isXades(element) || isOfSignatures(element)))
                        .stream()
                        .allMatch(element -> element.isSameNode(signed));
    }

    private static boolean isOfSignatures(Element element) {
        String namespace = element.getNamespaceURI();
        return namespace != null && (NAMESPACES.contains(namespace) || RFC_4050.equals(namespace));
    }

    /** Returns whether an element has only known attributes, and either text or, in a container, elements that belong. */
    private static boolean holdsOnly(Element element, boolean container, Predicate<Element> belongs) {
        for (Node child = element.getFirstChild(); child != null; child = child.getNextSibling()) {
            boolean fits = child instanceof Element part
                    ? container && belongs.test(part)
                    : child instanceof Text text
                            && (!container || text.getData().isBlank());
            if (!fits) {
                return false;
            }
        }
        for (Attr attribute : Dom.attributes(element)) {
            if (!ATTRIBUTES.contains(attribute.getName()) && !Dom.isDeclaration(attribute)) {
                return false;
            }
        }
        return true;
    }

    public static void requireNoObject(Element signature) {
        if (!Namespace.DS.children(signature, "Object").isEmpty()) {
            throw new PqTrustException(
                    Reason.SIGNATURE_MALFORMED,
                    "The signature holds an Object, in which unsigned content could hide; have the sender leave it out.");
        }
    }

    public static void requireBare(Element signature) {
        if (!isBare(signature, element -> false)) {
            throw new PqTrustException(
                    Reason.SIGNATURE_MALFORMED,
                    "A half of the hybrid signature holds content that no signature covers; have the message sent again.");
        }
    }
}
