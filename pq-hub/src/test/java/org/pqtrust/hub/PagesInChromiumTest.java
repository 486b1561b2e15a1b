package org.pqtrust.hub;

import static org.assertj.core.api.Assertions.assertThat;
import static org.pqtrust.hub.TestHub.ALICE;

import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.pqtrust.core.Algorithm;
import org.pqtrust.saml.EntityInfo;
import org.pqtrust.saml.IdentityProvider;
import org.pqtrust.saml.Incoming;
import org.pqtrust.saml.LocalizedText;
import org.pqtrust.saml.LoginFailure;
import org.pqtrust.saml.LoginOptions;
import org.pqtrust.saml.LoginRequest;
import org.pqtrust.saml.LogoutResult;
import org.pqtrust.saml.SamlSession;
import org.pqtrust.saml.ServiceProvider;
import org.pqtrust.saml.VerifiedLogin;
import org.pqtrust.saml.VerifiedLogout;
import org.pqtrust.testing.Chromium;
import org.pqtrust.testing.Interop;
import org.pqtrust.testing.TestKeys;

/** The hub's pages in a real browser, each held to WCAG 2.2 AA at 320 and 1280 pixels. The partners are on another site than the hub. */
@Interop
class PagesInChromiumTest {
    @AutoClose
    private TestHub hub;

    @AutoClose
    private Chromium browser;

    @AutoClose("stop")
    private PartnerSite site;

    private ServiceProvider sp;
    private volatile LoginRequest request;
    private volatile SamlSession session;
    private volatile boolean cancels;

    @BeforeEach
    void start(@TempDir Path folder) throws IOException {
        hub = new TestHub(folder.resolve("hub"), """
            singleLogout: true
            pages: {helpUrl: "mailto:help@example.org"}
            serviceProviders: {default: {release: [mail, role], consent: true, allowUnsolicited: true}}
            """);
        site = new PartnerSite();
        addIdentityProvider();
        addService();
        hub.list(DiscoveryTest.universities());
        browser = new Chromium(folder);
    }

    private void addIdentityProvider() throws IOException {
        IdentityProvider idp = IdentityProvider.builder()
                .entityId("https://home.example")
                .loginUrl(site.url("/login"))
                .logoutUrl(site.url("/idp-logout"))
                .describe(DiscoveryTest.named(LocalizedText.of("en", "Home University")))
                .signWith(TestKeys.key(Algorithm.ML_DSA_44))
                .trust(hub.metadata("sp"))
                .build();
        hub.add("idp", idp.metadata());
        site.serve(
                "/login",
                form -> (cancels
                                ? idp.refuse(idp.verifyRequest(form), LoginFailure.AUTHN_FAILED)
                                : idp.respond(idp.verifyRequest(form), ALICE))
                        .html());
        site.serve(
                "/idp-logout",
                form -> idp.logout()
                        .answer(idp.logout().verify(Incoming.form(form)), LogoutResult.COMPLETE)
                        .html());
    }

    private void addService() throws IOException {
        sp = ServiceProvider.builder()
                .entityId("https://library.example")
                .consumerUrl(site.url("/acs"))
                .logoutUrl(site.url("/sp-logout"))
                .describe(EntityInfo.builder()
                        .displayName(LocalizedText.of("en", "National Library"))
                        .privacyStatementUrl(LocalizedText.of("en", site.url("/privacy")))
                        .build())
                .signWith(TestKeys.key(Algorithm.ML_DSA_44))
                .trust(hub.metadata("idp"))
                .build();
        hub.add("sp", sp.metadata());
        site.serve("/start", form -> {
            request = hub.start(sp, LoginOptions.defaults());
            return request.message().html();
        });
        site.serve("/again", form -> request.message().html());
        site.serve("/acs", form -> {
            VerifiedLogin login = sp.finishLogin(form, request.state());
            session = login.session();
            return "Welcome " + login.attributes().get("mail");
        });
        site.serve("/sp-logout", form -> {
            VerifiedLogout logout = sp.logout().verify(Incoming.form(form));
            return sp.logout()
                    .answer(logout, logout.covers(session) && !cancels ? LogoutResult.COMPLETE : LogoutResult.FAILED)
                    .html();
        });
    }

    private String see(String text) {
        String page = browser.awaitText(text);
        browser.assertAccessible();
        return page;
    }

    private void chooseHome() {
        browser.click("button[value='https://home.example']");
    }

    @Test
    void aUserSearchesConsentsLogsOutAndIsToldWhatWentWrong() {
        browser.acceptLanguage("de,en");
        browser.open(site.url("/start"));
        assertThat(see("Organisations found: 8")).contains("National Library", "Universit\u00e4t Z\u00fcrich");
        browser.type("#q", "home univ");
        assertThat(browser.awaitText("Organisations found: 1")).doesNotContain("Universit\u00e4t");
        chooseHome();
        assertThat(see("Share your details?")).contains("alice@example.org");
        browser.reload();
        browser.click("[name=remember]");
        browser.click("[value=accept]");
        browser.awaitText("Welcome [alice@example.org]");

        browser.open(site.url("/again"));
        assertThat(see("This step is already done")).contains("Go to National Library");
        browser.open(hub.url + "/logout");
        see("Log out?");
        browser.click("button");
        see("You are logged out");

        browser.open(site.url("/start"));
        see("Used before");
        chooseHome();
        browser.awaitText("Welcome");
        cancels = true;
        browser.open(hub.url + "/logout");
        browser.click("button");
        assertThat(see("You may still be logged in")).contains("National Library");

        String portal = hub.url + "/idp/unsolicited-single-sign-on?sp=https://library.example&idp=";
        browser.open(portal + "https://home.example");
        see("The login was cancelled");
        browser.open(portal + "https://nobody.example");
        see("This login is not allowed");
        browser.open(hub.url + "/choose?journey=old");
        see("This login has expired");
        browser.open(hub.url + "/idp/single-sign-on");
        see("The login did not work");
    }

    @Test
    void withoutScriptTheSearchWorksAndALostCookieIsExplained() {
        browser.disableScript();
        browser.open(site.url("/start"));
        browser.click("[type=submit], button");
        browser.awaitText("Organisations found: 8");
        browser.type("#q", "home");
        browser.click("#search button");
        browser.awaitText("Organisations found: 1");
        chooseHome();
        browser.awaitText("Continue");
        browser.deleteCookies();
        browser.enableScript();
        browser.evaluate("document.forms[0].submit()");
        assertThat(see("Your browser has lost this login")).contains("Go to National Library");
    }
}
