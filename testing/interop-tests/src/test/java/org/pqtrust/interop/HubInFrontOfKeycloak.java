package org.pqtrust.interop;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.gson.Gson;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.net.URLEncoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import org.pqtrust.core.Algorithm;
import org.pqtrust.core.KeyFiles;
import org.pqtrust.core.internal.shared.Certificates;
import org.pqtrust.hub.Hub;
import org.pqtrust.testing.TestKeys;

/** A transparent hub that has taken over a realm's public address, entity ID and RSA key, and adds an ML-DSA key. */
final class HubInFrontOfKeycloak implements AutoCloseable {
    private final KeycloakRealm realm;
    private final Path folder;
    private final Hub hub;

    /** {@code publicRealm} is the URL under which the services know the realm, which is also its entity ID. */
    HubInFrontOfKeycloak(KeycloakRealm realm, String publicRealm, Path folder) throws IOException {
        this.realm = realm;
        this.folder = Files.createDirectories(folder.resolve("partners")).getParent();
        KeyFiles.write(KeycloakRealm.RSA, folder.resolve("realm.key"), folder.resolve("realm.crt"));
        KeyFiles.write(TestKeys.key(Algorithm.ML_DSA_44, "hub"), folder.resolve("new.key"), folder.resolve("new.crt"));
        Files.writeString(folder.resolve("secret"), "s".repeat(32));
        Files.writeString(folder.resolve("partners/keycloak.xml"), realm.descriptor());
        hub = Hub.start(
                Files.writeString(folder.resolve("hub.yaml"), """
            version: 1
            url: http://127.0.0.1:%1$d
            listen: %1$d
            auditLog: audit.log
            keys:
              signing: [{key: realm.key, cert: realm.crt}, {key: new.key, cert: new.crt}]
              pairwiseSecret: secret
            metadata: [{folder: partners}]
            transparent:
              entityId: %2$s
              identityProvider: %3$s
              loginUrl: %2$s/protocol/saml
              logoutUrl: %2$s/protocol/saml
              metadataUrl: %2$s/protocol/saml/descriptor
              registration: per-service
            identityProviders: {default: {allowClassical: true}}
            serviceProviders: {default: {allowClassical: until-upgraded}}
            """.formatted(
                                URI.create(publicRealm).getPort(), publicRealm, realm.url(""))),
                problem -> {});
    }

    /** Gives the hub a service's metadata, and points the service's client in Keycloak at the hub. The client keeps its ID, mappers and NameID format. */
    void takeOver(String entityId, String metadata) throws IOException {
        Files.writeString(folder.resolve("partners/" + URI.create(entityId).getPort() + ".xml"), metadata);
        hub.reload();
        String logout = hub.url() + "/sp/single-logout?service=" + URLEncoder.encode(entityId, UTF_8);
        realm.update(realm.client(entityId), client -> {
            client.add("redirectUris", new Gson().toJsonTree(List.of(hub.url() + "/sp/consume-assertion")));
            Map.of(
                            "saml.signing.certificate",
                            Base64.getEncoder()
                                    .encodeToString(Certificates.encode(KeycloakRealm.RSA
                                            .publicCredential()
                                            .certificates()
                                            .get(0))),
                            "saml.encrypt",
                            "false",
                            "saml_single_logout_service_url_post",
                            logout,
                            "saml_single_logout_service_url_redirect",
                            logout)
                    .forEach(client.getAsJsonObject("attributes")::addProperty);
        });
    }

    String log() {
        try {
            return Files.readString(folder.resolve("audit.log"));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public void close() {
        hub.close();
    }
}
