package org.pqtrust.saml.internal.message;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.opensaml.core.xml.XMLObject;
import org.opensaml.core.xml.util.XMLObjectSupport;
import org.pqtrust.saml.SamlAttribute;
import org.pqtrust.saml.SamlAttributeValue;
import org.pqtrust.saml.internal.opensaml.MessageReader;
import org.pqtrust.testing.Edits;
import org.pqtrust.xmldsig.internal.shared.XmlParser;
import org.pqtrust.xmldsig.internal.shared.XmlWriter;
import org.w3c.dom.Element;

/** What we write directly must be, byte for byte, what OpenSAML writes after reading it. */
class MessageWriterTest {
    private static final Instant NOW = Instant.parse("2030-01-31T12:00:00Z");
    private static final Header HEADER =
            new Header("_id", NOW.plusNanos(123_456_789), "https://idp.example.org", "https://sp.example.org/?a=1&b=2");
    private static final AssertionData.NameId NAME =
            new AssertionData.NameId("zo\u00eb <&>", "urn:format", "urn:idp", "urn:sp");

    static Stream<Element> messages() {
        ResponseData response = new ResponseData(HEADER, "_request", List.of("urn:outer", "urn:inner"), null);
        return Stream.of(
                MessageWriter.request(new RequestData(
                        HEADER,
                        "https://sp.example.org/acs",
                        null,
                        "urn:binding",
                        new AuthnRequirements(
                                true, true, "urn:format", List.of("urn:a", "urn:b"), AuthnRequirements.EXACT, null))),
                MessageWriter.request(new RequestData(
                        HEADER,
                        null,
                        null,
                        null,
                        new AuthnRequirements(false, false, null, List.of(), AuthnRequirements.EXACT, null))),
                MessageWriter.logoutRequest(new LogoutData(HEADER, NAME, List.of("one", "two"), null)),
                MessageWriter.artifactQuery(new ArtifactQuery(HEADER, "AAQA")),
                MessageWriter.response(response),
                MessageWriter.logoutResponse(response),
                MessageWriter.artifactResponse(response),
                MessageWriter.assertion(new AssertionData(
                        "_assertion",
                        NOW,
                        "https://idp.example.org",
                        NAME,
                        List.of(new AssertionData.Bearer("https://sp.example.org/acs", "_request", null, NOW)),
                        new AssertionData.Validity(NOW, NOW.plusSeconds(60), List.of(List.of("urn:a", "urn:b"))),
                        new AssertionData.Session(
                                NOW, "index", NOW.plusSeconds(3600), "urn:class", List.of("urn:origin")),
                        List.of(
                                SamlAttribute.of("mail", SamlAttributeValue.text("a"), SamlAttributeValue.text("b")),
                                SamlAttribute.of("urn:oid:2.5.4.3", SamlAttributeValue.text("c"))
                                        .withFriendlyName("cn")))));
    }

    @ParameterizedTest
    @MethodSource("messages")
    void openSamlWritesTheSame(Element ours) throws Exception {
        // Reading sets OpenSAML up.
        MessageReader.artifactQuery(MessageWriter.artifactQuery(new ArtifactQuery(HEADER, "AAQA")));
        String written = Edits.text(XmlWriter.toBytes(ours));
        XMLObject object = XMLObjectSupport.getUnmarshaller(ours).unmarshall(ours);
        object.releaseDOM();
        object.releaseChildrenDOM(true);
        Element theirs = XMLObjectSupport.getMarshaller(object).marshall(object, XmlParser.newDocument());
        assertThat(written).isEqualTo(Edits.text(XmlWriter.toBytes(theirs)));
    }
}
