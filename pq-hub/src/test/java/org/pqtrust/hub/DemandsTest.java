package org.pqtrust.hub;

import static org.assertj.core.api.Assertions.assertThat;
import static org.pqtrust.hub.TestHub.ALICE;
import static org.pqtrust.hub.TestHub.CLASSICAL;
import static org.pqtrust.hub.TestHub.CLIENT;
import static org.pqtrust.hub.TestHub.HYBRID;
import static org.pqtrust.hub.TestHub.PURE;
import static org.pqtrust.testing.Refusals.assertRefused;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.pqtrust.core.Protection;
import org.pqtrust.core.Reason;
import org.pqtrust.saml.EntityInfo;
import org.pqtrust.saml.IdentityProvider;
import org.pqtrust.saml.LoginFailure;
import org.pqtrust.saml.LoginOptions;
import org.pqtrust.saml.LoginRequest;
import org.pqtrust.saml.ServiceProvider;
import org.pqtrust.saml.VerifiedRequest;
import org.pqtrust.testing.Edits;

/** What a service asks of a login reaches the identity provider, in a form that it takes. */
class DemandsTest {
    private final Visitor visitor = new Visitor();

    @AutoClose
    private TestHub hub;

    @BeforeEach
    void start(@TempDir Path folder) throws IOException {
        hub = new TestHub(folder, "");
    }

    @Test
    void scopingNarrowsTheChoiceAndTheAnswerNamesTheAuthorities() throws IOException {
        hub.configure("identityProviders: {default: {nameService: true}}");
        ServiceProvider sp = hub.sp("sp", PURE);
        IdentityProvider idp = hub.idp("idp", PURE);
        hub.list(Map.of("second", EntityInfo.empty(), "third", EntityInfo.empty()));
        Function<List<String>, LoginRequest> start =
                list -> hub.start(sp, LoginOptions.defaults().identityProviders(list));
        LoginRequest request = start.apply(List.of("urn:unknown", "https://idp.example"));
        VerifiedRequest asked =
                idp.verifyRequest(visitor.deliver(request.message()).fields());
        assertThat(asked.requesters()).containsExactly("https://sp.example");
        Visitor.Answer answer =
                visitor.deliver(idp.respond(asked, ALICE.withAuthenticatingAuthorities(List.of("urn:origin"))));
        assertThat(sp.finishLogin(answer.fields(), request.state()).authenticatingAuthorities())
                .containsExactly("urn:origin", "https://idp.example");

        String page = visitor.deliver(start.apply(List.of("https://second.example", "https://third.example"))
                        .message())
                .location();
        assertThat(visitor.get(page).html().select("li").eachText())
                .containsExactly("https://second.example", "https://third.example");
        hub.assertRefusal(
                Reason.PARTNER_UNKNOWN, visitor.get(page.replace("/choose", "/login") + "&idp=https://idp.example"));
        assertThat(visitor.get(visitor.deliver(
                                        start.apply(List.of(hub.entityId)).message())
                                .location())
                        .html()
                        .select("li"))
                .hasSize(3);
        LoginRequest none = start.apply(List.of("urn:unknown"));
        assertThat(assertRefused(
                        Reason.STATUS_NOT_SUCCESS,
                        () -> sp.finishLogin(visitor.deliver(none.message()).fields(), none.state())))
                .hasMessageContaining("NoSupportedIDP");

        hub.configure("serviceProviders: {default: {nameAuthority: false, identityProviders: 'https://idp.example'}}");
        assertThat(hub.login(sp, idp, ALICE).authenticatingAuthorities()).isEmpty();
    }

    @Test
    void acrValuesAreDemandedAndALoginHintFindsItsIdentityProvider() throws IOException {
        hub.configure(
                "clients: {app: {" + CLIENT + "}}\nidentityProviders: {default: {loginHintParameter: login_hint}}");
        IdentityProvider idp = hub.idp("idp", PURE);
        hub.list(Map.of("idp", EntityInfo.builder().scope("example.org").build(), "other", EntityInfo.empty()));
        String hint = "&login_hint=a%22@staff.Example.org";
        Visitor.Answer toIdp =
                hub.authorize(visitor, "app", hint + "&acr_values=gold+urn:mfa+urn:pqtrust:ac:1:passkey:hybrid");
        assertThat(toIdp.fields()).containsEntry("login_hint", "a\"@staff.Example.org");
        VerifiedRequest asked = idp.verifyRequest(toIdp.fields());
        assertThat(asked.contextClasses()).containsExactly("urn:mfa", "urn:pqtrust:ac:1:passkey:hybrid");
        assertThat(visitor.deliver(idp.refuse(asked, LoginFailure.NO_AUTHN_CONTEXT))
                        .fields())
                .containsKey("error");
        assertThat(TestHub.answer(
                                visitor,
                                hub.authorize(visitor, "app", hint + "&acr_values=urn:mfa"),
                                idp,
                                ALICE.withContextClass("urn:mfa"))
                        .fields())
                .containsKey("code");
        String hybrid = "urn:pqtrust:ac:1:passkey:hybrid";
        assertThat(TestHub.answer(
                                visitor,
                                hub.authorize(visitor, "app", hint + "&acr_values=" + hybrid),
                                idp,
                                ALICE.withContextClass(hybrid))
                        .fields())
                .containsEntry("error", "unmet_authentication_requirements");
        hub.assertLogged(Reason.DEMAND_NOT_MET);
        assertThat(hub.authorize(visitor, "app", "&login_hint=a@notexample.org").location())
                .contains("/choose");
    }

    @Test
    void onlyAConfidentialClientIsExcusedFromPkceAndNeverByRemovingItsChallenge() throws IOException {
        assertRefused(
                Reason.INVALID_ARGUMENT,
                () -> hub.configure("clients: {app: {redirectUris: 'https://app.example/back', requirePkce: false}}"));
        hub.configure("clients: {app: {" + CLIENT + "}}");
        IdentityProvider idp = hub.idp("idp", PURE);
        UnaryOperator<String> code = more -> TestHub.answer(visitor, hub.authorize(visitor, "app", more), idp, ALICE)
                .fields()
                .get("code");
        assertThat(hub.redeem("app", code.apply("")).text("id_token")).isNotEmpty();
        hub.assertRefusal(
                Reason.IN_RESPONSE_TO_MISMATCH, hub.redeem("app", code.apply(""), "code_verifier", "v".repeat(43)));
        hub.assertRefusal(
                Reason.IN_RESPONSE_TO_MISMATCH,
                hub.redeem("app", code.apply("&code_challenge_method=S256&code_challenge=" + "c".repeat(43))));
        assertThat(hub.authorize(visitor, "app", "&code_challenge=" + "c".repeat(43))
                        .fields())
                .containsEntry("error", "invalid_request");
    }

    @ParameterizedTest
    @ValueSource(strings = {"classical", "post-quantum", "hybrid"})
    void anIdentityProviderWithOnlyRedirectGetsAPostQuantumSignature(String kind) throws IOException {
        hub.configure("identityProviders: {default: {allowClassical: until-upgraded}}");
        ServiceProvider sp = hub.sp("sp", PURE);
        IdentityProvider idp = hub.idp(
                "idp",
                Map.of("classical", CLASSICAL, "post-quantum", PURE, "hybrid", HYBRID)
                        .get(kind));
        hub.add(
                "idp",
                Edits.bytes(Edits.replace(
                        Edits.text(idp.metadata()),
                        "<md:SingleSignOnService [^>]*HTTP-POST[^>]*></md:SingleSignOnService>",
                        "")));
        LoginRequest request = hub.start(sp, LoginOptions.defaults());
        Visitor.Answer toIdp = visitor.deliver(request.message());

        assertThat(toIdp.location()).startsWith("https://idp.example/login?").hasSizeLessThan(8000);
        VerifiedRequest asked = idp.verifyRequest(toIdp.incoming());
        assertThat(asked.signatureProtection()).contains(Protection.POST_QUANTUM);
        assertThat(sp.finishLogin(visitor.deliver(idp.respond(asked, ALICE)).fields(), request.state())
                        .nameId())
                .isNotEmpty();
        for (String rule : List.of("longestUrl: 2048", "requireSignature: hybrid")) {
            hub.configure("identityProviders: {default: {allowClassical: until-upgraded, " + rule + "}}");
            hub.assertRefusal(
                    Reason.BINDING_UNUSABLE,
                    visitor.deliver(hub.start(sp, LoginOptions.defaults()).message()));
        }
    }

    @Test
    void aPartnersRulesShapeItsMessages() throws IOException {
        hub.configure(
                "serviceProviders: {default: {sign: both, encryptedParts: [name-id], sendCertificates: true, ignoreContext: true}}");
        ServiceProvider sp = hub.sp("sp", PURE);
        IdentityProvider idp = hub.idp("idp", PURE);
        Visitor.Answer answer = TestHub.answer(
                visitor,
                visitor.deliver(hub.start(sp, LoginOptions.defaults().requireContextClass("urn:password"))
                        .message()),
                idp,
                ALICE);
        assertThat(Edits.text(Base64.getDecoder().decode(answer.fields().get("SAMLResponse"))))
                .containsPattern("<saml2:Assertion .*<ds:Signature .*X509Certificate.*EncryptedID")
                .contains("classes:unspecified");
        hub.configure("identityProviders: {default: {requireSignature: hybrid}}");
        hub.assertRefusal(
                Reason.PROTECTION_TOO_LOW,
                TestHub.answer(
                        visitor,
                        visitor.deliver(hub.start(sp, LoginOptions.defaults()).message()),
                        idp,
                        ALICE));
    }
}
