package org.pqtrust.hub;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.entry;
import static org.pqtrust.hub.TestHub.ALICE;
import static org.pqtrust.hub.TestHub.CLIENT;
import static org.pqtrust.hub.TestHub.PURE;
import static org.pqtrust.testing.Refusals.assertRefused;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.pqtrust.core.Reason;
import org.pqtrust.saml.AttributeService;
import org.pqtrust.saml.Authentication;
import org.pqtrust.saml.EntityInfo;
import org.pqtrust.saml.IdentityProvider;
import org.pqtrust.saml.LocalizedText;
import org.pqtrust.saml.LoginOptions;
import org.pqtrust.saml.LoginRequest;
import org.pqtrust.saml.SamlAttribute;
import org.pqtrust.saml.SamlAttributeValue;
import org.pqtrust.saml.ServiceProvider;

/** Which attributes a service gets, under which names, and after whose consent. */
class ReleaseTest {
    private final Visitor visitor = new Visitor();

    @AutoClose
    private TestHub hub;

    @BeforeEach
    void start(@TempDir Path folder) throws IOException {
        hub = new TestHub(folder, "");
    }

    @Test
    void attributesAreReleasedByRequestAndCategoryAndRenamedOnBothSides() throws IOException {
        hub.configure("""
      identityProviders: {default: {rename: {emailaddress: mail}}}
      serviceProviders:
        default:
          releaseRequested: [mail, role]
          releaseByCategory: {"urn:research": [cn], "urn:other": [phone]}
          rename: {mail: email}
      """);
        List<SamlAttribute> asked = List.of(
                SamlAttribute.of("email"),
                SamlAttribute.of("role", SamlAttributeValue.text("staff")),
                SamlAttribute.of("phone"));
        ServiceProvider sp = hub.sp(
                "sp",
                EntityInfo.builder()
                        .entityAttribute(
                                SamlAttribute.of(EntityInfo.ENTITY_CATEGORY, SamlAttributeValue.text("urn:research")))
                        .attributeService(AttributeService.of(LocalizedText.of("en", "Wiki"), asked, List.of()))
                        .build(),
                PURE);
        IdentityProvider idp = hub.idp("idp", PURE);
        Authentication user = Authentication.of("a")
                .withAttribute("emailaddress", "a@example.org")
                .withAttribute("role", "staff", "admin")
                .withAttribute("cn", "A")
                .withAttribute("phone", "1");
        assertThat(hub.login(sp, idp, user).attributes())
                .hasSize(5)
                .contains(
                        entry("email", List.of("a@example.org")),
                        entry("role", List.of("staff")),
                        entry("cn", List.of("A")));
        assertThat(hub.login(hub.sp("silent", PURE), idp, user).attributes()).hasSize(2);
        hub.configure("serviceProviders: {default: {releaseRequested: true}}");
        assertThat(hub.login(sp, idp, user).attributes()).hasSize(4).containsKeys("phone", "role");
    }

    @Test
    void aNewNameDoesNotEscapeTheScopes() throws IOException {
        ServiceProvider sp = hub.sp("sp", PURE);
        IdentityProvider idp = hub.idp("idp", PURE);
        hub.list(Map.of("idp", EntityInfo.builder().scope("example.org").build()));
        Authentication user = Authentication.of("a").withAttribute("upn", "a@example.org", "rector@other.example");
        for (String rules : List.of(
                "identityProviders: {default: {rename: {upn: eduPersonPrincipalName}}}\nserviceProviders: {default: {release: eduPersonPrincipalName}}",
                "serviceProviders: {default: {release: upn, rename: {upn: eduPersonPrincipalName}}}")) {
            hub.configure(rules);
            assertThat(hub.login(sp, idp, user).attributes())
                    .containsEntry("eduPersonPrincipalName", List.of("a@example.org"));
        }
        hub.configure(
                "serviceProviders: {default: {release: [eduPersonPrincipalName, upn], rename: {eduPersonPrincipalName: upn}}}");
        assertThat(hub.login(sp, idp, user).attributes()).containsEntry("upn", List.of("a@example.org"));
        assertRefused(
                Reason.INVALID_ARGUMENT,
                () -> hub.configure(
                        "identityProviders: {default: {rename: {x: 'urn:pqtrust:attribute:identity-provider'}}}"));
    }

    @Test
    void consentCountsOnceInItsOwnBrowserAndIsRememberedForTheSameValues() throws IOException {
        hub.configure("serviceProviders: {default: {release: [mail, role], consent: true}}");
        ServiceProvider sp = hub.sp("sp", PURE);
        IdentityProvider idp = hub.idp("idp", PURE);
        LoginRequest request = hub.start(sp, LoginOptions.defaults());
        String url = TestHub.answer(
                        visitor, visitor.deliver(request.message()), idp, ALICE.withAttribute("role", "<b>"))
                .location();
        Visitor.Answer page = visitor.get(url);
        assertThat(page.html().select("dl").text()).endsWith("E-mail address alice@example.org role staff member <b>");
        Map<String, String> accept = Map.of("id", page.fields().get("id"), "answer", "accept", "remember", "true");
        hub.assertRefusal(Reason.LOGIN_UNKNOWN, new Visitor().get(url));
        hub.assertRefusal(Reason.LOGIN_UNKNOWN, new Visitor().post(url, accept));
        assertThat(sp.finishLogin(visitor.post(url, accept).fields(), request.state())
                        .attributes())
                .containsKey("mail");
        hub.assertRefusal(Reason.REPLAYED, visitor.post(url, accept));
        assertThat(hub.login(visitor, sp, idp, ALICE.withAttribute("role", "<b>"))
                        .attributes())
                .containsKey("mail");

        LoginRequest changed = hub.start(sp, LoginOptions.defaults());
        Visitor.Answer again = TestHub.answer(visitor, visitor.deliver(changed.message()), idp, ALICE);
        Visitor.Answer declined = visitor.post(url, Map.of("id", again.fields().get("id"), "answer", "decline"));
        assertThat(assertRefused(Reason.STATUS_NOT_SUCCESS, () -> sp.finishLogin(declined.fields(), changed.state())))
                .hasMessageContaining("RequestDenied");
        assertThat(hub.log().toString()).contains("\"consent\":\"declined\"").doesNotContain("alice");
    }

    @Test
    void aClientsConsentFollowsPromptAndTheRulesAsTheyAreNow() throws IOException {
        String rules = "clients: {app: {" + CLIENT + ", consent: true, claims: {email: mail}%s}}";
        hub.configure(rules.formatted(""));
        IdentityProvider idp = hub.idp("idp", PURE);
        Function<String, Map<String, String>> login =
                prompt -> TestHub.answer(visitor, hub.authorize(visitor, "app", prompt), idp, ALICE)
                        .fields();
        Function<String, Map<String, String>> accept =
                id -> visitor.post(hub.url + "/consent", Map.of("id", id, "answer", "accept", "remember", "true"))
                        .fields();
        assertThat(login.apply("&prompt=none")).containsEntry("error", "consent_required");
        assertThat(accept.apply(login.apply("").get("id"))).containsKey("code");
        assertThat(login.apply("&prompt=none")).containsKey("code");
        String waiting = login.apply("&prompt=consent").get("id");
        hub.configure(rules.formatted(", identityProviders: other"));
        assertThat(accept.apply(waiting)).containsEntry("error", "access_denied");
        hub.assertLogged(Reason.PARTNER_UNKNOWN);
    }
}
