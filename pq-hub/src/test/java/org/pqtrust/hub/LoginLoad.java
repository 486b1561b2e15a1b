package org.pqtrust.hub;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.util.concurrent.Futures;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.BooleanSupplier;
import org.pqtrust.saml.IdentityProvider;
import org.pqtrust.saml.LoginOptions;
import org.pqtrust.saml.LoginRequest;
import org.pqtrust.saml.ServiceProvider;

/**
 * Honest users who log in again and again, by SAML and by OpenID Connect, while a monitor calls {@code /health}. Each message that
 * may be accepted only once goes to all nodes at the same time.
 */
final class LoginLoad implements AutoCloseable {
    static final String CALLBACK = "https://app.example/callback";

    private static final String VERIFIER = "dBjftJeZ4CVP-mB92K27uhbUJU1p1r_wW1gFWFOEjXk";
    private static final String CHALLENGE = "E9Melhoa2OwvFrEMTJguCHaoeK1t8URWbuGJSstw-cM";

    /** A message with the cookies that it was first sent with. */
    private record Post(String url, Map<String, String> fields, Map<String, String> cookies) {}

    final AtomicInteger completed = new AtomicInteger();
    final AtomicInteger refused = new AtomicInteger();
    final AtomicLong slowestHealthMillis = new AtomicLong();

    private final TestHub hub;
    private final ServiceProvider sp;
    private final IdentityProvider idp;
    private final List<String> nodes;
    private final Queue<Post> accepted = new ConcurrentLinkedQueue<>();
    private final ExecutorService threads = Executors.newCachedThreadPool();
    private final List<Future<?>> loops = new ArrayList<>();
    private final AtomicInteger addresses = new AtomicInteger();
    private volatile boolean stopped;

    LoginLoad(TestHub hub, ServiceProvider sp, IdentityProvider idp, List<String> nodes) {
        this.hub = hub;
        this.sp = sp;
        this.idp = idp;
        this.nodes = nodes;
        for (boolean saml : List.of(true, false, true, false)) {
            repeat(() -> (begin(saml).getAsBoolean() ? completed : refused).incrementAndGet());
        }
        nodes.forEach(node -> repeat(() -> {
            long start = System.nanoTime();
            assertThat(new Visitor().get(node + "/health").status()).isEqualTo(200);
            slowestHealthMillis.accumulateAndGet((System.nanoTime() - start) / 1_000_000, Math::max);
        }));
    }

    static Map<String, String> authorization(String client) {
        return Map.of(
                "client_id",
                client,
                "redirect_uri",
                CALLBACK,
                "response_type",
                "code",
                "scope",
                "openid",
                "code_challenge",
                CHALLENGE,
                "code_challenge_method",
                "S256");
    }

    /** Takes a login as far as the identity provider. The result finishes it, and says whether the service got its user. */
    BooleanSupplier begin(boolean saml) {
        Visitor user = new Visitor();
        LoginRequest request = hub.start(sp, LoginOptions.defaults());
        Optional<Visitor.Answer> upstream = saml
                ? once(user, request.message().url(), request.message().fields())
                : Optional.of(user.post(
                                nodes.get(0) + "/oidc/authorize",
                                authorization("app"),
                                "X-Forwarded-For",
                                nextAddress()))
                        .filter(answer -> answer.status() == 200);
        return () -> upstream.map(answer -> idp.respond(idp.verifyRequest(answer.fields()), TestHub.ALICE))
                .flatMap(response -> once(user, response.url(), response.fields()))
                .flatMap(answer -> saml
                        ? Optional.of(
                                sp.finishLogin(answer.fields(), request.state()).nameId())
                        : redeem(user, answer.fields().get("code")))
                .isPresent();
    }

    /** Waits until 20 more logins have completed. */
    void awaitLogins() throws InterruptedException, ExecutionException {
        int target = completed.get() + 20;
        TestHub.await(() -> completed.get() >= target || loops.stream().anyMatch(Future::isDone));
        for (Future<?> loop : loops) {
            if (loop.isDone()) {
                loop.get();
            }
        }
    }

    /** Sends again each message that has been accepted so far, and returns how many there were. */
    int replayAll() {
        List<Post> posts = List.copyOf(accepted);
        for (int i = 0; i < posts.size(); i++) {
            assertThat(send(nodes.get(i % nodes.size()), posts.get(i), new Visitor())
                            .status())
                    .as(posts.get(i).url())
                    .isBetween(400, 410);
        }
        return posts.size();
    }

    String nextAddress() {
        return "2001:db8:" + Integer.toHexString(addresses.incrementAndGet() & 0xffff) + "::1";
    }

    @Override
    public void close() {
        stopped = true;
        loops.forEach(Futures::getUnchecked);
        threads.shutdownNow();
    }

    private Optional<String> redeem(Visitor user, String code) {
        return once(
                        user,
                        hub.url + "/oidc/token",
                        Map.of(
                                "grant_type", "authorization_code",
                                "client_id", "app",
                                "code", code,
                                "redirect_uri", CALLBACK,
                                "code_verifier", VERIFIER))
                .map(tokens -> tokens.text("id_token"));
    }

    private Optional<Visitor.Answer> once(Visitor user, String url, Map<String, String> fields) {
        Post post = new Post(url, fields, Map.copyOf(user.cookies));
        List<Visitor.Answer> answers = nodes.stream()
                .map(node -> CompletableFuture.supplyAsync(() -> send(node, post, user), threads))
                .toList()
                .stream()
                .map(CompletableFuture::join)
                .filter(answer -> answer.status() < 400)
                .toList();
        assertThat(answers).as("nodes that accepted " + url).hasSizeLessThan(2);
        answers.forEach(answer -> accepted.add(post));
        return answers.stream().findFirst();
    }

    /** Sends a message with its own cookies. Only the answer that accepts it changes the user's. */
    private Visitor.Answer send(String node, Post post, Visitor user) {
        Visitor tab = new Visitor();
        tab.cookies.putAll(post.cookies());
        Visitor.Answer answer =
                tab.post(post.url().replace(hub.url, node), post.fields(), "X-Forwarded-For", nextAddress());
        if (answer.status() < 400) {
            user.cookies.putAll(tab.cookies);
        }
        return answer;
    }

    private void repeat(Runnable step) {
        loops.add(threads.submit(() -> {
            while (!stopped) {
                step.run();
                Thread.sleep(200);
            }
            return true;
        }));
    }
}
