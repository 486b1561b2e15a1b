package org.pqtrust.hub;

import static org.assertj.core.api.Assertions.assertThat;
import static org.pqtrust.hub.TestHub.ALICE;
import static org.pqtrust.hub.TestHub.CLIENT;
import static org.pqtrust.hub.TestHub.PURE;

import com.nimbusds.jose.JWSAlgorithm;
import com.nimbusds.jose.jwk.JWKSet;
import com.nimbusds.jwt.SignedJWT;
import com.nimbusds.oauth2.sdk.id.ClientID;
import com.nimbusds.oauth2.sdk.id.Issuer;
import com.nimbusds.openid.connect.sdk.claims.LogoutTokenClaimsSet;
import com.nimbusds.openid.connect.sdk.validators.LogoutTokenValidator;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Function;
import java.util.function.Supplier;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.pqtrust.core.Reason;
import org.pqtrust.saml.Authentication;
import org.pqtrust.saml.BrowserMessage;
import org.pqtrust.saml.IdentityProvider;
import org.pqtrust.saml.LoginOptions;
import org.pqtrust.saml.LogoutResult;
import org.pqtrust.saml.SamlSession;
import org.pqtrust.saml.ServiceProvider;
import org.pqtrust.saml.SingleLogout;
import org.pqtrust.saml.VerifiedLogout;
import org.pqtrust.testing.Edits;

/** A logout that starts at a service, a client, an identity provider or the hub reaches all the others. */
class LogoutTest {
    private static final Authentication USER = ALICE.withSessionIndex("home");

    private final Visitor visitor = new Visitor();

    @AutoClose
    private TestHub hub;

    private ServiceProvider first;
    private ServiceProvider second;
    private IdentityProvider idp;
    private SamlSession atFirst;
    private SamlSession atSecond;

    /** Logs the visitor in at two services. */
    @BeforeEach
    void logIn(@TempDir Path folder) throws IOException {
        hub = new TestHub(folder, "singleLogout: true");
        first = hub.sp("first", PURE);
        second = hub.sp("second", PURE);
        idp = hub.idp("idp", PURE);
        atFirst = hub.login(visitor, first, idp, USER).session();
        atSecond = hub.login(visitor, second, idp, USER).session();
    }

    /** Takes the hub's request to a partner, checks that it names the session, and brings the answer back. */
    private static Visitor.Answer answer(
            Visitor browser, Visitor.Answer request, SingleLogout partner, SamlSession session, LogoutResult result) {
        VerifiedLogout logout = partner.verify(request.incoming());
        assertThat(logout.covers(session)).isTrue();
        return browser.deliver(partner.answer(logout, result));
    }

    private SamlSession atIdp() {
        return SamlSession.of(hub.url + "/sp/metadata", USER);
    }

    @ParameterizedTest
    @CsvSource({"COMPLETE, COMPLETE, COMPLETE", "FAILED, COMPLETE, PARTIAL", "COMPLETE, PARTIAL, PARTIAL"})
    void aServicesLogoutIsCompleteOnlyIfAllConfirm(LogoutResult ofSecond, LogoutResult ofIdp, LogoutResult expected) {
        BrowserMessage request = first.logout().start(atFirst, "bye");
        assertThat(Edits.text(Base64.getDecoder().decode(request.fields().get("SAMLRequest"))))
                .contains("EncryptedID");
        Visitor.Answer toSecond = visitor.deliver(request);
        Visitor.Answer toIdp = answer(visitor, toSecond, second.logout(), atSecond, ofSecond);
        Visitor.Answer back = answer(visitor, toIdp, idp.logout(), atIdp(), ofIdp);
        assertThat(back.fields()).containsEntry("RelayState", "bye");
        assertThat(first.logout().finish(back.incoming())).isEqualTo(expected);
    }

    @Test
    void anIdentityProvidersLogoutSparesOtherUsers() {
        Visitor bob = new Visitor();
        hub.login(bob, first, idp, Authentication.of("bob"));

        Visitor.Answer toSecond = visitor.deliver(idp.logout().start(atIdp(), null));
        Visitor.Answer toFirst = answer(visitor, toSecond, second.logout(), atSecond, LogoutResult.COMPLETE);
        assertThat(idp.logout()
                        .finish(answer(visitor, toFirst, first.logout(), atFirst, LogoutResult.COMPLETE)
                                .incoming()))
                .isEqualTo(LogoutResult.COMPLETE);
        assertThat(visitor.get(hub.url + "/logout").heading()).isEqualTo("You are logged out");
        assertThat(bob.get(hub.url + "/logout").heading()).isEqualTo("Log out?");
    }

    @Test
    void aPartnerWithoutTheUsersCookieGetsNoOtherPartnersRequest() {
        Visitor.Answer back = new Visitor().deliver(first.logout().start(atFirst, null));
        assertThat(first.logout().finish(back.incoming())).isEqualTo(LogoutResult.PARTIAL);

        Visitor.Answer toSecond = visitor.post(
                hub.url + "/logout", visitor.get(hub.url + "/logout").fields());
        BrowserMessage done =
                second.logout().answer(second.logout().verify(toSecond.incoming()), LogoutResult.COMPLETE);
        hub.assertRefusal(Reason.LOGIN_UNKNOWN, new Visitor().deliver(done));
        assertThat(visitor.deliver(done).target()).isEqualTo("https://idp.example/logout");
        hub.assertRefusal(Reason.REPLAYED, visitor.deliver(done));
    }

    @Test
    void oneRequestCoversAllOfABrowsersLoginsAtAService() {
        SamlSession later = hub.login(visitor, second, idp, USER).session();
        VerifiedLogout request = second.logout()
                .verify(visitor.deliver(first.logout().start(atFirst, null)).incoming());

        assertThat(List.of(atSecond, later)).allMatch(request::covers);
        assertThat(atSecond.sessionIndex()).isNotEqualTo(atFirst.sessionIndex());
    }

    @Test
    void aLoginJustAfterALogoutHasANewSessionIndex() {
        Visitor.Answer toSecond = visitor.deliver(first.logout().start(atFirst, null));
        answer(visitor, toSecond, second.logout(), atSecond, LogoutResult.COMPLETE);

        assertThat(hub.login(visitor, second, idp, ALICE.withSessionIndex("new"))
                        .session()
                        .sessionIndex())
                .isNotEqualTo(atSecond.sessionIndex());
    }

    @Test
    void anIdentityProviderThatLogsTheHubOutAndThenFailsLeavesTheLogoutPartial() {
        Visitor.Answer toIdp = answer(
                visitor,
                visitor.deliver(first.logout().start(atFirst, null)),
                second.logout(),
                atSecond,
                LogoutResult.COMPLETE);
        assertThat(idp.logout()
                        .finish(visitor.deliver(idp.logout().start(atIdp(), null))
                                .incoming()))
                .isEqualTo(LogoutResult.COMPLETE);

        assertThat(first.logout()
                        .finish(answer(visitor, toIdp, idp.logout(), atIdp(), LogoutResult.PARTIAL)
                                .incoming()))
                .isEqualTo(LogoutResult.PARTIAL);
    }

    @Test
    void aConsentPageThatIsStillOpenDoesNotOutliveTheLogout() throws IOException {
        hub.configure("singleLogout: true\nserviceProviders: {default: {consent: true}}");
        String page = TestHub.answer(
                        visitor,
                        visitor.deliver(
                                hub.start(first, LoginOptions.defaults()).message()),
                        idp,
                        USER)
                .location();
        assertThat(visitor.get(page).html().select("dl").text()).contains("https://idp.example");

        visitor.deliver(first.logout().start(atFirst, null));
        hub.assertRefusal(Reason.LOGGED_OUT, visitor.get(page));
    }

    @Test
    void onlyAnIdTokenShowsThatAClientHasLoggedOut() throws IOException {
        hub.configure("singleLogout: true\nclients: {app: {" + CLIENT + "}}");
        Visitor browser = new Visitor();
        Supplier<Visitor.Answer> logIn = () -> hub.redeem(
                "app",
                TestHub.answer(browser, hub.authorize(browser, "app", ""), idp, USER)
                        .fields()
                        .get("code"));
        Visitor.Answer tokens = logIn.get();

        new Visitor().get(hub.url + "/oidc/logout?id_token_hint=" + tokens.text("id_token"));
        hub.assertRefusal(
                Reason.LOGIN_UNKNOWN,
                browser.get(hub.url + "/oidc/userinfo", "Authorization", "Bearer " + tokens.text("access_token")));

        Visitor.Answer toIdp = browser.post(
                hub.url + "/logout",
                browser.get(hub.url + "/oidc/logout?client_id=app").fields());
        assertThat(answer(browser, toIdp, idp.logout(), atIdp(), LogoutResult.COMPLETE)
                        .heading())
                .isEqualTo("You may still be logged in");
    }

    @Test
    void aRequestEndsNothingUnlessItIsSignedAndNamesItsSendersOwnSession() {
        BrowserMessage request = second.logout().start(atFirst, null);
        assertThat(second.logout().finish(visitor.deliver(request).incoming())).isEqualTo(LogoutResult.PARTIAL);
        hub.assertRefusal(Reason.REPLAYED, visitor.deliver(request));
        String xml = Edits.text(Base64.getDecoder()
                .decode(first.logout().start(atFirst, null).fields().get("SAMLRequest")));
        Visitor.Answer unsigned = visitor.post(
                request.url(),
                Map.of(
                        "SAMLRequest",
                        Base64.getEncoder()
                                .encodeToString(
                                        Edits.bytes(Edits.replace(xml, "<ds:Signature .*</ds:Signature>", "")))));
        hub.assertRefusal(Reason.SIGNATURE_MISSING, unsigned);
        assertThat(unsigned.heading()).isEqualTo("The logout did not finish");
        Visitor.Answer page = visitor.get(hub.url + "/logout");
        assertThat(page.html().select("li")).hasSize(2);
        hub.assertRefusal(Reason.LOGIN_UNKNOWN, new Visitor().post(hub.url + "/logout", page.fields()));
    }

    @Test
    void aServiceThatKeepsTheBrowserDoesNotKeepTheOthersLoggedIn() {
        Map<String, String> confirmation = visitor.get(hub.url + "/logout").fields();
        assertThat(visitor.post(hub.url + "/logout", confirmation).target()).isEqualTo("https://second.example/logout");
        Visitor.Answer toIdp = answer(
                visitor,
                visitor.post(hub.url + "/logout", confirmation),
                first.logout(),
                atFirst,
                LogoutResult.COMPLETE);
        Visitor.Answer end = answer(visitor, toIdp, idp.logout(), atIdp(), LogoutResult.COMPLETE);
        assertThat(end.heading()).isEqualTo("You may still be logged in");
        assertThat(end.html().select("li").eachText()).containsExactly("https://second.example");
    }

    @Test
    void anotherPartnersAnswerDoesNotConfirmALogout() {
        Visitor.Answer toSecond = visitor.deliver(first.logout().start(atFirst, null));
        Visitor other = new Visitor();
        hub.login(other, first, idp, Authentication.of("bob"));
        VerifiedLogout atOther = first.logout()
                .verify(other.post(
                                hub.url + "/logout",
                                other.get(hub.url + "/logout").fields())
                        .incoming());
        BrowserMessage foreign = first.logout().answer(atOther, LogoutResult.COMPLETE);
        Visitor.Answer toIdp = visitor.post(
                foreign.url(),
                Map.of(
                        "SAMLResponse",
                        foreign.fields().get("SAMLResponse"),
                        "RelayState",
                        toSecond.fields().get("RelayState")));
        hub.assertLogged(Reason.ISSUER_MISMATCH);
        assertThat(first.logout()
                        .finish(answer(visitor, toIdp, idp.logout(), atIdp(), LogoutResult.COMPLETE)
                                .incoming()))
                .isEqualTo(LogoutResult.PARTIAL);
    }

    @Test
    void aClientsLogoutRevokesGrantsAndPostsLogoutTokens() throws Exception {
        List<String> posted = new CopyOnWriteArrayList<>();
        HttpServer client = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        client.createContext("/", call -> {
            try (call) {
                posted.add(Edits.text(call.getRequestBody().readAllBytes()));
                call.sendResponseHeaders(200, -1);
            }
        });
        client.start();
        try {
            hub.configure(
                    "singleLogout: true\nclients: {app: {%s, postLogoutRedirectUris: 'https://app.example/bye'}, other: {%1$s, algorithm: ES256, backChannelLogoutUri: 'http://127.0.0.1:%d/'}}"
                            .formatted(CLIENT, client.getAddress().getPort()));
            Function<String, Visitor.Answer> tokens = id -> hub.redeem(
                    id,
                    TestHub.answer(visitor, hub.authorize(visitor, id, ""), idp, USER)
                            .fields()
                            .get("code"));
            String idToken = tokens.apply("app").text("id_token");
            Visitor.Answer ofOther = tokens.apply("other");
            String logout =
                    visitor.get(hub.url + "/.well-known/openid-configuration").text("end_session_endpoint")
                            + "?state=a+b&post_logout_redirect_uri=https://app.example/bye";
            hub.assertRefusal(Reason.RECIPIENT_MISMATCH, visitor.get(logout + "x&client_id=app"));
            hub.assertRefusal(
                    Reason.SIGNATURE_INVALID, visitor.get(logout + "&id_token_hint=" + ofOther.text("access_token")));
            hub.assertRefusal(
                    Reason.SIGNATURE_INVALID,
                    visitor.get(logout + "&client_id=app&id_token_hint=" + ofOther.text("id_token")));
            assertThat(visitor.get(logout + "&client_id=app").heading()).isEqualTo("Log out?");
            assertThat(posted).isEmpty();

            Visitor.Answer toFirst = answer(
                    visitor,
                    visitor.get(logout + "&id_token_hint=" + idToken),
                    second.logout(),
                    atSecond,
                    LogoutResult.COMPLETE);
            Visitor.Answer toIdp = answer(visitor, toFirst, first.logout(), atFirst, LogoutResult.COMPLETE);
            assertThat(answer(visitor, toIdp, idp.logout(), atIdp(), LogoutResult.COMPLETE)
                            .location())
                    .isEqualTo("https://app.example/bye?state=a+b");
            hub.assertRefusal(
                    Reason.LOGIN_UNKNOWN,
                    visitor.get(hub.url + "/oidc/userinfo", "Authorization", "Bearer " + ofOther.text("access_token")));
            LogoutTokenClaimsSet claims = new LogoutTokenValidator(
                            new Issuer(hub.url),
                            new ClientID("other"),
                            JWSAlgorithm.ES256,
                            JWKSet.parse(visitor.get(hub.url + "/oidc/jwks-classical")
                                    .body()))
                    .validate(SignedJWT.parse(
                            BrowserMessage.parseBody(posted.get(0)).get("logout_token")));
            assertThat(claims.getSessionID().getValue())
                    .isEqualTo(SignedJWT.parse(ofOther.text("id_token"))
                            .getJWTClaimsSet()
                            .getClaim("sid"));
        } finally {
            client.stop(0);
        }
    }
}
