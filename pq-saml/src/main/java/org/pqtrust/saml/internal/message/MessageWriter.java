package org.pqtrust.saml.internal.message;

import java.time.Instant;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.util.List;
import java.util.Locale;
import javax.xml.XMLConstants;
import org.jspecify.annotations.Nullable;
import org.pqtrust.xmldsig.internal.shared.Dom;
import org.pqtrust.xmldsig.internal.shared.Namespace;
import org.pqtrust.xmldsig.internal.shared.XmlParser;
import org.w3c.dom.Element;
import org.w3c.dom.Node;

/**
 * Writes SAML messages, unsigned, each as the root of a new document. The XML is what OpenSAML would marshal, except
 * that the user's text is not trimmed.
 */
public final class MessageWriter {
    private static final String PROTOCOL = "saml2p:";
    private static final String ASSERTION = "saml2:";

    private static final DateTimeFormatter TIME =
            new DateTimeFormatterBuilder().appendInstant(3).toFormatter(Locale.ROOT);

    private MessageWriter() {}

    public static Element request(RequestData data) {
        Element request = message(PROTOCOL + "AuthnRequest", data.header());
        set(request, "AssertionConsumerServiceURL", data.consumerUrl());
        set(request, "ProtocolBinding", data.binding());
        AuthnRequirements demands = data.demands();
        set(request, "ForceAuthn", demands.forceAuthn() ? "true" : null);
        set(request, "IsPassive", demands.passive() ? "true" : null);
        if (demands.subject() != null) {
            appendNameId(append(request, ASSERTION + "Subject"), demands.subject());
        }
        if (demands.nameIdFormat() != null) {
            Element policy = append(request, PROTOCOL + "NameIDPolicy");
            set(policy, "Format", demands.nameIdFormat());
            set(policy, "AllowCreate", "true");
        }
        if (!demands.contextClasses().isEmpty()) {
            Element context = append(request, PROTOCOL + "RequestedAuthnContext");
            set(context, "Comparison", AuthnRequirements.EXACT);
            demands.contextClasses().forEach(uri -> appendText(context, ASSERTION + "AuthnContextClassRef", uri));
        }
        if (!data.scoping().equals(Scoping.NONE)) {
            appendScoping(request, data.scoping());
        }
        return request;
    }

    private static void appendScoping(Element request, Scoping data) {
        Element scoping = append(request, PROTOCOL + "Scoping");
        set(
                scoping,
                "ProxyCount",
                data.proxyCount() == null ? null : data.proxyCount().toString());
        if (!data.identityProviders().isEmpty()) {
            Element list = append(scoping, PROTOCOL + "IDPList");
            data.identityProviders()
                    .forEach(entityId -> set(append(list, PROTOCOL + "IDPEntry"), "ProviderID", entityId));
        }
        data.requesters().forEach(entityId -> appendText(scoping, PROTOCOL + "RequesterID", entityId));
    }

    public static Element logoutRequest(LogoutData data) {
        Element request = message(PROTOCOL + "LogoutRequest", data.header());
        setTime(request, "NotOnOrAfter", data.notOnOrAfter());
        appendNameId(request, data.nameId());
        data.sessionIndexes().forEach(index -> appendText(request, PROTOCOL + "SessionIndex", index));
        return request;
    }

    public static Element artifactQuery(ArtifactQuery data) {
        Element request = message(PROTOCOL + "ArtifactResolve", data.header());
        appendText(request, PROTOCOL + "Artifact", data.artifact());
        return request;
    }

    public static Element response(ResponseData data) {
        return response("Response", data);
    }

    public static Element logoutResponse(ResponseData data) {
        return response("LogoutResponse", data);
    }

    public static Element artifactResponse(ResponseData data) {
        return response("ArtifactResponse", data);
    }

    private static Element response(String name, ResponseData data) {
        Element response = message(PROTOCOL + name, data.header());
        set(response, "InResponseTo", data.inResponseTo());
        Element parent = append(response, PROTOCOL + "Status");
        for (String code : data.status()) {
            parent = append(parent, PROTOCOL + "StatusCode");
            set(parent, "Value", code);
        }
        return response;
    }

    public static Element assertion(AssertionData data) {
        Element assertion =
                message(ASSERTION + "Assertion", new Header(data.id(), data.issueInstant(), data.issuer(), null));
        appendSubject(assertion, data);
        appendConditions(assertion, data.conditions());
        appendSession(assertion, data.authentication());
        if (!data.attributes().isEmpty()) {
            Element statement = append(assertion, ASSERTION + "AttributeStatement");
            data.attributes()
                    .forEach(source -> AttributeValues.fill(append(statement, ASSERTION + "Attribute"), source));
        }
        return assertion;
    }

    private static void appendSubject(Element assertion, AssertionData data) {
        Element subject = append(assertion, ASSERTION + "Subject");
        if (data.nameId() != null) {
            appendNameId(subject, data.nameId());
        }
        for (AssertionData.Bearer bearer : data.confirmations()) {
            Element confirmation = append(subject, ASSERTION + "SubjectConfirmation");
            set(confirmation, "Method", AssertionData.Bearer.METHOD);
            Element details = append(confirmation, ASSERTION + "SubjectConfirmationData");
            set(details, "Recipient", bearer.recipient());
            set(details, "InResponseTo", bearer.inResponseTo());
            setTime(details, "NotOnOrAfter", bearer.notOnOrAfter());
        }
    }

    static void appendNameId(Element parent, AssertionData.NameId data) {
        Element name = appendText(parent, ASSERTION + "NameID", data.value());
        set(name, "Format", data.format());
        set(name, "NameQualifier", data.qualifier());
        set(name, "SPNameQualifier", data.spQualifier());
    }

    private static void appendConditions(Element assertion, AssertionData.Validity validity) {
        Element conditions = append(assertion, ASSERTION + "Conditions");
        setTime(conditions, "NotBefore", validity.notBefore());
        setTime(conditions, "NotOnOrAfter", validity.notOnOrAfter());
        for (List<String> entityIds : validity.audiences()) {
            Element restriction = append(conditions, ASSERTION + "AudienceRestriction");
            entityIds.forEach(entityId -> appendText(restriction, ASSERTION + "Audience", entityId));
        }
    }

    private static void appendSession(Element assertion, AssertionData.Session session) {
        Element statement = append(assertion, ASSERTION + "AuthnStatement");
        setTime(statement, "AuthnInstant", session.authnInstant());
        set(statement, "SessionIndex", session.index());
        setTime(statement, "SessionNotOnOrAfter", session.notOnOrAfter());
        Element context = append(statement, ASSERTION + "AuthnContext");
        appendText(context, ASSERTION + "AuthnContextClassRef", session.contextClass());
        session.authorities().forEach(entityId -> appendText(context, ASSERTION + "AuthenticatingAuthority", entityId));
    }

    private static Element message(String name, Header header) {
        Element root = append(XmlParser.newDocument(), name);
        set(root, "ID", header.id());
        set(root, "Version", "2.0");
        setTime(root, "IssueInstant", header.issueInstant());
        set(root, "Destination", header.destination());
        appendText(root, ASSERTION + "Issuer", header.issuer());
        return root;
    }

    static Element appendAttributeValue(Element attribute) {
        return append(attribute, ASSERTION + "AttributeValue");
    }

    /** Appends an element, and declares its prefix unless the parent has the same prefix. */
    private static Element append(Node parent, String name) {
        boolean protocol = name.startsWith(PROTOCOL);
        Namespace namespace = protocol ? Namespace.SAMLP : Namespace.SAML;
        Element element = Dom.documentOf(parent).createElementNS(namespace.uri(), name);
        if (!element.getPrefix().equals(parent.getPrefix())) {
            element.setAttributeNS(
                    XMLConstants.XMLNS_ATTRIBUTE_NS_URI, protocol ? "xmlns:saml2p" : "xmlns:saml2", namespace.uri());
        }
        parent.appendChild(element);
        return element;
    }

    private static Element appendText(Element parent, String name, @Nullable String text) {
        Element element = append(parent, name);
        element.setTextContent(text);
        return element;
    }

    private static void set(Element element, String name, @Nullable String value) {
        if (value != null) {
            element.setAttributeNS(null, name, value);
        }
    }

    private static void setTime(Element element, String name, @Nullable Instant time) {
        set(element, name, time == null ? null : TIME.format(time));
    }
}
