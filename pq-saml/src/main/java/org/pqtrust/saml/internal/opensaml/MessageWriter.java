package org.pqtrust.saml.internal.opensaml;

import static java.util.Objects.requireNonNull;

import java.util.IdentityHashMap;
import java.util.List;
import javax.xml.namespace.QName;
import org.jspecify.annotations.Nullable;
import org.opensaml.saml.saml2.core.ArtifactResolve;
import org.opensaml.saml.saml2.core.ArtifactResponse;
import org.opensaml.saml.saml2.core.Assertion;
import org.opensaml.saml.saml2.core.Attribute;
import org.opensaml.saml.saml2.core.AttributeStatement;
import org.opensaml.saml.saml2.core.Audience;
import org.opensaml.saml.saml2.core.AudienceRestriction;
import org.opensaml.saml.saml2.core.AuthnContext;
import org.opensaml.saml.saml2.core.AuthnContextClassRef;
import org.opensaml.saml.saml2.core.AuthnContextComparisonTypeEnumeration;
import org.opensaml.saml.saml2.core.AuthnRequest;
import org.opensaml.saml.saml2.core.AuthnStatement;
import org.opensaml.saml.saml2.core.Conditions;
import org.opensaml.saml.saml2.core.Issuer;
import org.opensaml.saml.saml2.core.LogoutRequest;
import org.opensaml.saml.saml2.core.LogoutResponse;
import org.opensaml.saml.saml2.core.NameID;
import org.opensaml.saml.saml2.core.NameIDPolicy;
import org.opensaml.saml.saml2.core.RequestAbstractType;
import org.opensaml.saml.saml2.core.RequestedAuthnContext;
import org.opensaml.saml.saml2.core.Response;
import org.opensaml.saml.saml2.core.Status;
import org.opensaml.saml.saml2.core.StatusCode;
import org.opensaml.saml.saml2.core.StatusResponseType;
import org.opensaml.saml.saml2.core.Subject;
import org.opensaml.saml.saml2.core.SubjectConfirmation;
import org.opensaml.saml.saml2.core.SubjectConfirmationData;
import org.pqtrust.saml.internal.model.ArtifactQuery;
import org.pqtrust.saml.internal.model.AssertionData;
import org.pqtrust.saml.internal.model.Demands;
import org.pqtrust.saml.internal.model.Header;
import org.pqtrust.saml.internal.model.LogoutData;
import org.pqtrust.saml.internal.model.RequestData;
import org.pqtrust.saml.internal.model.ResponseData;
import org.w3c.dom.Element;

/** Writes the model as unsigned messages, each the root of a new document. */
public final class MessageWriter {
    private MessageWriter() {}

    public static Element request(RequestData data) {
        AuthnRequest request = OpenSaml.build(AuthnRequest.DEFAULT_ELEMENT_NAME, AuthnRequest.class);
        setHeader(request, data.header());
        request.setAssertionConsumerServiceURL(data.consumerUrl());
        request.setProtocolBinding(data.binding());
        addDemands(request, data.demands());
        return OpenSaml.marshall(request);
    }

    public static Element logoutRequest(LogoutData data) {
        LogoutRequest request = OpenSaml.build(LogoutRequest.DEFAULT_ELEMENT_NAME, LogoutRequest.class);
        setHeader(request, data.header());
        request.setNameID(nameId(data.nameId()));
        Element element = OpenSaml.marshall(request);
        requireNonNull(request.getNameID().getDOM())
                .setTextContent(data.nameId().value());
        data.sessionIndexes().forEach(index -> appendText(element, "SessionIndex", index));
        return element;
    }

    public static Element artifactQuery(ArtifactQuery data) {
        ArtifactResolve request = OpenSaml.build(ArtifactResolve.DEFAULT_ELEMENT_NAME, ArtifactResolve.class);
        setHeader(request, data.header());
        Element element = OpenSaml.marshall(request);
        appendText(element, "Artifact", data.artifact());
        return element;
    }

    private static void setHeader(RequestAbstractType request, Header header) {
        request.setID(header.id());
        request.setIssueInstant(header.issueInstant());
        request.setIssuer(issuer(header.issuer()));
        request.setDestination(header.destination());
    }

    private static void addDemands(AuthnRequest request, Demands demands) {
        if (demands.forceAuthn()) {
            request.setForceAuthn(true);
        }
        if (demands.passive()) {
            request.setIsPassive(true);
        }
        if (demands.nameIdFormat() != null) {
            NameIDPolicy policy = OpenSaml.build(NameIDPolicy.DEFAULT_ELEMENT_NAME, NameIDPolicy.class);
            policy.setFormat(demands.nameIdFormat());
            policy.setAllowCreate(true);
            request.setNameIDPolicy(policy);
        }
        if (!demands.contextClasses().isEmpty()) {
            RequestedAuthnContext context =
                    OpenSaml.build(RequestedAuthnContext.DEFAULT_ELEMENT_NAME, RequestedAuthnContext.class);
            context.setComparison(AuthnContextComparisonTypeEnumeration.EXACT);
            demands.contextClasses()
                    .forEach(uri -> context.getAuthnContextClassRefs().add(contextClass(uri)));
            request.setRequestedAuthnContext(context);
        }
    }

    private static AuthnContextClassRef contextClass(@Nullable String uri) {
        AuthnContextClassRef reference =
                OpenSaml.build(AuthnContextClassRef.DEFAULT_ELEMENT_NAME, AuthnContextClassRef.class);
        reference.setURI(uri);
        return reference;
    }

    public static Element response(ResponseData data) {
        return response(Response.DEFAULT_ELEMENT_NAME, data);
    }

    public static Element logoutResponse(ResponseData data) {
        return response(LogoutResponse.DEFAULT_ELEMENT_NAME, data);
    }

    public static Element artifactResponse(ResponseData data) {
        return response(ArtifactResponse.DEFAULT_ELEMENT_NAME, data);
    }

    private static Element response(QName name, ResponseData data) {
        StatusResponseType response = OpenSaml.build(name, StatusResponseType.class);
        response.setID(data.header().id());
        response.setIssueInstant(data.header().issueInstant());
        response.setIssuer(issuer(data.header().issuer()));
        response.setDestination(data.header().destination());
        response.setInResponseTo(data.inResponseTo());
        StatusCode code = null;
        for (int i = data.status().size() - 1; i >= 0; i--) {
            StatusCode outer = OpenSaml.build(StatusCode.DEFAULT_ELEMENT_NAME, StatusCode.class);
            outer.setValue(data.status().get(i));
            outer.setStatusCode(code);
            code = outer;
        }
        Status status = OpenSaml.build(Status.DEFAULT_ELEMENT_NAME, Status.class);
        status.setStatusCode(code);
        response.setStatus(status);
        return OpenSaml.marshall(response);
    }

    public static Element assertion(AssertionData data) {
        Assertion assertion = OpenSaml.build(Assertion.DEFAULT_ELEMENT_NAME, Assertion.class);
        assertion.setID(data.id());
        assertion.setIssueInstant(data.issueInstant());
        assertion.setIssuer(issuer(data.issuer()));
        assertion.setSubject(subject(data));
        assertion.setConditions(conditions(data.conditions()));
        assertion.getAuthnStatements().add(statement(data.session()));
        AttributeStatement statement =
                OpenSaml.build(AttributeStatement.DEFAULT_ELEMENT_NAME, AttributeStatement.class);
        IdentityHashMap<Attribute, List<String>> values = new IdentityHashMap<>();
        data.attributes().forEach((name, texts) -> {
            Attribute attribute = OpenSaml.build(Attribute.DEFAULT_ELEMENT_NAME, Attribute.class);
            attribute.setName(name);
            attribute.setNameFormat(name.contains(":") ? Attribute.URI_REFERENCE : Attribute.BASIC);
            statement.getAttributes().add(attribute);
            values.put(attribute, texts);
        });
        if (!values.isEmpty()) {
            assertion.getAttributeStatements().add(statement);
        }
        Element element = OpenSaml.marshall(assertion);
        // The user's own text goes straight into the DOM, because OpenSAML would trim it.
        requireNonNull(assertion.getSubject().getNameID().getDOM())
                .setTextContent(data.nameId().value());
        values.forEach((attribute, texts) ->
                texts.forEach(text -> appendText(requireNonNull(attribute.getDOM()), "AttributeValue", text)));
        return element;
    }

    /** Appends an element of the parent's own namespace. */
    private static void appendText(Element parent, String name, String text) {
        Element child =
                parent.getOwnerDocument().createElementNS(parent.getNamespaceURI(), parent.getPrefix() + ":" + name);
        parent.appendChild(child).setTextContent(text);
    }

    /** Returns a NameID without its text. */
    private static NameID nameId(AssertionData.NameId data) {
        NameID name = OpenSaml.build(NameID.DEFAULT_ELEMENT_NAME, NameID.class);
        name.setFormat(data.format());
        name.setNameQualifier(data.qualifier());
        name.setSPNameQualifier(data.spQualifier());
        return name;
    }

    private static Issuer issuer(@Nullable String entityId) {
        Issuer issuer = OpenSaml.build(Issuer.DEFAULT_ELEMENT_NAME, Issuer.class);
        issuer.setValue(entityId);
        return issuer;
    }

    private static Subject subject(AssertionData data) {
        Subject subject = OpenSaml.build(Subject.DEFAULT_ELEMENT_NAME, Subject.class);
        subject.setNameID(nameId(data.nameId()));
        for (AssertionData.Bearer bearer : data.confirmations()) {
            SubjectConfirmationData details =
                    OpenSaml.build(SubjectConfirmationData.DEFAULT_ELEMENT_NAME, SubjectConfirmationData.class);
            details.setRecipient(bearer.recipient());
            details.setInResponseTo(bearer.inResponseTo());
            details.setNotOnOrAfter(bearer.notOnOrAfter());
            SubjectConfirmation confirmation =
                    OpenSaml.build(SubjectConfirmation.DEFAULT_ELEMENT_NAME, SubjectConfirmation.class);
            confirmation.setMethod(SubjectConfirmation.METHOD_BEARER);
            confirmation.setSubjectConfirmationData(details);
            subject.getSubjectConfirmations().add(confirmation);
        }
        return subject;
    }

    private static Conditions conditions(AssertionData.Validity validity) {
        Conditions conditions = OpenSaml.build(Conditions.DEFAULT_ELEMENT_NAME, Conditions.class);
        conditions.setNotBefore(validity.notBefore());
        conditions.setNotOnOrAfter(validity.notOnOrAfter());
        for (List<String> entityIds : validity.audiences()) {
            AudienceRestriction restriction =
                    OpenSaml.build(AudienceRestriction.DEFAULT_ELEMENT_NAME, AudienceRestriction.class);
            for (String entityId : entityIds) {
                Audience audience = OpenSaml.build(Audience.DEFAULT_ELEMENT_NAME, Audience.class);
                audience.setURI(entityId);
                restriction.getAudiences().add(audience);
            }
            conditions.getConditions().add(restriction);
        }
        return conditions;
    }

    private static AuthnStatement statement(AssertionData.Session session) {

        AuthnContext context = OpenSaml.build(AuthnContext.DEFAULT_ELEMENT_NAME, AuthnContext.class);
        context.setAuthnContextClassRef(contextClass(session.contextClass()));
        AuthnStatement statement = OpenSaml.build(AuthnStatement.DEFAULT_ELEMENT_NAME, AuthnStatement.class);
        statement.setAuthnInstant(session.authnInstant());
        statement.setSessionIndex(session.index());
        statement.setSessionNotOnOrAfter(session.notOnOrAfter());
        statement.setAuthnContext(context);
        return statement;
    }
}
