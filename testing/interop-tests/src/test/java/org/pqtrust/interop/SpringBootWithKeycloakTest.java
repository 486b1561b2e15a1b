package org.pqtrust.interop;

import static org.assertj.core.api.Assertions.assertThat;
import static org.pqtrust.interop.ProviderHost.keycloak;

import com.google.gson.JsonObject;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;
import org.pqtrust.core.Algorithm;
import org.pqtrust.testing.Chromium;
import org.pqtrust.testing.FormBrowser;
import org.pqtrust.testing.FormBrowser.Page;
import org.pqtrust.testing.Interop;
import org.pqtrust.testing.Keycloak;
import org.pqtrust.testing.Outside;
import org.pqtrust.testing.Ports;
import org.pqtrust.testing.ServerProcess;
import org.pqtrust.testing.SpringExample;

/** The example application and Keycloak with our jar, in Chromium. */
@Interop
@ExtendWith(ProviderHost.class)
class SpringBootWithKeycloakTest {
    @TempDir
    Path folder;

    @Test
    void oneCommandStartsBothOnSpringBoot3() throws IOException {
        int keycloakPort = Ports.reserve();
        int applicationPort = Ports.reserve();
        ProcessBuilder command = new ProcessBuilder(
                Outside.ROOT.resolve("examples/spring-boot/start").toString(), "--built");
        command.environment()
                .putAll(Map.of(
                        "KEYCLOAK_PORT", String.valueOf(keycloakPort),
                        "APPLICATION_PORT", String.valueOf(applicationPort),
                        "TMPDIR", folder.toString(),
                        "JAVA_OPTS", Keycloak.SHORT_RUN,
                        "DBUS_SYSTEM_BUS_ADDRESS", "unix:path=" + folder.resolve("no-bus")));
        try (ServerProcess both = new ServerProcess(command, folder.resolve("start.log"), "log in as alice")) {
            assertThat(both.log()).contains("Open http://localhost:" + applicationPort);
            logInAndOutFromBothEnds(
                    "http://localhost:" + applicationPort,
                    "http://localhost:" + keycloakPort + "/realms/demo",
                    "alice");
        }
    }

    /** Here the application and Keycloak are different sites, so the browser withholds cookies from their posts to each other. */
    @Test
    void springBoot4AndPython3SamlShareARealm() throws IOException {
        JsonObject demo = KeycloakRealm.quickRealm();
        demo.addProperty("realm", "demo");
        KeycloakRealm realm = new KeycloakRealm(keycloak(), demo);
        realm.addUser();
        realm.generateKey(Algorithm.ML_DSA_65);
        realm.generateKey(Algorithm.ML_KEM_768);
        try (SpringExample application = new SpringExample("4.2.0", keycloak().url(""), folder);
                Python3Saml python = new Python3Saml(realm, folder)) {
            FormBrowser browser = new FormBrowser();
            realm.addSamlClient(
                    browser.open(application.url.replace("localhost", "127.0.0.1") + "/saml/metadata")
                            .succeeded(),
                    Map.of());
            logInAndOutFromBothEnds(application.url, realm.url(""), "secret");
            assertThat(realm.sessions()).isEmpty();
            assertThat(realm.eventDetails("pqtrust_refusal")).isEmpty();

            Page form = browser.open(python.url + "/start");
            assertThat(browser.submit(form, Map.of("username", "alice", "password", "secret"))
                            .succeeded())
                    .startsWith("alice");
        }
    }

    private void logInAndOutFromBothEnds(String application, String realm, String password) throws IOException {
        try (Chromium browser = new Chromium(folder)) {
            logIn(browser, application, password);
            browser.click("button");
            browser.awaitText("You are signed out.");

            logIn(browser, application, password);
            browser.open(realm + "/protocol/openid-connect/logout");
            browser.awaitText("Do you want to log out?");
            browser.click("#kc-logout");
            browser.awaitText("You are logged out");

            browser.open(application);
            browser.awaitText("Sign in to your account");
        }
    }

    /** Keycloak's form shows only if neither side has a session left. */
    private static void logIn(Chromium browser, String application, String password) {
        browser.open(application);
        browser.awaitText("Sign in to your account");
        browser.type("#username", "alice");
        browser.type("#password", password);
        browser.click("#kc-login");
        assertThat(browser.awaitText("Hello, alice")).contains("Signature: hybrid", "Encryption: hybrid");
    }
}
