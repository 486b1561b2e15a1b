package org.pqtrust.hub;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.entry;
import static org.pqtrust.hub.TestHub.ALICE;
import static org.pqtrust.hub.TestHub.CLASSICAL;
import static org.pqtrust.hub.TestHub.HYBRID;
import static org.pqtrust.hub.TestHub.PURE;
import static org.pqtrust.testing.Refusals.assertRefused;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.pqtrust.core.Algorithm;
import org.pqtrust.core.PqTrustException;
import org.pqtrust.core.PrivateCredential;
import org.pqtrust.core.Protection;
import org.pqtrust.core.Reason;
import org.pqtrust.saml.Authentication;
import org.pqtrust.saml.BrowserMessage;
import org.pqtrust.saml.IdentityProvider;
import org.pqtrust.saml.LoginFailure;
import org.pqtrust.saml.LoginOptions;
import org.pqtrust.saml.LoginRequest;
import org.pqtrust.saml.SamlAttribute;
import org.pqtrust.saml.SamlAttributeValue;
import org.pqtrust.saml.SamlRole;
import org.pqtrust.saml.ServiceProvider;
import org.pqtrust.saml.VerifiedLogin;
import org.pqtrust.saml.VerifiedRequest;
import org.pqtrust.testing.Edits;
import org.pqtrust.testing.TestKeys;
import org.pqtrust.xmldsig.XmlSigner;

class ProxyTest {
    private static final String PROTECTION = "urn:pqtrust:attribute:protection";
    private static final String ENCRYPTION = "urn:pqtrust:attribute:encryption";
    private static final String FORMAT = "urn:oasis:names:tc:SAML:2.0:nameid-format:";
    private static final String MOVING = """
            identityProviders: {default: {allowClassical: until-upgraded}}
            serviceProviders:
              default: {allowClassical: until-upgraded}
            """;

    private final Visitor visitor = new Visitor();
    private TestHub hub;

    @BeforeEach
    void start(@TempDir Path folder) throws IOException {
        hub = new TestHub(folder, MOVING);
    }

    @AfterEach
    void stop() {
        hub.close();
    }

    @Test
    void structuredValuesStayStructured() throws IOException {
        hub.configure("serviceProviders: {default: {release: [room]}}");
        SamlAttributeValue room = SamlAttributeValue.xml("<room><floor>1</floor><door>23</door></room>");
        Authentication user = Authentication.of("alice")
                .withAttribute(SamlAttribute.of(
                        "room",
                        room,
                        SamlAttributeValue.nil(),
                        SamlAttributeValue.nameId("n", null, "urn:idp", "urn:hub")));
        assertThat(hub.login(hub.sp("sp", PURE), hub.idp("idp", PURE), user).typedAttributes())
                .filteredOn(attribute -> attribute.name().equals("room"))
                .flatExtracting(SamlAttribute::values)
                .containsExactly(room, SamlAttributeValue.nil(), SamlAttributeValue.text("n"));
    }

    @Test
    void bothFacesPublishTheHubsDescription() throws IOException {
        hub.configure("describe: {displayName: {en: Hub, nl: Knooppunt}, contacts: {email: hub@example.org}}");
        Map.of("idp", SamlRole.IDENTITY_PROVIDER, "sp", SamlRole.SERVICE_PROVIDER)
                .forEach((face, role) -> assertThat(hub.metadata(face)
                                .info(hub.url + "/" + face + "/metadata", role)
                                .displayName()
                                .byLanguage())
                        .containsEntry("nl", "Knooppunt"));
    }

    private static Algorithm[] keys(String kind) {
        return Map.of("classical", CLASSICAL, "post-quantum", PURE, "hybrid", HYBRID)
                .get(kind);
    }

    @ParameterizedTest
    @CsvSource({
        "classical, hybrid, classical",
        "post-quantum, hybrid, post-quantum",
        "hybrid, hybrid, hybrid",
        "hybrid, classical, classical",
        "hybrid, post-quantum, hybrid"
    })
    void theServiceIsToldTheWeakestLeg(String idpKind, String spKind, String weakest) throws IOException {
        VerifiedLogin login = hub.login(hub.sp("sp", keys(spKind)), hub.idp("idp", keys(idpKind)), ALICE);
        assertThat(login.attributes())
                .containsOnly(entry(PROTECTION, List.of(weakest)), entry(ENCRYPTION, List.of("post-quantum")));
        assertThat(login.signatureProtection()).isEqualTo(Protection.HYBRID);
        assertThat(login.encryptionProtection().isPresent()).isEqualTo(!spKind.equals("classical"));
    }

    @Test
    void aContextClassIsLoweredToItsWayAndThenNoLongerMeetsADemandForIt() throws IOException {
        ServiceProvider sp = hub.sp("sp", HYBRID);
        IdentityProvider idp = hub.idp("idp", PURE);
        Authentication user = ALICE.withContextClass("urn:pqtrust:ac:1:passkey:hybrid");
        assertThat(hub.login(sp, idp, user).contextClass()).contains("urn:pqtrust:ac:1:passkey:post-quantum");
        LoginRequest request = sp.startLogin(
                hub.metadata("idp").entityIds().iterator().next(),
                LoginOptions.defaults().requireContextClass("urn:pqtrust:ac:1:passkey:hybrid"));
        Map<String, String> answer = TestHub.answer(visitor, visitor.deliver(request.message()), idp, user)
                .fields();
        assertThat(assertRefused(Reason.STATUS_NOT_SUCCESS, () -> sp.finishLogin(answer, request.state())))
                .hasMessageContaining("NoAuthnContext");
    }

    @Test
    void theHubCountsAsOneProxy() throws IOException {
        ServiceProvider sp = hub.sp("sp", PURE);
        IdentityProvider idp = hub.idp("idp", PURE);
        assertThat(idp.verifyRequest(visitor.deliver(
                                        hub.start(sp, LoginOptions.defaults().proxyCount(1))
                                                .message())
                                .fields())
                        .proxyCount())
                .hasValue(0);
        LoginRequest request = hub.start(sp, LoginOptions.defaults().proxyCount(0));
        Map<String, String> answer = visitor.deliver(request.message()).fields();
        assertThat(assertRefused(Reason.STATUS_NOT_SUCCESS, () -> sp.finishLogin(answer, request.state())))
                .hasMessageContaining("ProxyCountExceeded");
    }

    @Test
    void anIdentityProviderCanLowerWhatIsToldButNeverRaiseIt() throws IOException {
        ServiceProvider sp = hub.sp("sp", HYBRID);
        IdentityProvider idp = hub.idp("idp", PURE);
        assertThat(hub.login(sp, idp, ALICE.withAttribute(PROTECTION, "hybrid").withAttribute(ENCRYPTION, "hybrid"))
                        .attributes())
                .containsOnly(entry(PROTECTION, List.of("post-quantum")), entry(ENCRYPTION, List.of("post-quantum")));
        assertThat(hub.login(
                                sp,
                                idp,
                                ALICE.withAttribute(PROTECTION, "unheard of").withAttribute(ENCRYPTION, "none"))
                        .attributes())
                .containsOnly(entry(PROTECTION, List.of("classical")), entry(ENCRYPTION, List.of("none")));
    }

    @Test
    void aLoginBelowTheServicesFloorIsRefusedToIt() throws IOException {
        hub.configure(MOVING + "  https://sp.example: {floor: post-quantum}\n");
        ServiceProvider sp = hub.sp("sp", HYBRID);
        IdentityProvider idp = hub.idp("idp", CLASSICAL);
        assertRefused(Reason.STATUS_NOT_SUCCESS, () -> hub.login(sp, idp, ALICE));
        hub.assertLogged(Reason.CLASSICAL_NOT_ALLOWED);
    }

    @Test
    void classicalPartnersNeedLeave() throws IOException {
        hub.configure("");
        IdentityProvider idp = hub.idp("idp", CLASSICAL);
        hub.assertRefusal(
                Reason.CLASSICAL_NOT_ALLOWED,
                visitor.deliver(hub.start(hub.sp("old", CLASSICAL), LoginOptions.defaults())
                        .message()));
        Visitor.Answer request = visitor.deliver(
                hub.start(hub.sp("sp", PURE), LoginOptions.defaults()).message());
        hub.assertRefusal(Reason.CLASSICAL_NOT_ALLOWED, TestHub.answer(visitor, request, idp, ALICE));
    }

    @Test
    void onlyListedAttributesAreReleasedAndNoneIsLogged() throws IOException {
        hub.configure(MOVING + "  https://sp.example: {release: [role, absent]}\n");
        VerifiedLogin login = hub.login(hub.sp("sp", PURE), hub.idp("idp", PURE), ALICE);
        assertThat(login.attributes())
                .containsOnlyKeys("role", PROTECTION, ENCRYPTION)
                .containsEntry("role", List.of("staff", "member"));
        assertThat(hub.log().toString())
                .contains("\"released\":[\"role\"]")
                .doesNotContain("alice", "staff", login.nameId());
    }

    @Test
    void identifiersLastAndDifferByServiceUserAndIdentityProvider() throws IOException {
        ServiceProvider sp = hub.sp("sp", PURE);
        ServiceProvider other = hub.sp("other", PURE);
        IdentityProvider idp = hub.idp("idp", PURE);
        VerifiedLogin login = hub.login(sp, idp, ALICE);
        assertThat(login.nameIdFormat()).contains(FORMAT + "persistent");
        // From `printf 'saml\0https://sp.example\0https://idp.example\0alice-at-home' | openssl dgst -sha256 -hmac
        // SECRET`.
        assertThat(login.nameId()).isEqualTo("9042b43be8f427766c965703872430c04da69bba03284ea949bd2cf2a1dbb17e");
        assertThat(List.of(
                        hub.login(other, idp, ALICE).nameId(),
                        hub.login(sp, idp, Authentication.of("bob")).nameId()))
                .doesNotContain(login.nameId());
        Files.delete(hub.folder.resolve("partners/idp.xml"));
        assertThat(hub.login(sp, hub.idp("second", PURE), ALICE).nameId()).isNotEqualTo(login.nameId());
    }

    @Test
    void aTransientNameStaysTransientUnlessAnAttributeIdentifiesTheUser() throws IOException {
        ServiceProvider sp = hub.sp("sp", PURE);
        IdentityProvider idp = hub.idp("idp", PURE);
        Authentication passing = ALICE.withNameIdFormat(FORMAT + "transient");
        assertThat(hub.login(sp, idp, passing).nameIdFormat()).contains(FORMAT + "transient");
        hub.configure("identityProviders: {default: {subjectAttribute: mail}}");
        assertThat(hub.login(sp, idp, passing).nameId())
                .isEqualTo(hub.login(sp, idp, Authentication.of("another").withAttribute("mail", "alice@example.org"))
                        .nameId());
        assertThat(hub.login(sp, idp, Authentication.identifiedBy("mail", "alice@example.org"))
                        .nameId())
                .isEqualTo(hub.login(sp, idp, passing).nameId());
        assertRefused(Reason.STATUS_NOT_SUCCESS, () -> hub.login(sp, idp, Authentication.of("no mail")));
        hub.assertLogged(Reason.DEMAND_NOT_MET);
        hub.configure(
                "identityProviders: {default: {subjectAttribute: mail}, 'https://idp.example': {subjectAttribute: false}}");
        assertThat(hub.login(sp, idp, passing).nameIdFormat()).contains(FORMAT + "transient");
    }

    @Test
    void theUserSearchesAndChoosesAmongAdmittedIdentityProviders() throws IOException {
        hub.configure("""
                identityProviders: {https://second.example: {name: "Universit\u00e4t <b>Zwei</b>"}}
                serviceProviders: {default: {identityProviders: [https://idp.example, https://second.example]}}
                """);
        ServiceProvider sp = hub.sp("sp", PURE);
        hub.add(
                "idp",
                Edits.bytes(
                        Edits.replace(
                                Edits.text(hub.idp("idp", PURE).metadata()),
                                "</md:EntityDescriptor>",
                                "<md:Organization><md:OrganizationDisplayName xml:lang='nl'>Eerste</md:OrganizationDisplayName>"
                                        + "<md:OrganizationDisplayName xml:lang='en'>First College</md:OrganizationDisplayName></md:Organization>$0")));
        hub.idp("other", PURE);
        IdentityProvider second = hub.idp("second", PURE);
        LoginRequest request = hub.start(sp, LoginOptions.defaults().relayState("a&b=\u00e9\0"));
        String page = visitor.deliver(request.message()).location();
        assertThat(visitor.get(page).body())
                .contains("First College", "&lt;b&gt;Zwei")
                .doesNotContain("other.example", "<b>");
        assertThat(visitor.get(page + "&q=zwei+UNIVERSITAT").body())
                .contains("Zwei")
                .doesNotContain("First");
        assertThat(visitor.get(page + "&q=%22%3E%3Cqq").body()).contains("No organisation", "&quot;&gt;&lt;qq");
        String login = page.replace("/choose", "/login");
        hub.assertRefusal(Reason.PARTNER_UNKNOWN, visitor.get(login + "&idp=https://other.example"));
        hub.assertRefusal(Reason.LOGIN_UNKNOWN, visitor.get(login + "x&idp=https://second.example"));
        Visitor.Answer first = visitor.get(login + "&idp=https://second.example");
        Visitor.Answer again = visitor.get(login + "&idp=https://second.example");
        Map<String, String> response =
                TestHub.answer(visitor, first, second, ALICE).fields();
        assertThat(response).containsEntry("RelayState", "a&b=\u00e9\0");
        assertThat(sp.finishLogin(response, request.state()).issuer()).isEqualTo(hub.url + "/idp/metadata");
        hub.assertRefusal(Reason.REPLAYED, TestHub.answer(visitor, again, second, ALICE));
        LoginRequest passive = hub.start(sp, LoginOptions.defaults().passive());
        assertRefused(
                Reason.NO_PASSIVE,
                () -> sp.finishLogin(visitor.deliver(passive.message()).fields(), passive.state()));
    }

    @Test
    void aResponseCountsOnceAndOnlyInTheBrowserThatAskedForIt() throws IOException {
        IdentityProvider idp = hub.idp("idp", PURE);
        BrowserMessage request =
                hub.start(hub.sp("sp", PURE), LoginOptions.defaults()).message();
        BrowserMessage response =
                idp.respond(idp.verifyRequest(visitor.deliver(request).fields()), ALICE);
        hub.assertRefusal(Reason.REPLAYED, visitor.deliver(request));
        hub.assertRefusal(Reason.LOGIN_UNKNOWN, new Visitor().deliver(response));
        assertThat(visitor.deliver(response).fields()).containsKey("SAMLResponse");
        Visitor.Answer replay = visitor.deliver(response);
        hub.assertRefusal(Reason.REPLAYED, replay);
        assertThat(replay.body())
                .contains(hub.log().get(hub.log().size() - 1).get("reference").getAsString())
                .doesNotContain("REPLAYED");
    }

    @Test
    void demandsGoUpAndFailuresComeBack() throws IOException {
        ServiceProvider sp = hub.sp("sp", PURE);
        IdentityProvider idp = hub.idp("idp", PURE);
        LoginRequest request = hub.start(
                sp,
                LoginOptions.defaults()
                        .forceAuthn()
                        .requireContextClass("urn:mfa")
                        .requireNameIdFormat(FORMAT + "transient"));
        VerifiedRequest asked =
                idp.verifyRequest(visitor.deliver(request.message()).fields());
        assertThat(asked.isForceAuthn()).isTrue();
        assertThat(asked.contextClasses()).containsExactly("urn:mfa");
        BrowserMessage response =
                idp.respond(asked, ALICE.withAuthnInstant(Instant.now()).withContextClass("urn:mfa"));
        assertThat(sp.finishLogin(visitor.deliver(response).fields(), request.state())
                        .contextClass())
                .contains("urn:mfa");

        LoginRequest passive = hub.start(sp, LoginOptions.defaults().passive());
        BrowserMessage refusal =
                idp.refuse(idp.verifyRequest(visitor.deliver(passive.message()).fields()), LoginFailure.NO_PASSIVE);
        assertRefused(
                Reason.NO_PASSIVE, () -> sp.finishLogin(visitor.deliver(refusal).fields(), passive.state()));

        LoginRequest mail = hub.start(
                sp,
                LoginOptions.defaults().requireNameIdFormat("urn:oasis:names:tc:SAML:1.1:nameid-format:emailAddress"));
        assertThat(assertRefused(
                        Reason.STATUS_NOT_SUCCESS,
                        () -> sp.finishLogin(visitor.deliver(mail.message()).fields(), mail.state())))
                .hasMessageContaining("InvalidNameIDPolicy");
    }

    @Test
    void unsolicitedLoginsNeedLeaveOnBothSides() throws IOException {
        ServiceProvider sp = hub.sp("sp", PURE);
        IdentityProvider idp = hub.idp("idp", PURE);
        Supplier<Visitor.Answer> push =
                () -> visitor.deliver(idp.startLogin(hub.url + "/sp/metadata", ALICE, "https://sp.example"));
        String link = hub.url + "/idp/unsolicited-single-sign-on?RelayState=page&sp=https://sp.example";
        hub.configure("identityProviders: {default: {allowUnsolicited: true}}");
        hub.assertRefusal(Reason.UNSOLICITED_NOT_ALLOWED, push.get());
        hub.assertRefusal(Reason.UNSOLICITED_NOT_ALLOWED, visitor.get(link));
        hub.configure("serviceProviders: {default: {allowUnsolicited: true}}");
        hub.assertRefusal(Reason.UNSOLICITED_NOT_ALLOWED, push.get());
        hub.assertRefusal(Reason.PARTNER_UNKNOWN, visitor.get(link + ".evil"));
        Map<String, String> linked =
                TestHub.answer(visitor, visitor.get(link), idp, ALICE).fields();
        assertThat(linked).containsEntry("RelayState", "page");
        hub.configure(
                "serviceProviders: {default: {allowUnsolicited: true}}\nidentityProviders: {default: {allowUnsolicited: true}}");
        assertThat(sp.finishUnsolicitedLogin(push.get().fields()).nameId())
                .isEqualTo(sp.finishUnsolicitedLogin(linked).nameId());
        hub.configure(
                "serviceProviders: {default: {allowUnsolicited: true, identityProviders: x}}\nidentityProviders: {default: {allowUnsolicited: true}}");
        hub.assertRefusal(Reason.PARTNER_UNKNOWN, push.get());
    }

    @Test
    void aPartnersFileCanNeitherReplaceAnothersEntityNorHoldUpTheRest() throws IOException {
        ServiceProvider sp = hub.sp("sp", PURE);
        IdentityProvider idp = hub.idp("idp", PURE);
        hub.add("broken", Edits.bytes("<"));
        hub.configure(
                "serviceProviders: {default: {release: \"urn:pqtrust:attribute:identity-provider\"}, https://typo.example: {floor: hybrid}}");
        assertThat(hub.login(sp, idp, ALICE.withAttribute("urn:pqtrust:attribute:identity-provider", "other"))
                        .attributes())
                .containsEntry("urn:pqtrust:attribute:identity-provider", List.of("https://idp.example"));
        hub.add("a", sp.metadata());
        hub.assertRefusal(
                Reason.PARTNER_UNKNOWN,
                visitor.deliver(hub.start(sp, LoginOptions.defaults()).message()));
        assertThat(hub.problems)
                .extracting(PqTrustException::reason)
                .contains(Reason.XML_MALFORMED, Reason.PARTNER_UNKNOWN, Reason.MESSAGE_MALFORMED);
    }

    /** Logs in with a response that was changed and then signed again by the identity provider's key. */
    private VerifiedLogin loginEdited(ServiceProvider sp, String pattern, String replacement) {
        PrivateCredential key = TestKeys.key(Algorithm.ML_DSA_44, "idp");
        IdentityProvider clear = IdentityProvider.builder()
                .entityId("https://idp.example")
                .loginUrl("https://idp.example/login")
                .signWith(key)
                .trust(hub.metadata("sp"), (id, partner) -> partner.encryptedParts())
                .build();
        LoginRequest request = hub.start(sp, LoginOptions.defaults());
        BrowserMessage response = clear.respond(
                clear.verifyRequest(visitor.deliver(request.message()).fields()), ALICE);
        String xml = Edits.replace(
                Edits.text(Base64.getDecoder().decode(response.fields().get("SAMLResponse"))),
                "<ds:Signature .*</ds:Signature>",
                "");
        Map<String, String> fields = new HashMap<>(response.fields());
        fields.put(
                "SAMLResponse",
                Base64.getEncoder()
                        .encodeToString(XmlSigner.builder()
                                .signWith(key)
                                .build()
                                .sign(Edits.bytes(Edits.replace(xml, pattern, replacement)))));
        return sp.finishLogin(visitor.post(response.url(), fields).fields(), request.state());
    }

    @Test
    void qualifiersRestrictionsAndAnIdentityProvidersWordsAreRespected() throws IOException {
        ServiceProvider sp = hub.sp("sp", PURE);
        String usual = hub.login(sp, hub.idp("idp", PURE), ALICE).nameId();
        assertThat(loginEdited(sp, "<saml2:NameID", "$0 NameQualifier='https://idp.example'")
                        .nameId())
                .isEqualTo(usual);
        assertThat(loginEdited(sp, "<saml2:NameID", "$0 NameQualifier='https://origin.example'")
                        .nameId())
                .isNotEqualTo(usual);
        assertRefused(
                Reason.STATUS_NOT_SUCCESS,
                () -> loginEdited(sp, "</saml2:Conditions>", "<saml2:ProxyRestriction Count='0'/>$0"));
        hub.assertLogged(Reason.MESSAGE_UNSUPPORTED);
        assertRefused(
                Reason.STATUS_NOT_SUCCESS,
                () -> loginEdited(
                        sp,
                        "Success\"></saml2p:StatusCode>",
                        "Responder\"/><saml2p:StatusMessage>alice is locked</saml2p:StatusMessage>"));
        hub.assertLogged(Reason.STATUS_NOT_SUCCESS);
        assertThat(hub.log().toString()).doesNotContain("alice");
    }
}
