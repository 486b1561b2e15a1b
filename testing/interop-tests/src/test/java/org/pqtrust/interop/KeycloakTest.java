package org.pqtrust.interop;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.pqtrust.core.Protection;
import org.pqtrust.saml.Binding;
import org.pqtrust.saml.LogoutResult;
import org.pqtrust.saml.TrustedIdp;
import org.pqtrust.testing.FormBrowser;
import org.pqtrust.testing.FormBrowser.Page;
import org.pqtrust.testing.Interop;
import org.pqtrust.testing.Keycloak;
import org.pqtrust.testing.Ports;

/** Stock Keycloak as the IdP of our hybrid SP, and as a broker that is the SP of our hybrid IdP. */
@Interop
class KeycloakTest {
    @TempDir
    static Path folder;

    @AutoClose
    private static Keycloak keycloak;

    private final FormBrowser browser = new FormBrowser();
    private KeycloakRealm realm;

    /** The first test starts Keycloak, because Surefire does not report a skip that happens in {@code @BeforeAll}. */
    @BeforeEach
    void createRealm() throws IOException {
        if (keycloak == null) {
            keycloak = new Keycloak(folder);
        }
        realm = new KeycloakRealm(keycloak);
    }

    @Nested
    class AsIdentityProvider {
        @AutoClose
        private HybridSp sp;

        @Test
        void logsAUserIn() throws IOException {
            logIn(Map.of(), TrustedIdp.Builder::requireSignedResponse);

            assertThat(sp.login.nameId()).isEqualTo("alice");
            assertThat(sp.login.attributes()).containsEntry("mail", List.of("alice@example.org"));
            assertThat(sp.login.signatureProtection()).isEqualTo(Protection.CLASSICAL);
            assertThat(sp.login.encryptionProtection()).contains(Protection.CLASSICAL);
            assertThat(browser.copy().open(sp.url("/login")).body())
                    .as("a second login needs no password")
                    .isEqualTo("Logged in");
        }

        @ParameterizedTest
        @EnumSource(names = {"POST", "REDIRECT"})
        void aLogoutAtOurSpEndsItsSession(Binding binding) throws IOException {
            FormBrowser oldCookies = logIn(Map.of(), idp -> idp.prefer(binding));

            browser.open(sp.url("/logout")).succeeded();

            assertThat(sp.logoutBinding).isEqualTo(binding);
            assertThat(sp.logoutResult).isEqualTo(LogoutResult.COMPLETE);
            assertSessionIsGone(oldCookies);
        }

        @Test
        void aLogoutAtKeycloakEndsBothSessions() throws IOException {
            FormBrowser oldCookies = logIn(Map.of(), idp -> {});

            assertThat(realm.logOut(browser).succeeded()).contains("You are logged out");

            assertThat(sp.session).isNull();
            assertSessionIsGone(oldCookies);
        }

        @Test
        void itsUnsignedLogoutResponseIsAPartialLogout() throws IOException {
            FormBrowser oldCookies =
                    logIn(Map.of("saml.server.signature", "false", "saml.assertion.signature", "true"), idp -> {});

            browser.open(sp.url("/logout")).succeeded();

            assertThat(sp.logoutResult).isEqualTo(LogoutResult.PARTIAL);
            assertSessionIsGone(oldCookies);
        }

        /** Exchanges metadata, logs alice in, and returns a second browser with her cookies. */
        private FormBrowser logIn(Map<String, String> clientAttributes, Consumer<TrustedIdp.Builder> ourSettings)
                throws IOException {
            sp = new HybridSp();
            realm.addUser();
            realm.addSamlClient(sp.metadata(), clientAttributes);
            sp.trust(browser.open(realm.url("/protocol/saml/descriptor")).succeeded(), ourSettings);
            sp.logIn(browser).succeeded();
            assertThat(realm.sessions()).hasSize(1);
            return browser.copy();
        }

        private void assertSessionIsGone(FormBrowser oldCookies) {
            assertThat(realm.sessions()).isEmpty();
            sp.assertIdpAsksForPassword(oldCookies);
        }
    }

    @Test
    void aTransparentHubStandsInForItUnnoticed(@TempDir Path scratch) throws IOException {
        int port = Ports.reserve();
        String publicRealm = realm.url("").replace(keycloak.url(""), "http://127.0.0.1:" + port);
        String descriptor = publicRealm + "/protocol/saml/descriptor";
        Map<String, String> password = Map.of("username", "alice", "password", "secret");
        realm.addUser();
        try (Python3Saml old = new Python3Saml(realm, scratch, descriptor, "persistent");
                HybridSp moved = new HybridSp()) {
            realm.addSamlClient(moved.metadata(), Map.of());
            String before;
            try (TcpRelay proxy =
                    new TcpRelay(port, URI.create(keycloak.url("")).getPort())) {
                FormBrowser earlier = new FormBrowser();
                before = earlier.submit(earlier.open(old.url + "/start"), password)
                        .succeeded();
                assertThat(earlier.open(old.url + "/leave").succeeded()).isEqualTo("logged out True");
            }
            try (HubInFrontOfKeycloak hub = new HubInFrontOfKeycloak(realm, publicRealm, scratch.resolve("hub"))) {
                hub.takeOver(old.url, browser.open(old.url + "/metadata").succeeded());
                hub.takeOver(moved.entityId(), moved.metadata());
                moved.trust(browser.open(descriptor).succeeded(), idp -> {});

                assertThat(browser.submit(browser.open(old.url + "/start"), password)
                                .body())
                        .as(hub::log)
                        .startsWith("G-")
                        .isEqualTo(before);
                assertThat(browser.open(moved.url("/login")).body())
                        .as(hub::log)
                        .isEqualTo("Logged in");
                assertThat(moved.login.issuer()).isEqualTo(publicRealm);
                assertThat(moved.login.signatureProtection()).isEqualTo(Protection.HYBRID);
                assertThat(moved.login.encryptionProtection()).contains(Protection.HYBRID);
                assertThat(moved.login.attributes())
                        .containsEntry("mail", List.of("alice@example.org"))
                        .containsEntry("urn:pqtrust:attribute:protection", List.of("classical"));

                assertThat(browser.open(old.url + "/leave").body()).as(hub::log).isEqualTo("logged out True");
                assertThat(hub.log().lines().reduce("", (earlier, last) -> last))
                        .contains("\"logout\":\"complete\"");
                assertThat(moved.session).isNull();
                assertThat(realm.sessions()).isEmpty();

                browser.submit(browser.open(old.url + "/start"), password).succeeded();
                browser.open(moved.url("/login")).succeeded();
                assertThat(realm.logOut(browser).body()).as(hub::log).contains("You are logged out");
                assertThat(moved.session).isNull();
            }
        }
    }

    @Nested
    class AsBroker {
        @AutoClose
        private HybridIdp idp;

        private String page;

        @Test
        void acceptsAHybridLogin() throws IOException {
            logIn(Map.of());

            assertThat(idp.request.signatureProtection()).contains(Protection.CLASSICAL);
            assertThat(idp.request.nameIdFormat()).contains(HybridIdp.PERSISTENT);
            assertThat(idp.response).contains(HybridIdp.CARRIER);
        }

        @ParameterizedTest
        @ValueSource(strings = {"false", "true"})
        void acceptsAnEncryptedHybridLogin(String wantAssertionsSigned) throws IOException {
            logIn(Map.of("wantAssertionsEncrypted", "true", "wantAssertionsSigned", wantAssertionsSigned));

            assertThat(idp.response)
                    .contains("EncryptedAssertion", "aes256-gcm")
                    .doesNotContain("alice");
        }

        @Test
        void aLogoutAtKeycloakEndsBothSessions() throws IOException {
            FormBrowser oldCookies = logIn(Map.of());

            assertThat(realm.logOut(browser).succeeded()).contains("You are logged out");

            assertThat(idp.session).isNull();
            assertSessionIsGone(oldCookies);
        }

        @Test
        void aLogoutAtOurIdpEndsItsSession() throws IOException {
            FormBrowser oldCookies = logIn(Map.of());

            browser.open(idp.url("/logout")).succeeded();

            assertThat(idp.logoutResult).isEqualTo(LogoutResult.COMPLETE);
            assertSessionIsGone(oldCookies);
        }

        /** Exchanges metadata, logs alice in to Keycloak's application, and returns a second browser with her cookies. */
        private FormBrowser logIn(Map<String, String> providerSettings) throws IOException {
            idp = new HybridIdp();
            idp.serve("/application", request -> "Welcome");
            realm.addApplication(idp.url("/application"));
            realm.addIdentityProvider(idp.url("/metadata"), providerSettings);
            idp.trust(
                    browser.open(realm.url("/broker/pqtrust/endpoint/descriptor"))
                            .succeeded(),
                    sp -> {});
            page = realm.url(
                    "/protocol/openid-connect/auth?client_id=application&response_type=code&kc_idp_hint=pqtrust"
                            + "&redirect_uri=" + idp.url("/application"));

            // Keycloak asks a new user for the names that our IdP does not send.
            Page profile = idp.logIn(browser, page);
            Page end = browser.submit(profile, Map.of("firstName", "Alice", "lastName", "Example"));

            assertThat(end.url())
                    .as(end.body())
                    .startsWith(idp.url("/application"))
                    .contains("code=");
            assertThat(realm.user().get("username").getAsString()).isEqualTo("alice");
            assertThat(realm.user().get("email").getAsString()).isEqualTo("alice@example.org");
            assertThat(realm.sessions()).hasSize(1);
            return browser.copy();
        }

        private void assertSessionIsGone(FormBrowser oldCookies) {
            assertThat(realm.sessions()).isEmpty();
            idp.assertAsksForLogin(oldCookies, page);
        }
    }
}
