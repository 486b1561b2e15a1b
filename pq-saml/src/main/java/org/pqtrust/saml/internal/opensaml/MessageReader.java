package org.pqtrust.saml.internal.opensaml;

import static java.util.Objects.requireNonNull;
import static org.pqtrust.core.internal.shared.Texts.quote;

import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.opensaml.core.xml.XMLObject;
import org.opensaml.saml.saml2.core.ArtifactResolve;
import org.opensaml.saml.saml2.core.Assertion;
import org.opensaml.saml.saml2.core.Attribute;
import org.opensaml.saml.saml2.core.AttributeStatement;
import org.opensaml.saml.saml2.core.AuthnContextClassRef;
import org.opensaml.saml.saml2.core.AuthnRequest;
import org.opensaml.saml.saml2.core.AuthnStatement;
import org.opensaml.saml.saml2.core.Conditions;
import org.opensaml.saml.saml2.core.Issuer;
import org.opensaml.saml.saml2.core.LogoutRequest;
import org.opensaml.saml.saml2.core.NameID;
import org.opensaml.saml.saml2.core.NameIDType;
import org.opensaml.saml.saml2.core.RequestedAuthnContext;
import org.opensaml.saml.saml2.core.Status;
import org.opensaml.saml.saml2.core.StatusCode;
import org.opensaml.saml.saml2.core.StatusResponseType;
import org.opensaml.saml.saml2.core.Subject;
import org.opensaml.saml.saml2.core.SubjectConfirmation;
import org.opensaml.saml.saml2.core.SubjectConfirmationData;
import org.pqtrust.core.PqTrustException;
import org.pqtrust.core.Reason;
import org.pqtrust.saml.SamlAttribute;
import org.pqtrust.saml.SamlAttributeValue;
import org.pqtrust.saml.internal.message.ArtifactQuery;
import org.pqtrust.saml.internal.message.AssertionData;
import org.pqtrust.saml.internal.message.AttributeValues;
import org.pqtrust.saml.internal.message.AuthnRequirements;
import org.pqtrust.saml.internal.message.EncryptedElements;
import org.pqtrust.saml.internal.message.Header;
import org.pqtrust.saml.internal.message.LogoutData;
import org.pqtrust.saml.internal.message.RequestData;
import org.pqtrust.saml.internal.message.ResponseData;
import org.pqtrust.saml.internal.message.Scoping;
import org.pqtrust.xmldsig.internal.shared.Dom;
import org.pqtrust.xmldsig.internal.shared.Namespace;
import org.w3c.dom.Element;

/**
 * The one reader of SAML messages: screens an element, has OpenSAML unmarshal it, and copies the result into pqtrust's
 * records. Each method changes the element that it is given, so verify signatures first.
 */
public final class MessageReader {
    private MessageReader() {}

    public static RequestData request(Element element) {
        // Screening removes Scoping, so that is read first.
        Scoping scoping = scoping(element);
        ElementScreening.apply(element);

        AuthnRequest request = OpenSaml.unmarshall(element, AuthnRequest.class);

        Header header = header(element, request.getIssueInstant(), request.getIssuer());
        String qualifier = request.getNameIDPolicy() == null
                ? null
                : request.getNameIDPolicy().getSPNameQualifier();
        if (qualifier != null && !qualifier.equals(header.issuer())) {
            throw new PqTrustException(
                    Reason.MESSAGE_UNSUPPORTED,
                    "The request asks for the identifier that " + quote(qualifier)
                            + " knows, and affiliations are not supported; have the sender leave SPNameQualifier out.");
        }
        return new RequestData(
                header,
                request.getAssertionConsumerServiceURL(),
                request.getAssertionConsumerServiceIndex(),
                request.getProtocolBinding(),
                demands(request),
                scoping,
                request.getAttributeConsumingServiceIndex());
    }

    private static Scoping scoping(Element request) {
        Element scoping = Namespace.SAMLP.optional(request, "Scoping", Reason.MESSAGE_MALFORMED);
        if (scoping == null) {
            return Scoping.NONE;
        }
        Stream<String> listed = Namespace.SAMLP.children(scoping, "IDPList").stream()
                .flatMap(list -> Namespace.SAMLP.children(list, "IDPEntry").stream())
                .map(entry -> entry.getAttributeNS(null, "ProviderID"));
        return new Scoping(
                proxyCount(scoping),
                entityIds(listed),
                entityIds(Namespace.SAMLP.children(scoping, "RequesterID").stream()
                        .map(Element::getTextContent)));
    }

    private static List<String> entityIds(Stream<String> texts) {
        return texts.map(String::strip)
                .filter(text -> !text.isEmpty())
                .distinct()
                .toList();
    }

    private static @Nullable Integer proxyCount(Element scoping) {
        String count = Dom.attribute(scoping, "ProxyCount");
        if (count != null && !count.strip().matches("\\+?\\d{1,10}")) {
            throw new PqTrustException(
                    Reason.MESSAGE_MALFORMED,
                    "ProxyCount is " + quote(count) + "; have the sender write a whole number, 0 or more.");
        }
        return count == null ? null : (int) Math.min(Integer.MAX_VALUE, Long.parseLong(count.strip()));
    }

    private static AuthnRequirements demands(AuthnRequest request) {
        RequestedAuthnContext context = request.getRequestedAuthnContext();
        if (context != null && context.getAuthnContextClassRefs().isEmpty()) {
            throw new PqTrustException(
                    Reason.MESSAGE_UNSUPPORTED,
                    "The request names no authentication context class in its RequestedAuthnContext; have the sender name one.");
        }
        return new AuthnRequirements(
                Boolean.TRUE.equals(request.isForceAuthn()),
                Boolean.TRUE.equals(request.isPassive()),
                request.getNameIDPolicy() == null
                        ? null
                        : request.getNameIDPolicy().getFormat(),
                context == null
                        ? List.of()
                        : context.getAuthnContextClassRefs().stream()
                                .map(reference -> text(reference).strip())
                                .toList(),
                context == null || context.getComparison() == null
                        ? AuthnRequirements.EXACT
                        : context.getComparison().toString(),
                requestedSubject(request.getSubject()));
    }

    public static LogoutData logoutRequest(Element element) {
        ElementScreening.apply(element);
        LogoutRequest request = OpenSaml.unmarshall(element, LogoutRequest.class);
        return new LogoutData(
                header(element, request.getIssueInstant(), request.getIssuer()),
                nameId(present(request.getNameID(), "NameID")),
                request.getSessionIndexes().stream()
                        .map(index -> text(index).strip())
                        .toList(),
                request.getNotOnOrAfter());
    }

    public static ArtifactQuery artifactQuery(Element element) {
        ElementScreening.apply(element);
        ArtifactResolve request = OpenSaml.unmarshall(element, ArtifactResolve.class);
        return new ArtifactQuery(
                header(element, request.getIssueInstant(), request.getIssuer()),
                text(present(request.getArtifact(), "Artifact")).strip());
    }

    /** Reads a Response, a LogoutResponse or an ArtifactResponse, without what it carries. */
    public static ResponseData response(Element element) {
        ElementScreening.apply(element);

        StatusResponseType response = OpenSaml.unmarshall(element, StatusResponseType.class);
        Status status = present(response.getStatus(), "Status");
        List<String> codes = new ArrayList<>();
        for (StatusCode code = present(status.getStatusCode(), "StatusCode");
                code != null;
                code = code.getStatusCode()) {
            codes.add(present(code.getValue(), "StatusCode value"));
        }
        return new ResponseData(
                header(element, response.getIssueInstant(), response.getIssuer()),
                response.getInResponseTo(),
                codes,
                status.getStatusMessage() == null ? null : text(status.getStatusMessage()));
    }

    public static AssertionData assertion(Element element) {
        Map<Element, SamlAttributeValue> values = new HashMap<>();
        AttributeValues reader = new AttributeValues();
        EncryptedElements.attributeValues(element).forEach(value -> values.put(value, reader.read(value)));
        ElementScreening.apply(element);

        Assertion assertion = OpenSaml.unmarshall(element, Assertion.class);
        Header header = header(element, assertion.getIssueInstant(), assertion.getIssuer());
        Subject subject = present(assertion.getSubject(), "Subject");
        return new AssertionData(
                header.id(),
                header.issueInstant(),
                present(header.issuer(), "Issuer in its assertion"),
                subject.getNameID() == null ? null : nameId(subject.getNameID()),
                bearers(subject),
                validity(assertion.getConditions()),
                assertion.getAuthnStatements().isEmpty() ? null : session(assertion.getAuthnStatements()),
                attributes(assertion, values));
    }

    private static Header header(Element element, @Nullable Instant issueInstant, @Nullable Issuer issuer) {
        if (!"2.0".equals(Dom.attribute(element, "Version"))) {
            throw new PqTrustException(
                    Reason.MESSAGE_MALFORMED,
                    "The " + element.getLocalName() + " has version " + quote(Dom.attribute(element, "Version"))
                            + "; only SAML 2.0 is read.");
        }
        // SAML profiles 4.1.4.1 and 4.1.4.2: an Issuer's format, if it has one, is "entity".
        if (issuer != null && issuer.getFormat() != null && !NameIDType.ENTITY.equals(issuer.getFormat())) {
            throw new PqTrustException(
                    Reason.ISSUER_MISMATCH,
                    "The Issuer has the format " + quote(issuer.getFormat())
                            + " and so names no entity; have the sender leave the format out.");
        }
        return new Header(
                present(Dom.attribute(element, "ID"), "ID"),
                present(issueInstant, "IssueInstant"),
                issuer == null ? null : issuer.getValue(),
                Dom.attribute(element, "Destination"));
    }

    private static AssertionData.NameId nameId(NameID name) {
        present(name.getValue(), "NameID value");
        return new AssertionData.NameId(
                text(name), name.getFormat(), name.getNameQualifier(), name.getSPNameQualifier());
    }

    private static List<AssertionData.Bearer> bearers(Subject subject) {
        List<AssertionData.Bearer> bearers = new ArrayList<>();
        for (SubjectConfirmation confirmation : subject.getSubjectConfirmations()) {
            SubjectConfirmationData data = confirmation.getSubjectConfirmationData();
            if (SubjectConfirmation.METHOD_BEARER.equals(confirmation.getMethod()) && data != null) {
                bearers.add(new AssertionData.Bearer(
                        data.getRecipient(), data.getInResponseTo(), data.getNotBefore(), data.getNotOnOrAfter()));
            }
        }
        return bearers;
    }

    private static AssertionData.Validity validity(@Nullable Conditions conditions) {
        if (conditions == null) {
            return new AssertionData.Validity(null, null, List.of());
        }
        List<List<String>> audiences = conditions.getAudienceRestrictions().stream()
                .map(restriction -> restriction.getAudiences().stream()
                        .map(audience -> text(audience).strip())
                        .toList())
                .toList();
        return new AssertionData.Validity(
                conditions.getNotBefore(),
                conditions.getNotOnOrAfter(),
                audiences,
                conditions.getProxyRestriction() != null);
    }

    /** Reads the first AuthnStatement, with the earliest session end of all statements (SAML profiles 4.1.4.3). */
    private static AssertionData.Session session(List<AuthnStatement> statements) {
        AuthnStatement first = statements.get(0);
        AuthnContextClassRef context =
                first.getAuthnContext() == null ? null : first.getAuthnContext().getAuthnContextClassRef();
        return new AssertionData.Session(
                present(first.getAuthnInstant(), "AuthnInstant"),
                first.getSessionIndex(),
                statements.stream()
                        .map(AuthnStatement::getSessionNotOnOrAfter)
                        .filter(Objects::nonNull)
                        .min(Comparator.naturalOrder())
                        .orElse(null),
                context == null ? null : text(context).strip(),
                first.getAuthnContext() == null
                        ? List.of()
                        : entityIds(first.getAuthnContext().getAuthenticatingAuthorities().stream()
                                .map(MessageReader::text)));
    }

    private static List<SamlAttribute> attributes(Assertion assertion, Map<Element, SamlAttributeValue> values) {
        List<SamlAttribute> attributes = new ArrayList<>();
        for (AttributeStatement statement : assertion.getAttributeStatements()) {
            for (Attribute source : statement.getAttributes()) {
                SamlAttribute attribute = SamlAttribute.of(present(source.getName(), "Attribute name"))
                        .withValues(source.getAttributeValues().stream()
                                .map(value -> values.get(value.getDOM()))
                                .filter(Objects::nonNull)
                                .toList());
                attribute =
                        source.getNameFormat() == null ? attribute : attribute.withNameFormat(source.getNameFormat());
                attributes.add(
                        source.getFriendlyName() == null
                                ? attribute
                                : attribute.withFriendlyName(source.getFriendlyName()));
            }
        }
        return List.copyOf(attributes);
    }

    /** Returns whom a request is about. Only a bearer confirmation is ever issued, so a request for another kind is refused. */
    private static AssertionData.@Nullable NameId requestedSubject(@Nullable Subject subject) {
        if (subject == null) {
            return null;
        }
        if (!subject.getSubjectConfirmations().isEmpty()
                && subject.getSubjectConfirmations().stream()
                        .noneMatch(
                                confirmation -> SubjectConfirmation.METHOD_BEARER.equals(confirmation.getMethod()))) {
            throw new PqTrustException(
                    Reason.MESSAGE_UNSUPPORTED,
                    "The request asks for a subject confirmation other than bearer; have the sender leave it out.");
        }
        return subject.getNameID() == null ? null : nameId(subject.getNameID());
    }

    /**
     * Returns an element's text from the DOM. OpenSAML trims text, which would make "admin " the same user as "admin".
     */
    private static String text(XMLObject object) {
        return requireNonNull(object.getDOM()).getTextContent();
    }

    private static <T> T present(@Nullable T value, String name) {
        if (value == null || "".equals(value)) {
            throw new PqTrustException(
                    Reason.MESSAGE_MALFORMED, "The message has no " + name + "; have the sender add it.");
        }
        return value;
    }
}
