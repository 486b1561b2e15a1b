package org.pqtrust.hub;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.pqtrust.core.Algorithm;
import org.pqtrust.core.KeyFiles;
import org.pqtrust.saml.Authentication;
import org.pqtrust.saml.IdentityProvider;
import org.pqtrust.saml.LoginOptions;
import org.pqtrust.saml.LoginRequest;
import org.pqtrust.saml.ServiceProvider;
import org.pqtrust.saml.VerifiedLogin;
import org.pqtrust.testing.Chromium;
import org.pqtrust.testing.Edits;
import org.pqtrust.testing.Interop;
import org.pqtrust.testing.Outside;
import org.pqtrust.testing.TestKeys;

/** Logins in Chromium, with programs that we did not write on the other side. */
@Interop
class PartnersTest {
    private static final String MAIL = "urn:oid:0.9.2342.19200300.100.1.3";
    private static final String RULES = """
            identityProviders: {default: {allowClassical: until-upgraded}}
            serviceProviders: {default: {allowClassical: until-upgraded, release: "urn:oid:0.9.2342.19200300.100.1.3"}}
            """;

    private final List<Process> peers = new ArrayList<>();
    private Path folder;
    private TestHub hub;
    private PartnerSite server;
    private String site;

    @BeforeEach
    void start(@TempDir Path scratch) throws IOException {
        folder = scratch;
        hub = new TestHub(folder.resolve("hub"), RULES);
        server = new PartnerSite();
        site = server.url("");
    }

    @AfterEach
    void stop() {
        peers.forEach(Process::destroyForcibly);
        server.stop();
        hub.close();
    }

    private String peer(String... command) throws IOException {
        ProcessBuilder builder = new ProcessBuilder(command)
                .directory(folder.toFile())
                .redirectError(folder.resolve("log").toFile());
        builder.environment().put("XMLSEC1", Outside.peerProgram("conda/bin/xmlsec1"));
        builder.environment().put("no_proxy", "127.0.0.1");
        Process process = builder.start();
        peers.add(process);
        String url = process.inputReader().readLine();
        assertThat(url).as(Files.readString(folder.resolve("log"))).isNotNull();
        return url;
    }

    private String classical(String party, String face) throws IOException {
        KeyFiles.write(
                TestKeys.key(Algorithm.RSA_2048, "peer"), folder.resolve("party.key"), folder.resolve("party.crt"));
        String url = peer(
                Outside.peerProgram("python/bin/python"),
                Outside.ROOT.resolve("testing/interop-tests/peers/party.py").toString(),
                party,
                hub.url + "/" + face + "/metadata");
        String metadata = new Visitor().get(url + "/metadata").body();
        // The identity provider is left with only the Redirect binding.
        hub.add(party, Edits.bytes(metadata.replaceAll("<\\w+:SingleSignOnService [^>]*HTTP-POST[^>]*>", "")));
        return url;
    }

    private void postQuantumIdp() throws IOException {
        IdentityProvider idp = IdentityProvider.builder()
                .entityId(site)
                .loginUrl(site + "/login")
                .signWith(TestKeys.key(Algorithm.ML_DSA_44))
                .trust(hub.metadata("sp"))
                .build();
        hub.add("idp", idp.metadata());
        server.serve(
                "/login",
                form -> idp.respond(
                                idp.verifyRequest(form),
                                Authentication.of("alice").withAttribute(MAIL, "alice@example.org"))
                        .html());
    }

    @Test
    void pysaml2sUserReachesAPostQuantumServiceThroughTheSearchPage() throws IOException {
        String pysaml2 = classical("pysaml2-idp", "sp");
        hub.idp("other", TestHub.PURE);
        hub.configure(RULES.replace(
                "identityProviders: {", "identityProviders: {\"" + pysaml2 + "\": {name: Old University}, "));
        ServiceProvider sp = ServiceProvider.builder()
                .entityId(site)
                .consumerUrl(site + "/acs")
                .signWith(TestKeys.key(Algorithm.ML_DSA_44))
                .decryptWith(TestKeys.key(Algorithm.ML_KEM_768))
                .trust(hub.metadata("idp"))
                .build();
        hub.add("sp", sp.metadata());
        LoginRequest request = hub.start(sp, LoginOptions.defaults());
        server.serve("/start", form -> request.message().html());
        server.serve("/acs", form -> {
            VerifiedLogin login = sp.finishLogin(form, request.state());
            return "Welcome " + login.attributes().values() + " " + login.signatureProtection() + " "
                    + login.encryptionProtection().orElseThrow();
        });
        try (Chromium browser = new Chromium(folder)) {
            browser.open(site + "/start");
            assertThat(browser.awaitText("Choose your organisation")).contains("other.example");
            browser.type("input[name=q]", "old");
            browser.awaitText("Organisations found: 1");
            browser.click("li button");
            TestHub.await(() -> hub.log().toString().contains("/sp/consume-assertion"));
            assertThat(hub.log().toString()).doesNotContain("reason");
            assertThat(browser.awaitText("Welcome"))
                    .contains("[[classical], [none], [alice@example.org]] hybrid post-quantum");
        } catch (InterruptedException e) {
            throw new IllegalStateException(e);
        }
    }

    @Test
    void aPostQuantumUserReachesPython3SamlAndOpenidClient() throws IOException {
        postQuantumIdp();
        String python3Saml = classical("python3-saml-sp", "idp");
        Map<String, String> clients = new TreeMap<>();
        StringBuilder rules = new StringBuilder(RULES + "clients:\n");
        for (String algorithm : List.of("ES256", "RS256")) {
            Path modules = Path.of(Outside.peerProgram("node/node_modules/openid-client"))
                    .getParent()
                    .getParent();
            String script = Outside.ROOT
                    .resolve("testing/interop-tests/peers/node/rp.mjs")
                    .toString();
            clients.put(
                    algorithm, peer("node", script, modules.toString(), hub.url, algorithm, TestHub.SECRET, algorithm));
            rules.append(
                    "  %s: {algorithm: %1$s, secretFile: secret, redirectUris: \"%s/callback\", claims: {email: \"%s\"}}\n"
                            .formatted(algorithm, clients.get(algorithm), MAIL));
        }
        hub.configure(rules.toString());
        try (Chromium browser = new Chromium(folder)) {
            browser.open(python3Saml + "/start");
            assertThat(browser.awaitText("alice@example.org"))
                    .matches("\\p{XDigit}{64} \\['alice@example.org'] a b/~\\*\\s*");
            for (String client : clients.values()) {
                browser.open(client + "/start");
                assertThat(browser.awaitText("active=")).contains("alice@example.org classical active=true");
            }
        }
    }
}
