package org.pqtrust.hub;

import java.nio.ByteBuffer;
import java.security.cert.X509Certificate;
import java.time.Duration;
import java.time.Instant;
import java.util.Base64;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.pqtrust.core.Algorithm;
import org.pqtrust.core.internal.shared.Certificates;
import org.pqtrust.testing.Edits;
import org.pqtrust.testing.TestKeys;

/** The signed feed of a made-up federation: 10,000 entities in some 83 MB, each with two certificates of its own. */
final class LargeFeed {
    private static final int ENTITIES = 10_000;
    private static final String ENTITY = """
            <md:EntityDescriptor entityID="https://{host}/shibboleth">
              <md:Extensions>
                <mdrpi:RegistrationInfo registrationAuthority="https://federation.example.org"/>
                <mdattr:EntityAttributes><saml:Attribute Name="http://macedir.org/entity-category">
                  <saml:AttributeValue>http://refeds.org/category/research-and-scholarship</saml:AttributeValue>
                </saml:Attribute></mdattr:EntityAttributes>
              </md:Extensions>
              <md:{role} protocolSupportEnumeration="urn:oasis:names:tc:SAML:2.0:protocol">
                <md:Extensions><shibmd:Scope>{host}</shibmd:Scope><mdui:UIInfo>{texts}</mdui:UIInfo></md:Extensions>
                {keys}
                <md:SingleLogoutService Binding="{binding}Redirect" Location="https://{host}/SLO/Redirect"/>
                <md:SingleLogoutService Binding="{binding}POST" Location="https://{host}/SLO/POST"/>
                <md:NameIDFormat>urn:oasis:names:tc:SAML:2.0:nameid-format:persistent</md:NameIDFormat>
                <md:{service} Binding="{binding}POST" Location="https://{host}/{edition}/POST" index="1"/>
                <md:{service} Binding="{binding}Artifact" Location="https://{host}/Artifact" index="2"/>
              </md:{role}>
              <md:Organization>
                <md:OrganizationName xml:lang="en">{host}</md:OrganizationName>
                <md:OrganizationDisplayName xml:lang="en">University at {host}</md:OrganizationDisplayName>
                <md:OrganizationURL xml:lang="en">https://{host}/</md:OrganizationURL>
              </md:Organization>
              <md:ContactPerson contactType="technical"><md:EmailAddress>mailto:identity@{host}</md:EmailAddress></md:ContactPerson>
              <md:ContactPerson contactType="support"><md:EmailAddress>mailto:help@{host}</md:EmailAddress></md:ContactPerson>
            </md:EntityDescriptor>
            """.replace("{binding}", "urn:oasis:names:tc:SAML:2.0:bindings:HTTP-");
    private static final String TEXTS = """
            <mdui:DisplayName xml:lang="{language}">University ({language}) at {host}</mdui:DisplayName>
            <mdui:Description xml:lang="{language}">Single sign-on for the staff, students and guests of {host}.</mdui:Description>
            <mdui:InformationURL xml:lang="{language}">https://{host}/{language}/about</mdui:InformationURL>
            <mdui:PrivacyStatementURL xml:lang="{language}">https://{host}/{language}/privacy</mdui:PrivacyStatementURL>
            <mdui:Logo xml:lang="{language}" height="16" width="16">https://{host}/{language}/logo.png</mdui:Logo>
            """.indent(18);

    private LargeFeed() {}

    /** Returns an edition, in which one entity in 20 differs from every other edition, with {@code member}'s metadata added. */
    static byte[] edition(int edition, Duration validity, byte[] member) {
        StringBuilder xml = new StringBuilder("""
                <md:EntitiesDescriptor xmlns:md="urn:oasis:names:tc:SAML:2.0:metadata" xmlns:ds="http://www.w3.org/2000/09/xmldsig#"
                    xmlns:saml="urn:oasis:names:tc:SAML:2.0:assertion" xmlns:mdui="urn:oasis:names:tc:SAML:metadata:ui"
                    xmlns:mdrpi="urn:oasis:names:tc:SAML:metadata:rpi" xmlns:mdattr="urn:oasis:names:tc:SAML:metadata:attribute"
                    xmlns:shibmd="urn:mace:shibboleth:metadata:1.0" ID="feed" validUntil="%s">
                <md:Extensions><mdrpi:PublicationInfo publisher="urn:federation" creationInstant="%s"/></md:Extensions>
                """.formatted(Instant.now().plus(validity), Instant.now()));
        String texts = Stream.of("en", "de", "fr", "nl", "sv")
                .map(language -> TEXTS.replace("{language}", language))
                .collect(Collectors.joining());
        X509Certificate model = TestKeys.key(Algorithm.RSA_3072)
                .publicCredential()
                .certificates()
                .get(0);
        for (int i = 0; i < ENTITIES; i++) {
            boolean idp = i % 5 < 2;
            xml.append(ENTITY.replace("{texts}", texts)
                    .replace("{keys}", key("signing", model, 2 * i) + key("encryption", model, 2 * i + 1))
                    .replace("{role}", idp ? "IDPSSODescriptor" : "SPSSODescriptor")
                    .replace("{service}", idp ? "SingleSignOnService" : "AssertionConsumerService")
                    .replace("{edition}", i % 20 == 0 ? "v" + edition : "v0")
                    .replace("{host}", "university" + i + ".example.org"));
        }
        xml.append(Edits.text(member).replaceFirst("<\\?xml[^>]*>", "")).append("</md:EntitiesDescriptor>");
        return FeedServer.signed(Edits.bytes(xml.toString()));
    }

    /** Returns a key whose certificate differs from the model's in the end of its signature, which nobody checks. */
    private static String key(String use, X509Certificate model, int number) {
        byte[] der = Certificates.encode(model).clone();
        ByteBuffer.wrap(der).putInt(der.length - Integer.BYTES, number);
        return "<md:KeyDescriptor use='" + use + "'><ds:KeyInfo><ds:X509Data><ds:X509Certificate>"
                + Base64.getEncoder().encodeToString(der)
                + "</ds:X509Certificate></ds:X509Data></ds:KeyInfo></md:KeyDescriptor>";
    }
}
