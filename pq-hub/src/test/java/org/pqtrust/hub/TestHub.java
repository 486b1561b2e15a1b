package org.pqtrust.hub;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;
import org.pqtrust.core.Algorithm;
import org.pqtrust.core.KeyFiles;
import org.pqtrust.core.Policy;
import org.pqtrust.core.PqTrustException;
import org.pqtrust.core.PrivateCredential;
import org.pqtrust.core.Reason;
import org.pqtrust.saml.Authentication;
import org.pqtrust.saml.EntityInfo;
import org.pqtrust.saml.IdentityProvider;
import org.pqtrust.saml.LoginOptions;
import org.pqtrust.saml.LoginRequest;
import org.pqtrust.saml.Metadata;
import org.pqtrust.saml.ServiceProvider;
import org.pqtrust.saml.VerifiedLogin;
import org.pqtrust.testing.Edits;
import org.pqtrust.testing.Ports;
import org.pqtrust.testing.TestKeys;

/** A hub in a scratch folder, with pqtrust parties around it that live in this process. */
final class TestHub implements AutoCloseable {
    static final String SECRET = "0123456789abcdef0123456789abcdef";
    static final Algorithm[] CLASSICAL = {Algorithm.RSA_2048};
    static final Algorithm[] PURE = {Algorithm.ML_DSA_44};
    static final Algorithm[] HYBRID = {Algorithm.RSA_2048, Algorithm.ML_DSA_44};
    /** The settings of a confidential client that needs no PKCE, for {@link #authorize}. */
    static final String CLIENT = "secretFile: secret, redirectUris: 'https://app.example/back', requirePkce: false";

    static final Authentication ALICE = Authentication.of("alice-at-home")
            .withAttribute("mail", "alice@example.org")
            .withAttribute("role", "staff", "member");

    final Path folder;
    final String url = "http://127.0.0.1:" + Ports.reserve();
    String entityId = url + "/idp/metadata";
    final String admin = "http://127.0.0.1:" + Ports.reserve();
    final List<PqTrustException> problems = new CopyOnWriteArrayList<>();
    Hub hub;

    /** {@code settings} is YAML for the sections that the base leaves out. */
    TestHub(Path folder, String settings) throws IOException {
        this.folder = folder;
        Files.createDirectories(folder.resolve("partners"));
        for (Algorithm algorithm :
                List.of(Algorithm.RSA_2048, Algorithm.ML_DSA_44, Algorithm.ML_KEM_768, Algorithm.ECDSA_P256)) {
            KeyFiles.write(
                    TestKeys.key(algorithm, "hub"),
                    folder.resolve(algorithm + ".key"),
                    folder.resolve(algorithm + ".crt"));
        }
        Files.writeString(folder.resolve("secret"), SECRET + "\n");
        write(settings);
        hub = Hub.start(file(), problems::add);
    }

    static void await(BooleanSupplier condition) throws InterruptedException {
        for (int tries = 0; !condition.getAsBoolean(); tries++) {
            assertThat(tries).as("the condition never held").isLessThan(600);
            Thread.sleep(50);
        }
    }

    /** Stops the hub and starts another, which has an empty store. */
    void restart() {
        hub.close();
        hub = Hub.start(file(), problems::add);
    }

    Path file() {
        return folder.resolve("hub.yaml");
    }

    void write(String settings) throws IOException {
        String base =
                """
                version: 1
                url: %s
                listen: %d
                admin: %d
                auditLog: audit.log
                keys:
                  signing: [{key: rsa-2048.key, cert: rsa-2048.crt}, {key: ml-dsa-44.key, cert: ml-dsa-44.crt}]
                  encryption: [{key: ml-kem-768.key, cert: ml-kem-768.crt}]
                  tokens: [{key: ml-dsa-44.key}, {key: ecdsa-p256.key}, {key: rsa-2048.key}]
                  pairwiseSecret: secret
                metadata: [{folder: partners}]
                """.formatted(url, URI.create(url).getPort(), URI.create(admin).getPort());
        Files.move(
                Files.writeString(folder.resolve("next.yaml"), base + settings),
                file(),
                StandardCopyOption.ATOMIC_MOVE);
    }

    void configure(String settings) throws IOException {
        write(settings);
        hub.reload();
    }

    Metadata metadata(String face) {
        return Metadata.loader()
                .signedBy(
                        TestKeys.key(Algorithm.RSA_2048, "hub").publicCredential(),
                        TestKeys.key(Algorithm.ML_DSA_44, "hub").publicCredential())
                .parse(Edits.bytes(
                        new Visitor().get(url + "/" + face + "/metadata").body()));
    }

    /** Makes an identity provider, and adds it to the hub. */
    IdentityProvider idp(String name, Algorithm... algorithms) throws IOException {
        IdentityProvider idp = IdentityProvider.builder()
                .entityId("https://" + name + ".example")
                .loginUrl("https://" + name + ".example/login")
                .logoutUrl("https://" + name + ".example/logout")
                .signWith(keys(name, algorithms))
                .trust(metadata("sp"), (id, sp) -> sp.policy(Policy.defaults().allowClassical()))
                .build();
        add(name, idp.metadata());
        return idp;
    }

    ServiceProvider sp(String name, Algorithm... algorithms) throws IOException {
        return sp(name, EntityInfo.empty(), algorithms);
    }

    ServiceProvider sp(String name, EntityInfo info, Algorithm... algorithms) throws IOException {
        ServiceProvider.Builder builder = ServiceProvider.builder()
                .describe(info)
                .logoutUrl("https://" + name + ".example/logout")
                .entityId("https://" + name + ".example")
                .consumerUrl("https://" + name + ".example/acs")
                .signWith(keys(name, algorithms))
                .trust(metadata("idp"), (id, idp) -> idp.allowUnsolicited());
        ServiceProvider sp =
                (algorithms == CLASSICAL ? builder : builder.decryptWith(TestKeys.key(Algorithm.ML_KEM_512))).build();
        // Whatever its own keys, a pqtrust party lists every algorithm that it verifies. A classical library lists
        // none.
        add(
                name,
                algorithms == CLASSICAL
                        ? Edits.bytes(Edits.replace(
                                Edits.text(sp.metadata()), "(<alg:SigningMethod [^>]*></alg:SigningMethod>\\s*)+", ""))
                        : sp.metadata());
        return sp;
    }

    void add(String name, byte[] metadata) throws IOException {
        Files.move(
                Files.write(folder.resolve("next.xml"), metadata),
                folder.resolve("partners/" + name + ".xml"),
                StandardCopyOption.ATOMIC_MOVE);
        hub.reload();
    }

    LoginRequest start(ServiceProvider sp, LoginOptions options) {
        return sp.startLogin(entityId, options);
    }

    /** Logs in through the only identity provider. */
    VerifiedLogin login(ServiceProvider sp, IdentityProvider idp, Authentication user) {
        return login(new Visitor(), sp, idp, user);
    }

    VerifiedLogin login(Visitor visitor, ServiceProvider sp, IdentityProvider idp, Authentication user) {
        LoginRequest request = start(sp, LoginOptions.defaults());
        return sp.finishLogin(
                answer(visitor, visitor.deliver(request.message()), idp, user).fields(), request.state());
    }

    /** Takes the hub's request to the identity provider, and its response back. */
    static Visitor.Answer answer(Visitor visitor, Visitor.Answer request, IdentityProvider idp, Authentication user) {
        return visitor.deliver(idp.respond(idp.verifyRequest(request.fields()), user));
    }

    /** Adds identity providers that are only listed, each with a post-quantum key. */
    void list(Map<String, EntityInfo> idps) throws IOException {
        Metadata own = metadata("sp");
        for (Map.Entry<String, EntityInfo> idp : idps.entrySet()) {
            Files.write(
                    folder.resolve("partners/" + idp.getKey() + ".xml"),
                    IdentityProvider.builder()
                            .entityId("https://" + idp.getKey() + ".example")
                            .loginUrl("https://" + idp.getKey() + ".example/login")
                            .signWith(TestKeys.key(Algorithm.ML_DSA_44, "idp"))
                            .describe(idp.getValue())
                            .trust(own)
                            .build()
                            .metadata());
        }
        hub.reload();
    }

    /** Sends a client's authorization request, whose redirect URI is {@code https://app.example/back}. */
    Visitor.Answer authorize(Visitor visitor, String client, String more) {
        return visitor.get(
                url + "/oidc/authorize?response_type=code&scope=openid&redirect_uri=https://app.example/back&client_id="
                        + client + more);
    }

    Visitor.Answer redeem(String client, String code, String... more) {
        Map<String, String> fields = new HashMap<>(Map.of(
                "grant_type",
                "authorization_code",
                "client_id",
                client,
                "client_secret",
                SECRET,
                "redirect_uri",
                "https://app.example/back",
                "code",
                code));
        for (int i = 0; i < more.length; i += 2) {
            fields.put(more[i], more[i + 1]);
        }
        return new Visitor().post(url + "/oidc/token", fields);
    }

    List<JsonObject> log() {
        try {
            return Files.readAllLines(folder.resolve("audit.log")).stream()
                    .map(line -> JsonParser.parseString(line).getAsJsonObject())
                    .toList();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    void assertLogged(Reason reason) {
        JsonObject last = log().get(log().size() - 1);
        assertThat(String.valueOf(last.get("reason"))).as(last.toString()).isEqualTo("\"" + reason + "\"");
    }

    void assertRefusal(Reason reason, Visitor.Answer answer) {
        assertThat(answer.status()).isBetween(400, 401);
        assertLogged(reason);
    }

    @Override
    public void close() {
        hub.close();
    }

    private static PrivateCredential[] keys(String name, Algorithm... algorithms) {
        return Stream.of(algorithms)
                .map(algorithm -> TestKeys.key(algorithm, name))
                .toArray(PrivateCredential[]::new);
    }
}
