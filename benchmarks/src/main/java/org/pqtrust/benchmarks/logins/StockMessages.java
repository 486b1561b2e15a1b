package org.pqtrust.benchmarks.logins;

import java.security.SecureRandom;
import java.time.Instant;
import java.util.HexFormat;
import org.opensaml.core.xml.schema.XSString;
import org.opensaml.core.xml.schema.impl.XSStringBuilder;
import org.opensaml.core.xml.util.XMLObjectSupport;
import org.opensaml.saml.common.xml.SAMLConstants;
import org.opensaml.saml.saml2.core.Assertion;
import org.opensaml.saml.saml2.core.Attribute;
import org.opensaml.saml.saml2.core.AttributeStatement;
import org.opensaml.saml.saml2.core.AttributeValue;
import org.opensaml.saml.saml2.core.Audience;
import org.opensaml.saml.saml2.core.AudienceRestriction;
import org.opensaml.saml.saml2.core.AuthnContext;
import org.opensaml.saml.saml2.core.AuthnContextClassRef;
import org.opensaml.saml.saml2.core.AuthnRequest;
import org.opensaml.saml.saml2.core.AuthnStatement;
import org.opensaml.saml.saml2.core.Conditions;
import org.opensaml.saml.saml2.core.Issuer;
import org.opensaml.saml.saml2.core.NameID;
import org.opensaml.saml.saml2.core.Response;
import org.opensaml.saml.saml2.core.Status;
import org.opensaml.saml.saml2.core.StatusCode;
import org.opensaml.saml.saml2.core.Subject;
import org.opensaml.saml.saml2.core.SubjectConfirmation;
import org.opensaml.saml.saml2.core.SubjectConfirmationData;

/** The baseline's messages, built the usual way with OpenSAML, with the same content as ours. */
final class StockMessages {
    private static final SecureRandom RANDOM = new SecureRandom();

    private StockMessages() {}

    static AuthnRequest request() {
        AuthnRequest request = (AuthnRequest) XMLObjectSupport.buildXMLObject(AuthnRequest.DEFAULT_ELEMENT_NAME);
        request.setID(newId());
        request.setIssueInstant(Instant.now());
        request.setIssuer(issuer(Login.SP));
        request.setDestination(Login.LOGIN_URL);
        request.setAssertionConsumerServiceURL(Login.CONSUMER_URL);
        request.setProtocolBinding(SAMLConstants.SAML2_POST_BINDING_URI);
        return request;
    }

    static Response response(String requestId) {
        Status status = (Status) XMLObjectSupport.buildXMLObject(Status.DEFAULT_ELEMENT_NAME);
        status.setStatusCode((StatusCode) XMLObjectSupport.buildXMLObject(StatusCode.DEFAULT_ELEMENT_NAME));
        status.getStatusCode().setValue(StatusCode.SUCCESS);
        Response response = (Response) XMLObjectSupport.buildXMLObject(Response.DEFAULT_ELEMENT_NAME);
        response.setID(newId());
        response.setIssueInstant(Instant.now());
        response.setIssuer(issuer(Login.IDP));
        response.setDestination(Login.CONSUMER_URL);
        response.setInResponseTo(requestId);
        response.setStatus(status);
        return response;
    }

    static Assertion assertion(String requestId) {
        Instant now = Instant.now();
        Assertion assertion = (Assertion) XMLObjectSupport.buildXMLObject(Assertion.DEFAULT_ELEMENT_NAME);
        assertion.setID(newId());
        assertion.setIssueInstant(now);
        assertion.setIssuer(issuer(Login.IDP));
        assertion.setSubject(subject(requestId, now.plusSeconds(300)));

        Audience audience = (Audience) XMLObjectSupport.buildXMLObject(Audience.DEFAULT_ELEMENT_NAME);
        audience.setURI(Login.SP);
        AudienceRestriction restriction =
                (AudienceRestriction) XMLObjectSupport.buildXMLObject(AudienceRestriction.DEFAULT_ELEMENT_NAME);
        restriction.getAudiences().add(audience);
        assertion.setConditions((Conditions) XMLObjectSupport.buildXMLObject(Conditions.DEFAULT_ELEMENT_NAME));
        assertion.getConditions().setNotBefore(now);
        assertion.getConditions().setNotOnOrAfter(now.plusSeconds(300));
        assertion.getConditions().getAudienceRestrictions().add(restriction);

        AuthnContext context = (AuthnContext) XMLObjectSupport.buildXMLObject(AuthnContext.DEFAULT_ELEMENT_NAME);
        context.setAuthnContextClassRef(
                (AuthnContextClassRef) XMLObjectSupport.buildXMLObject(AuthnContextClassRef.DEFAULT_ELEMENT_NAME));
        context.getAuthnContextClassRef().setURI(AuthnContext.UNSPECIFIED_AUTHN_CTX);
        AuthnStatement authentication =
                (AuthnStatement) XMLObjectSupport.buildXMLObject(AuthnStatement.DEFAULT_ELEMENT_NAME);
        authentication.setAuthnInstant(now);
        authentication.setSessionIndex(newId());
        authentication.setAuthnContext(context);
        assertion.getAuthnStatements().add(authentication);

        AttributeStatement statement =
                (AttributeStatement) XMLObjectSupport.buildXMLObject(AttributeStatement.DEFAULT_ELEMENT_NAME);
        Login.ATTRIBUTES.forEach((name, text) -> {
            XSString value = new XSStringBuilder().buildObject(AttributeValue.DEFAULT_ELEMENT_NAME, XSString.TYPE_NAME);
            value.setValue(text);
            Attribute attribute = (Attribute) XMLObjectSupport.buildXMLObject(Attribute.DEFAULT_ELEMENT_NAME);
            attribute.setName(name);
            attribute.setNameFormat(Attribute.BASIC);
            attribute.getAttributeValues().add(value);
            statement.getAttributes().add(attribute);
        });
        assertion.getAttributeStatements().add(statement);
        return assertion;
    }

    private static Subject subject(String requestId, Instant end) {
        SubjectConfirmationData data =
                (SubjectConfirmationData) XMLObjectSupport.buildXMLObject(SubjectConfirmationData.DEFAULT_ELEMENT_NAME);
        data.setRecipient(Login.CONSUMER_URL);
        data.setInResponseTo(requestId);
        data.setNotOnOrAfter(end);
        SubjectConfirmation confirmation =
                (SubjectConfirmation) XMLObjectSupport.buildXMLObject(SubjectConfirmation.DEFAULT_ELEMENT_NAME);
        confirmation.setMethod(SubjectConfirmation.METHOD_BEARER);
        confirmation.setSubjectConfirmationData(data);
        Subject subject = (Subject) XMLObjectSupport.buildXMLObject(Subject.DEFAULT_ELEMENT_NAME);
        subject.setNameID((NameID) XMLObjectSupport.buildXMLObject(NameID.DEFAULT_ELEMENT_NAME));
        subject.getNameID().setValue(Login.USER);
        subject.getSubjectConfirmations().add(confirmation);
        return subject;
    }

    private static Issuer issuer(String entityId) {
        Issuer issuer = (Issuer) XMLObjectSupport.buildXMLObject(Issuer.DEFAULT_ELEMENT_NAME);
        issuer.setValue(entityId);
        return issuer;
    }

    private static String newId() {
        byte[] bytes = new byte[20];
        RANDOM.nextBytes(bytes);
        return "_" + HexFormat.of().formatHex(bytes);
    }
}
