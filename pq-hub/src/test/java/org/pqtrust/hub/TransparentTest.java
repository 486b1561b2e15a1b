package org.pqtrust.hub;

import static org.assertj.core.api.Assertions.assertThat;
import static org.pqtrust.hub.TestHub.ALICE;
import static org.pqtrust.hub.TestHub.CLASSICAL;
import static org.pqtrust.hub.TestHub.HYBRID;
import static org.pqtrust.hub.TestHub.PURE;
import static org.pqtrust.testing.Refusals.assertRefused;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.pqtrust.core.Algorithm;
import org.pqtrust.core.Protection;
import org.pqtrust.core.Reason;
import org.pqtrust.saml.Authentication;
import org.pqtrust.saml.BrowserMessage;
import org.pqtrust.saml.IdentityProvider;
import org.pqtrust.saml.LoginOptions;
import org.pqtrust.saml.LoginRequest;
import org.pqtrust.saml.LogoutResult;
import org.pqtrust.saml.Metadata;
import org.pqtrust.saml.SamlAttribute;
import org.pqtrust.saml.SamlAttributeValue;
import org.pqtrust.saml.SamlSession;
import org.pqtrust.saml.ServiceProvider;
import org.pqtrust.saml.VerifiedLogin;
import org.pqtrust.saml.VerifiedRequest;
import org.pqtrust.testing.Edits;
import org.pqtrust.testing.TestKeys;
import org.pqtrust.xmldsig.XmlSigner;

/** The hub under the entity ID and the URLs of the identity provider behind it. */
class TransparentTest {
    private final Visitor visitor = new Visitor();

    @AutoClose
    private TestHub hub;

    @BeforeEach
    void start(@TempDir Path folder) throws IOException {
        hub = new TestHub(folder, "");
    }

    private void takeOver(String registration, String more) throws IOException {
        hub.entityId = "urn:corp";
        hub.configure("""
      transparent:
        entityId: urn:corp
        identityProvider: https://idp.example
        loginUrl: %s/saml
        logoutUrl: %1$s/saml
        metadataUrl: %1$s/saml/descriptor
        registration: %s
      identityProviders: {default: {allowClassical: until-upgraded}}
      %s
      """.formatted(hub.url, registration, more));
    }

    @Test
    void namesAndAttributesPassThroughAndTheProtectionStaysHonest() throws IOException {
        takeOver("shared", "");
        assertThat(visitor.get(hub.url + "/saml/descriptor").body()).contains("entityID=\"urn:corp\"");
        ServiceProvider sp = hub.sp("sp", HYBRID);
        IdentityProvider idp = hub.idp("idp", CLASSICAL);
        hub.idp("stranger", PURE);
        SamlAttribute mail = SamlAttribute.of("mail", SamlAttributeValue.text("a@example.org"))
                .withFriendlyName("Mail")
                .withNameFormat("urn:own");
        Authentication user = Authentication.of("alice")
                .withNameIdFormat("urn:format")
                .withNameQualifier("https://idp.example")
                .withSpNameQualifier(hub.url + "/sp/metadata")
                .withAttribute(mail)
                .withAttribute("urn:pqtrust:attribute:protection", "hybrid")
                .withAttribute("urn:pqtrust:attribute:identity-provider", "other");
        LoginRequest request = hub.start(
                sp,
                LoginOptions.defaults()
                        .requireNameIdFormat("urn:format")
                        .requireSubject("alice")
                        .proxyCount(0));
        VerifiedRequest asked =
                idp.verifyRequest(visitor.deliver(request.message()).fields());
        assertThat(List.of(asked.nameIdFormat().orElseThrow(), asked.subject().orElseThrow()))
                .containsExactly("urn:format", "alice");
        VerifiedLogin login =
                sp.finishLogin(visitor.deliver(idp.respond(asked, user)).fields(), request.state());
        assertThat(List.of(
                        login.issuer(),
                        login.nameId(),
                        login.nameQualifier().orElseThrow(),
                        login.spNameQualifier().orElseThrow()))
                .containsExactly("urn:corp", "alice", "urn:corp", "https://sp.example");
        assertThat(login.typedAttributes()).hasSize(3).contains(mail);
        assertThat(login.signatureProtection()).isEqualTo(Protection.HYBRID);
        assertThat(login.attributes()).containsEntry("urn:pqtrust:attribute:protection", List.of("classical"));
        assertThat(login.authenticatingAuthorities()).isEmpty();

        Visitor.Answer toIdp = visitor.deliver(sp.logout().start(login.session(), null));
        assertThat(sp.logout()
                        .finish(visitor.deliver(idp.logout()
                                        .answer(idp.logout().verify(toIdp.incoming()), LogoutResult.COMPLETE))
                                .incoming()))
                .isEqualTo(LogoutResult.COMPLETE);
    }

    @Test
    void theNameIdIsPassedOnAsItCameWhateverIdentifiesTheUser() throws IOException {
        hub.entityId = "urn:corp";
        hub.configure("""
                transparent: {entityId: "urn:corp", identityProvider: "https://idp.example", loginUrl: "%s/saml", registration: shared}
                identityProviders: {default: {subjectAttribute: mail}}
                """.formatted(hub.url));

        VerifiedLogin login =
                hub.login(hub.sp("sp", PURE), hub.idp("idp", PURE), ALICE.withSpNameQualifier("urn:affiliation"));

        assertThat(login.nameId()).isEqualTo(ALICE.nameId());
        assertThat(login.spNameQualifier()).contains("urn:affiliation");
    }

    @Test
    void noOtherIdentityProvidersNamesArePassedOn() throws IOException {
        takeOver("shared", "serviceProviders: {default: {allowUnsolicited: true}}");
        hub.sp("sp", PURE);
        hub.idp("stranger", PURE);
        Visitor.Answer page = visitor.get(
                hub.url + "/idp/unsolicited-single-sign-on?sp=https://sp.example&idp=https://stranger.example");
        hub.assertRefusal(Reason.PARTNER_UNKNOWN, page);
        assertThat(page.heading()).isEqualTo("This login is not allowed");
        assertRefused(
                Reason.INVALID_ARGUMENT,
                () -> takeOver(
                        "shared", "serviceProviders: {default: {identityProviders: 'https://stranger.example'}}"));
        for (String wrong : List.of(
                "loginUrl: 'https://elsewhere.example/saml', registration: shared",
                "loginUrl: '%s/saml'",
                "loginUrl: '%s/login', registration: shared")) {
            assertRefused(
                    Reason.INVALID_ARGUMENT,
                    () -> hub.configure("transparent: {entityId: x, " + wrong.formatted(hub.url) + "}"));
        }
    }

    @Test
    void withARegistrationForEachServiceTheIdentityProviderSeesTheService() throws IOException {
        takeOver("per-service", "");
        ServiceProvider sp = hub.sp("sp", PURE);
        ServiceProvider other = hub.sp("other", PURE);
        hub.assertRefusal(Reason.PARTNER_UNKNOWN, visitor.get(hub.url + "/sp/metadata?service=nobody"));
        IdentityProvider.Builder builder = IdentityProvider.builder()
                .entityId("https://idp.example")
                .loginUrl("https://idp.example/login")
                .logoutUrl("https://idp.example/logout")
                .signWith(TestKeys.key(Algorithm.ML_DSA_44, "idp"));
        Stream.of("sp", "other")
                .forEach(name -> builder.trust(Metadata.loader()
                        .parse(Edits.bytes(visitor.get(hub.url + "/sp/metadata?service=https://" + name + ".example")
                                .body()))));
        IdentityProvider idp = builder.build();
        hub.add("idp", idp.metadata());
        Authentication user = ALICE.withSessionIndex("home");
        VerifiedLogin login = hub.login(visitor, sp, idp, user);
        assertThat(login.nameId()).isEqualTo(ALICE.nameId());

        Visitor.Answer forOther =
                visitor.deliver(hub.start(other, LoginOptions.defaults()).message());
        BrowserMessage forSp =
                idp.startLogin("https://sp.example", user, forOther.fields().get("RelayState"));
        assertThat(idp.verifyRequest(forOther.fields()).issuer()).isEqualTo("https://other.example");
        hub.assertRefusal(Reason.IN_RESPONSE_TO_MISMATCH, visitor.deliver(forSp));

        Visitor.Answer toSp = visitor.deliver(idp.logout().start(SamlSession.of("https://sp.example", user), null));
        assertThat(idp.logout()
                        .finish(visitor.deliver(
                                        sp.logout().answer(sp.logout().verify(toSp.incoming()), LogoutResult.COMPLETE))
                                .incoming()))
                .isEqualTo(LogoutResult.COMPLETE);
    }

    @Test
    void theAuditLogNamesNeitherUserWhenAnotherLogsInThanWasAskedFor() throws IOException {
        takeOver("shared", "");
        ServiceProvider sp = hub.sp("sp", PURE);
        IdentityProvider idp = hub.idp("idp", PURE);
        LoginRequest request = hub.start(sp, LoginOptions.defaults().requireSubject("carol"));
        Map<String, String> asked =
                new HashMap<>(visitor.deliver(request.message()).fields());
        // The identity provider is shown the request without its subject, as if it ignored that.
        String xml = Edits.text(Base64.getDecoder().decode(asked.get("SAMLRequest")));
        byte[] bare = XmlSigner.builder()
                .signWith(TestKeys.key(Algorithm.RSA_2048, "hub"), TestKeys.key(Algorithm.ML_DSA_44, "hub"))
                .build()
                .sign(Edits.bytes(xml.replaceAll(
                        "(?s)<ds:Signature .*</ds:Signature>|<saml2p:Extensions.*</saml2p:Extensions>|<saml2:Subject.*</saml2:Subject>",
                        "")));
        asked.put("SAMLRequest", Base64.getEncoder().encodeToString(bare));
        Visitor.Answer toSp = visitor.deliver(idp.respond(idp.verifyRequest(asked), Authentication.of("mallory")));
        assertRefused(Reason.STATUS_NOT_SUCCESS, () -> sp.finishLogin(toSp.fields(), request.state()));
        hub.assertLogged(Reason.DEMAND_NOT_MET);
        assertThat(hub.log().toString()).doesNotContain("carol", "mallory");
    }
}
