package org.pqtrust.hub;

import static org.assertj.core.api.Assertions.assertThat;
import static org.pqtrust.hub.TestHub.ALICE;
import static org.pqtrust.hub.TestHub.CLIENT;
import static org.pqtrust.hub.TestHub.PURE;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.util.Base64;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.crypto.spec.SecretKeySpec;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.pqtrust.core.Reason;
import org.pqtrust.saml.BrowserMessage;
import org.pqtrust.saml.IdentityProvider;
import org.pqtrust.saml.LoginOptions;
import org.pqtrust.saml.LoginRequest;
import org.pqtrust.saml.ServiceProvider;
import org.pqtrust.store.StateStore;
import org.pqtrust.store.internal.shared.SealingStore;
import org.pqtrust.testing.Edits;

/** A login that is under way lives in its browser, and its error pages say what happened to it. */
class SealedLoginsTest {
    private final Visitor visitor = new Visitor();

    @AutoClose
    private TestHub hub;

    @BeforeEach
    void start(@TempDir Path folder) throws IOException {
        hub = new TestHub(folder, "clients: {app: {" + CLIENT + "}}");
    }

    @Test
    void aLoginNeedsNothingFromTheStoreUntilItIsAnswered() throws IOException {
        ServiceProvider sp = hub.sp("sp", PURE);
        IdentityProvider idp = hub.idp("idp", PURE);
        hub.idp("other", PURE);
        LoginRequest request = hub.start(sp, LoginOptions.defaults());
        String page = visitor.deliver(request.message()).location();
        hub.restart();
        Visitor.Answer toIdp = visitor.get(page.replace("/choose", "/login") + "&idp=https://idp.example");
        hub.restart();
        assertThat(sp.finishLogin(TestHub.answer(visitor, toIdp, idp, ALICE).fields(), request.state())
                        .authenticatingAuthorities())
                .containsExactly("https://idp.example");
    }

    @Test
    void tabsDoNotDisplaceEachOtherAndAbandonedOnesDoNotPileUp() throws IOException {
        IdentityProvider idp = hub.idp("idp", PURE);
        List<Visitor.Answer> tabs = IntStream.range(0, 30)
                .mapToObj(tab -> hub.authorize(visitor, "app", "&state=" + tab))
                .toList();
        assertThat(visitor.cookies.toString()).hasSizeLessThan(7000);
        for (int tab : new int[] {26, 29, 27, 28}) {
            assertThat(TestHub.answer(visitor, tabs.get(tab), idp, ALICE).fields())
                    .containsEntry("state", "" + tab)
                    .containsKey("code");
        }
        Visitor.Answer oldest = TestHub.answer(visitor, tabs.get(0), idp, ALICE);
        hub.assertRefusal(Reason.LOGIN_UNKNOWN, oldest);
        assertThat(oldest.heading()).isEqualTo("Your browser has lost this login");
        assertThat(oldest.html().select("a.primary").attr("href")).isEqualTo("https://app.example/");
    }

    @Test
    void aLongStateIsSplitOverCookiesThatBrowsersKeep() throws IOException {
        IdentityProvider idp = hub.idp("idp", PURE);
        Visitor.Answer toIdp =
                hub.authorize(visitor, "app", "&state=" + "%22".repeat(1024) + "&nonce=" + "n".repeat(1024));
        assertThat(toIdp.headers().allValues("Set-Cookie"))
                .hasSizeGreaterThan(1)
                .allMatch(cookie -> cookie.length() < 4096);
        assertThat(toIdp.fields().get("RelayState")).hasSizeLessThanOrEqualTo(80);
        assertThat(TestHub.answer(visitor, toIdp, idp, ALICE).fields()).containsEntry("state", "\"".repeat(1024));
    }

    @Test
    void theCookieOfAnotherLoginIsNotTaken() throws IOException {
        IdentityProvider idp = hub.idp("idp", PURE);
        Visitor other = new Visitor();
        hub.authorize(other, "app", "");
        Visitor.Answer toIdp = hub.authorize(visitor, "app", "");
        visitor.cookies.replaceAll(
                (name, value) -> other.cookies.values().iterator().next());
        hub.assertRefusal(Reason.LOGIN_UNKNOWN, TestHub.answer(visitor, toIdp, idp, ALICE));
    }

    @Test
    void aLateOrRepeatedStepIsExplainedAndLeadsBackToTheService() throws IOException {
        IdentityProvider idp = hub.idp("idp", PURE);
        BrowserMessage request =
                hub.start(hub.sp("sp", PURE), LoginOptions.defaults()).message();
        BrowserMessage response =
                idp.respond(idp.verifyRequest(visitor.deliver(request).fields()), ALICE);
        assertThat(visitor.deliver(response).fields()).containsKey("SAMLResponse");
        for (BrowserMessage again : List.of(request, response)) {
            Visitor.Answer page = visitor.deliver(again);
            assertThat(page.heading()).isEqualTo("This step is already done");
            assertThat(page.html().select("a.primary").attr("href")).isEqualTo("https://sp.example/");
        }
        Clock earlier = Clock.offset(Clock.systemUTC(), Duration.ofMinutes(-16));
        String relayState = new SealingStore(
                        StateStore.inMemory(), new SecretKeySpec(Edits.bytes(TestHub.SECRET), "HmacSHA256"), earlier)
                .seal(
                        "relay state",
                        HexFormat.of().toHexDigits("app".hashCode()) + Long.toString(earlier.millis(), 36),
                        Duration.ofDays(7));
        Visitor.Answer late = visitor.post(response.url(), Map.of("RelayState", relayState));
        hub.assertRefusal(Reason.LOGIN_UNKNOWN, late);
        assertThat(late.heading()).isEqualTo("This login has expired");
        assertThat(late.html().select("a.primary").text()).isEqualTo("Go to app");
    }

    @Test
    void aProberGetsOnePageForEveryFailedCheck() throws IOException {
        BrowserMessage request =
                hub.start(hub.sp("sp", PURE), LoginOptions.defaults()).message();
        String xml = Edits.text(Base64.getDecoder().decode(request.fields().get("SAMLRequest")));
        Stream<Visitor.Answer> saml = Stream.of(
                        xml.replace("/acs", "/other"), xml.replace("sp.example<", "nobody.example<"), "<")
                .map(text -> visitor.post(
                        request.url(), Map.of("SAMLRequest", Base64.getEncoder().encodeToString(Edits.bytes(text)))));
        Stream<Visitor.Answer> oidc = Stream.of("nobody", "app")
                .map(client -> visitor.get(hub.url + "/oidc/authorize?redirect_uri=x&client_id=" + client));
        assertThat(Stream.concat(saml, oidc)
                        .map(page -> page.status() + page.body().replaceFirst("<code>\\w+", ""))
                        .distinct())
                .singleElement()
                .asString()
                .contains("The login did not work");
        assertThat(hub.log().stream()
                        .filter(line -> line.has("reason"))
                        .map(line -> line.get("reason"))
                        .distinct())
                .hasSize(4);
    }

    @Test
    void anotherSiteCannotFillTheBrowserWithCookies() throws IOException {
        hub.idp("idp", PURE);
        hub.assertRefusal(
                Reason.LIMIT_EXCEEDED,
                hub.authorize(visitor, "app", "&state=" + "%22".repeat(1024) + "&nonce=" + "%22".repeat(1024)));
        assertThat(hub.log().toString()).contains("too large for the browser");
        Visitor.Answer image = visitor.get(
                hub.url
                        + "/oidc/authorize?response_type=code&scope=openid&redirect_uri=https://app.example/back&client_id=app",
                "Sec-Fetch-Dest",
                "image");
        assertThat(image.fields()).containsKey("SAMLRequest");
        assertThat(visitor.cookies).isEmpty();
    }
}
