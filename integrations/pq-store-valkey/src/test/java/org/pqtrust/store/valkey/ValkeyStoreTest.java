package org.pqtrust.store.valkey;

import static org.assertj.core.api.Assertions.assertThat;
import static org.pqtrust.testing.Refusals.assertRefused;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.pqtrust.core.Algorithm;
import org.pqtrust.core.Policy;
import org.pqtrust.core.PqTrustException;
import org.pqtrust.core.PrivateCredential;
import org.pqtrust.core.PublicCredential;
import org.pqtrust.core.Reason;
import org.pqtrust.saml.Authentication;
import org.pqtrust.saml.IdentityProvider;
import org.pqtrust.saml.LoginOptions;
import org.pqtrust.saml.LoginRequest;
import org.pqtrust.saml.ServiceProvider;
import org.pqtrust.saml.TrustedIdp;
import org.pqtrust.saml.TrustedSp;
import org.pqtrust.store.StateStore;
import org.pqtrust.testing.Interop;
import org.pqtrust.testing.Outside;
import org.pqtrust.testing.Ports;
import org.pqtrust.testing.TestKeys;

@Interop
class ValkeyStoreTest {
    private static final String IDP = "https://idp.example.org";
    private static final String SP = "https://sp.example.org";
    private PrivateCredential[] keys = {TestKeys.key(Algorithm.ML_DSA_44)};

    private Process server;
    private String address;

    @BeforeEach
    void startServer(@TempDir Path folder) throws IOException {
        int port = Ports.reserve();
        address = "redis://:secret@127.0.0.1:" + port;
        server = new ProcessBuilder(
                        Outside.peerProgram("valkey/bin/valkey-server"),
                        "--bind",
                        "127.0.0.1",
                        "--port",
                        String.valueOf(port),
                        "--requirepass",
                        "secret",
                        "--save",
                        "")
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .start();
        assertThat(server.inputReader().lines().anyMatch(line -> line.contains("Ready to accept")))
                .isTrue();
    }

    @AfterEach
    void stopServer() throws InterruptedException {
        if (server != null) {
            server.destroyForcibly().waitFor();
        }
    }

    private PublicCredential[] publicKeys() {
        return Stream.of(keys).map(PrivateCredential::publicCredential).toArray(PublicCredential[]::new);
    }

    private ServiceProvider node(StateStore store) {
        return ServiceProvider.builder()
                .entityId(SP)
                .consumerUrl(SP)
                .signWith(keys)
                .store(store)
                .trust(TrustedIdp.builder(IDP)
                        .loginUrl(IDP)
                        .signingKeys(publicKeys())
                        .policy(Policy.defaults().allowClassicalUntilUpgraded())
                        .build())
                .build();
    }

    private Map<String, String> answer(LoginRequest request) {
        IdentityProvider idp = IdentityProvider.builder()
                .entityId(IDP)
                .loginUrl(IDP)
                .signWith(keys)
                .trust(TrustedSp.builder(SP)
                        .consumerUrl(SP)
                        .signingKeys(publicKeys())
                        .policy(Policy.defaults().allowClassicalUntilUpgraded())
                        .build())
                .build();
        return idp.respond(
                        idp.verifyRequest(request.message().fields()),
                        Authentication.of("alice").withContextClass("urn:é"))
                .fields();
    }

    private static String finish(ServiceProvider node, Map<String, String> response, LoginRequest request) {
        try {
            return node.finishLogin(response, request.state()).nameId();
        } catch (PqTrustException e) {
            return e.reason().name();
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"ecdsa-p256", "ml-dsa-44", "mldsa44-ecdsa-p256-sha256", "ecdsa-p256 ml-dsa-44"})
    void ofTwoNodesGivenOneResponseAtOnceOneAcceptsIt(String algorithms) {
        keys = Stream.of(algorithms.split(" "))
                .map(Algorithm::named)
                .map(TestKeys::key)
                .toArray(PrivateCredential[]::new);
        try (ValkeyStore one = ValkeyStore.connect(address);
                ValkeyStore two = ValkeyStore.connect(address)) {
            ServiceProvider first = node(one);
            ServiceProvider second = node(two);
            for (int round = 0; round < 20; round++) {
                LoginRequest request =
                        first.startLogin(IDP, LoginOptions.defaults().requireContextClass("urn:é"));
                Map<String, String> response = answer(request);
                CompletableFuture<String> elsewhere =
                        CompletableFuture.supplyAsync(() -> finish(second, response, request));
                assertThat(List.of(finish(first, response, request), elsewhere.join()))
                        .containsExactlyInAnyOrder("alice", "REPLAYED");
            }
        }
    }

    @Test
    void recordsExpire() throws InterruptedException {
        try (ValkeyStore store = ValkeyStore.connect(address)) {
            store.put("value", "kept", Duration.ofMillis(1));
            assertThat(store.claim("short", Duration.ofMillis(1))).isTrue();
            assertThat(store.claim("long", Duration.ofHours(1))).isTrue();
            assertThat(store.claim("long", Duration.ofMillis(1))).isFalse();
            Thread.sleep(20);
            assertThat(store.get("value")).isEmpty();
            assertThat(store.claim("short", Duration.ofHours(1))).isTrue();
            assertThat(store.claim("long", Duration.ofHours(1))).isFalse();
        }
    }

    @Test
    void whileTheServerIsDownLoginsAreRefused() throws InterruptedException {
        try (ValkeyStore store = ValkeyStore.connect(address)) {
            ServiceProvider sp = node(store);
            LoginRequest request = sp.startLogin(IDP);
            stopServer();
            assertRefused(Reason.STORE_UNAVAILABLE, () -> sp.finishLogin(answer(request), request.state()));
            assertRefused(Reason.STORE_UNAVAILABLE, () -> sp.startLogin(IDP));
        }
    }

    @Test
    void aBadAddressOrPasswordIsRefusedWithoutRepeatingIt() {
        assertThat(assertRefused(
                        Reason.STORE_UNAVAILABLE, () -> ValkeyStore.connect(address.replace("secret", "hunter2"))))
                .hasMessageNotContaining("hunter2");
        assertThat(assertRefused(Reason.INVALID_ARGUMENT, () -> ValkeyStore.connect("redis://:hunter2@ bad")))
                .hasMessageNotContaining("hunter2")
                .hasNoCause();
    }
}
