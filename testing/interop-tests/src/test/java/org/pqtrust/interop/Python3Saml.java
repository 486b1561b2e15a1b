package org.pqtrust.interop;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import org.pqtrust.core.Algorithm;
import org.pqtrust.core.KeyFiles;
import org.pqtrust.testing.FormBrowser;
import org.pqtrust.testing.Outside;
import org.pqtrust.testing.ServerProcess;
import org.pqtrust.testing.TestKeys;

/** Unmodified python3-saml as a classical client of a Keycloak realm. */
final class Python3Saml implements AutoCloseable {
    final String url;

    private final ServerProcess process;

    Python3Saml(KeycloakRealm realm, Path folder) throws IOException {
        this(realm, folder, realm.url("/protocol/saml/descriptor"), "username");
    }

    /** Registers it with a format of NameID. It reads the realm's metadata once, from {@code metadataUrl}. */
    Python3Saml(KeycloakRealm realm, Path folder, String metadataUrl, String nameIdFormat) throws IOException {
        KeyFiles.write(
                TestKeys.key(Algorithm.RSA_2048, "peer"), folder.resolve("party.key"), folder.resolve("party.crt"));
        ProcessBuilder command = new ProcessBuilder(
                        Outside.peerProgram("python/bin/python"),
                        Outside.ROOT
                                .resolve("testing/interop-tests/peers/party.py")
                                .toString(),
                        "python3-saml-sp",
                        metadataUrl)
                .directory(folder.toFile());
        command.environment().put("PLAIN_NAME_ID", "1");
        process = new ServerProcess(command, folder.resolve("python.log"), "http://");
        url = process.log().lines().findFirst().orElseThrow();
        // With or without our jar, python3-saml refuses Keycloak's default key transport, and an attribute that is
        // repeated for each role.
        realm.addSamlClient(
                new FormBrowser().open(url + "/metadata").succeeded(),
                Map.of(
                        "saml_name_id_format",
                        nameIdFormat,
                        "saml_force_name_id_format",
                        "true",
                        "saml.encryption.keyAlgorithm",
                        "http://www.w3.org/2001/04/xmlenc#rsa-oaep-mgf1p",
                        "saml.encryption.digestMethod",
                        "http://www.w3.org/2000/09/xmldsig#sha1"));
        realm.update(realm.client(url), client -> client.addProperty("fullScopeAllowed", false));
    }

    @Override
    public void close() {
        process.close();
    }
}
