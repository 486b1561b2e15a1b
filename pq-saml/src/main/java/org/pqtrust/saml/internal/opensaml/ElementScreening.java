package org.pqtrust.saml.internal.opensaml;

import static org.pqtrust.core.internal.shared.Texts.quote;

import java.util.HashSet;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.pqtrust.core.PqTrustException;
import org.pqtrust.core.Reason;
import org.pqtrust.core.internal.shared.Checks;
import org.pqtrust.xmldsig.internal.shared.Dom;
import org.pqtrust.xmldsig.internal.shared.Namespace;
import org.w3c.dom.Attr;
import org.w3c.dom.Element;
import org.w3c.dom.Node;

/**
 * Reduces an element to what OpenSAML reads correctly. Without this, OpenSAML would skip a condition that it does not
 * know, let the last of two subjects win, keep only the last piece of split text, and read a time without a zone as
 * local time.
 */
final class ElementScreening {
    private static final Set<String> UNREAD = Set.of(
            "Advice",
            "Extensions",
            "StatusDetail",
            "Statement",
            "AuthzDecisionStatement",
            "AuthnContextDecl",
            "Scoping");
    private static final Set<String> UNSUPPORTED = Set.of("EncryptedID", "EncryptedAttribute", "BaseID");
    private static final Set<String> CONDITIONS = Set.of("AudienceRestriction", "OneTimeUse", "ProxyRestriction");
    private static final Set<String> SINGLE = Set.of(
            "Issuer",
            "Subject",
            "NameID",
            "Conditions",
            "SubjectConfirmationData",
            "AuthnContext",
            "Status",
            "StatusCode",
            "NameIDPolicy",
            "Artifact",
            "RequestedAuthnContext");
    private static final Set<String> TEXT = Set.of(
            "Issuer",
            "NameID",
            "Audience",
            "AuthnContextClassRef",
            "AuthenticatingAuthority",
            "StatusMessage",
            "SessionIndex",
            "Artifact");
    private static final Set<String> TIMES =
            Set.of("IssueInstant", "AuthnInstant", "NotBefore", "NotOnOrAfter", "SessionNotOnOrAfter");
    private static final Pattern TIME =
            Pattern.compile("\\d{4}-\\d\\d-\\d\\dT\\d\\d:\\d\\d:\\d\\d(?:\\.\\d{1,12})?(Z|[+-]\\d\\d:\\d\\d)?");

    /**
     * The most elements in a protocol message, which may be unsigned. OpenSAML takes quadratic time in the number of
     * siblings.
     */
    private static final int MOST_IN_MESSAGE = 1_000;

    private static final int MOST_IN_ASSERTION = 50_000;

    private final int limit;
    private int elements;

    private ElementScreening(int limit) {
        this.limit = limit;
    }

    static void apply(Element root) {
        new ElementScreening(Namespace.SAML.contains(root) ? MOST_IN_ASSERTION : MOST_IN_MESSAGE).screen(root);
    }

    private void screen(Element element) {
        Checks.limit(++elements, limit, "SAML elements");
        screenAttributes(element);
        if (element.getLocalName().equals("AttributeValue")) {
            // MessageReader has taken the value already. OpenSAML would keep only a part of it.
            element.setTextContent(null);
            return;
        }
        if (TEXT.contains(element.getLocalName())) {
            if (!element.getLocalName().equals("StatusMessage")
                    && !Dom.children(element).isEmpty()) {
                throw new PqTrustException(
                        Reason.MESSAGE_MALFORMED,
                        quote(element.getLocalName())
                                + " holds elements where only text belongs; have the sender correct it.");
            }
            element.setTextContent(element.getTextContent());
            return;
        }
        Set<String> seen = new HashSet<>();
        Node next;
        for (Node node = element.getFirstChild(); node != null; node = next) {
            next = node.getNextSibling();
            if (node instanceof Element child && keeps(element, child)) {
                if (SINGLE.contains(child.getLocalName()) && !seen.add(child.getLocalName())) {
                    throw new PqTrustException(
                            Reason.MESSAGE_MALFORMED,
                            quote(element.getLocalName()) + " has more than one " + child.getLocalName()
                                    + "; have the sender write only one.");
                }
                screen(child);
            } else {
                element.removeChild(node);
            }
        }
    }

    private static boolean keeps(Element parent, Element child) {
        boolean assertion = Namespace.SAML.contains(child);
        // SAML core 2.5.1.1: a condition that is not understood makes the assertion invalid.
        boolean unknownCondition =
                Namespace.SAML.is(parent, "Conditions") && !(assertion && CONDITIONS.contains(child.getLocalName()));
        if (unknownCondition || (assertion && UNSUPPORTED.contains(child.getLocalName()))) {
            throw new PqTrustException(
                    Reason.MESSAGE_UNSUPPORTED,
                    quote(child.getLocalName())
                            + " is not supported and cannot be ignored; have the sender leave it out.");
        }
        return (assertion || Namespace.SAMLP.contains(child)) && !UNREAD.contains(child.getLocalName());
    }

    private static void screenAttributes(Element element) {
        for (Attr attribute : Dom.attributes(element)) {
            if (attribute.getNamespaceURI() != null) {
                // Remove namespaced attributes such as xsi:type. The binding of a type's prefix is often unsigned, so
                // the type must not choose the class that reads an element.
                if (!Dom.isDeclaration(attribute)) {
                    element.removeAttributeNode(attribute);
                }
            } else if (TIMES.contains(attribute.getName())) {
                Matcher time = TIME.matcher(attribute.getValue().strip());
                if (!time.matches()) {
                    throw new PqTrustException(
                            Reason.MESSAGE_MALFORMED,
                            attribute.getName() + " is " + quote(attribute.getValue())
                                    + "; have the sender write a time like 2030-01-31T12:00:00Z.");
                }
                // SAML core 1.3.3: times are in UTC.
                attribute.setValue(time.group(1) == null ? time.group() + "Z" : time.group());
            }
        }
    }
}
