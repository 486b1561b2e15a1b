package org.pqtrust.saml;

import static org.assertj.core.api.Assertions.assertThat;
import static org.pqtrust.saml.Federation.IDP;
import static org.pqtrust.saml.Federation.SP;
import static org.pqtrust.testing.Edits.bytes;
import static org.pqtrust.testing.Edits.replace;
import static org.pqtrust.testing.Edits.text;
import static org.pqtrust.testing.Refusals.assertRefused;

import com.sun.net.httpserver.HttpsConfigurator;
import com.sun.net.httpserver.HttpsServer;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.net.http.HttpClient;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.KeyStore;
import java.security.cert.X509Certificate;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;
import javax.net.ssl.TrustManagerFactory;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.pqtrust.core.Algorithm;
import org.pqtrust.core.CredentialGenerator;
import org.pqtrust.core.Limits;
import org.pqtrust.core.Policy;
import org.pqtrust.core.PrivateCredential;
import org.pqtrust.core.Protection;
import org.pqtrust.core.Reason;
import org.pqtrust.core.internal.shared.Der;
import org.pqtrust.core.internal.shared.Handles;
import org.pqtrust.saml.Parties.Suite;
import org.pqtrust.saml.internal.binding.BackChannel;
import org.pqtrust.saml.internal.message.Timing;
import org.pqtrust.saml.internal.metadata.FeedReader;
import org.pqtrust.testing.Edits;
import org.pqtrust.testing.TestKeys;
import org.pqtrust.xmldsig.SpooledDocument;
import org.pqtrust.xmldsig.XmlSigner;
import org.pqtrust.xmldsig.internal.shared.Namespace;
import org.pqtrust.xmldsig.internal.shared.XmlSignatures;

class MetadataSourceTest {
    private static final PrivateCredential PUBLISHER = TestKeys.key(Algorithm.ML_DSA_44, "publisher");
    private static final String MDQ_IDP = "/mdq/entities/https%3A%2F%2Fidp.example.org";

    private final Federation clock = new Federation();
    private final BlockingQueue<Reason> problems = new LinkedBlockingQueue<>();
    private final Site site = new Site();
    private final URI url = URI.create(site.url("/feed"));
    private final String idp =
            text(Parties.idp(Suite.PURE).build().metadata(clock.instant().plus(Duration.ofHours(1))));

    @TempDir
    Path folder;

    @AfterEach
    void stop() {
        site.close();
    }

    private Metadata.Loader loader() {
        return Metadata.loader()
                .signedBy(PUBLISHER.publicCredential())
                .clock(clock)
                .onProblem(problem -> problems.add(problem.reason()));
    }

    private static byte[] signed(String xml) {
        return XmlSigner.builder().signWith(PUBLISHER).build().sign(bytes(xml));
    }

    @Test
    void theLastGoodCopyServesWhileItIsValidEvenAfterARestart() {
        byte[] good = signed(idp);
        site.publish("/feed", good);
        try (Metadata metadata = loader().follow(url, folder)) {
            ServiceProvider sp =
                    Parties.sp(Suite.PURE).clock(clock).trust(metadata).build();
            metadata.refresh();
            assertThat(site.log).containsExactly("/feed 200", "/feed 304");
            Map.of(
                            bytes(idp), Reason.SIGNATURE_MISSING,
                            signed(replace(idp, "T13:00", "T12:59")), Reason.METADATA_ROLLED_BACK,
                            signed(replace(idp, " validUntil=\"[^\"]*\"", "")), Reason.MESSAGE_MALFORMED,
                            bytes(replace(text(good), "/login", "/evil")), Reason.DIGEST_MISMATCH,
                            Arrays.copyOf(good, 500), Reason.XML_MALFORMED,
                            signed(replace(idp, "validUntil=\"2030", "validUntil=\"2029")), Reason.EXPIRED)
                    .forEach((bad, reason) -> {
                        site.publish("/feed", bad);
                        assertThat(assertRefused(reason, metadata::refresh))
                                .isSameAs(metadata.refreshFailure().orElseThrow());
                    });
            site.publish("/feed", good);
            metadata.refresh();
            assertThat(metadata.refreshFailure()).isEmpty();
            site.handlers.clear();
            assertRefused(Reason.SERVER_UNAVAILABLE, metadata::refresh);
            assertThat(sp.startLogin(IDP).message().url()).isEqualTo(Federation.LOGIN_URL);
            try (Metadata restarted = loader().follow(url, folder)) {
                assertThat(restarted.entityIds()).containsExactly(IDP);
                assertThat(problems).containsExactly(Reason.SERVER_UNAVAILABLE);
                assertThat(restarted.refreshFailure().orElseThrow().reason()).isEqualTo(Reason.SERVER_UNAVAILABLE);
            }
            clock.advance(Duration.ofHours(1));
            assertRefused(Reason.EXPIRED, () -> sp.startLogin(IDP));
            assertRefused(Reason.SERVER_UNAVAILABLE, () -> loader().follow(url, folder));
            site.publish("/feed", good);
            assertRefused(Reason.EXPIRED, metadata::refresh);
        }
    }

    @Test
    void aSavedCopyIsVerifiedAgain() throws IOException {
        site.publish("/feed", signed(idp));
        loader().follow(url, folder).close();
        site.handlers.clear();
        try (Stream<Path> files = Files.list(folder)) {
            Files.writeString(
                    files.filter(file -> file.toString().endsWith(".xml"))
                            .findAny()
                            .orElseThrow(),
                    idp);
        }
        assertRefused(Reason.SERVER_UNAVAILABLE, () -> loader().follow(url, folder));
    }

    @Test
    void theBackgroundTaskReportsAFailureAndCarriesOn() throws InterruptedException {
        site.publish("/feed", signed(idp));
        try (Metadata metadata = loader().clock(
                        Clock.offset(Clock.systemUTC(), Duration.between(Instant.now(), clock.instant())))
                .refreshEvery(Duration.ofSeconds(1))
                .follow(url, folder)) {
            site.handlers.clear();
            assertThat(problems.poll(60, TimeUnit.SECONDS)).isEqualTo(Reason.SERVER_UNAVAILABLE);
            site.publish(
                    "/feed",
                    signed(replace(
                            Parties.group(text(Parties.sp(Suite.PURE).build().metadata()), "<EntityDescriptor/>"),
                            " ID=",
                            " validUntil='2031-01-01T00:00:00Z' ID=")));
            Reason next;
            do {
                next = problems.poll(60, TimeUnit.SECONDS);
            } while (next == Reason.SERVER_UNAVAILABLE);
            assertThat(next).isEqualTo(Reason.INVALID_ARGUMENT);
            assertThat(metadata.entityIds()).containsExactly(SP);
        }
    }

    @Test
    void thePublishersTimesShortenTheWait() {
        site.publish("/feed", signed(replace(idp, " ID=", " cacheDuration='P0Y0M0DT0H2M0.000S'$0")));
        try (Metadata metadata = loader().follow(url, folder)) {
            clock.advance(Duration.ofSeconds(119));
            metadata.directory().refreshIfDue();
            assertThat(site.log).hasSize(1);
            clock.advance(Duration.ofSeconds(1));
            metadata.directory().refreshIfDue();
            assertThat(site.log).endsWith("/feed 304");
        }
    }

    @Test
    void gzipOfEndlessEmptyMembersIsAFailureLikeAnyOther() throws IOException {
        site.publish("/feed", signed(idp));
        loader().follow(url, folder).close();
        byte[] packed =
                Der.concat(Collections.nCopies(50_000, Edits.gzip(new byte[0])).toArray(byte[][]::new));
        site.handlers.put("/feed", exchange -> {
            exchange.getResponseHeaders().set("Content-Encoding", "gzip");
            site.reply(exchange, 200, packed);
        });
        try (Metadata metadata = loader().follow(url, folder)) {
            assertThat(metadata.entityIds()).containsExactly(IDP);
            assertThat(problems).containsExactly(Reason.SERVER_UNAVAILABLE);
        }
    }

    @Test
    void anUndatedDocumentDoesNotClearTheWayForAnOlderOne() {
        site.publish("/feed", signed(idp));
        try (Metadata metadata = loader().allowNoExpiry().follow(url, folder)) {
            site.publish("/feed", signed(replace(idp, " validUntil=\"[^\"]*\"", "")));
            metadata.refresh();
            site.publish("/feed", signed(replace(idp, "T13:00", "T12:59")));
            assertRefused(Reason.METADATA_ROLLED_BACK, metadata::refresh);
        }
    }

    @Test
    void gzipAndLastModifiedAreUsedAndSizeIsBounded() throws IOException {
        byte[] packed = Edits.gzip(Der.concat(signed(idp), bytes(" ".repeat(1 << 20))));
        String date = "Thu, 31 Jan 2030 11:00:00 GMT";
        site.handlers.put("/feed", exchange -> {
            boolean same = date.equals(exchange.getRequestHeaders().getFirst("If-Modified-Since"));
            exchange.getResponseHeaders().set("Last-Modified", date);
            exchange.getResponseHeaders().set("Content-Encoding", "gzip");
            site.reply(exchange, same ? 304 : 200, same ? new byte[0] : packed);
        });
        for (int limit : new int[] {1000, 100_000}) {
            assertRefused(
                    Reason.LIMIT_EXCEEDED,
                    () -> loader().limits(Limits.defaults().withDocumentBytes(limit))
                            .follow(url, folder));
        }
        try (Metadata metadata = loader().follow(url, folder)) {
            metadata.refresh();
            assertThat(metadata.entityIds()).containsExactly(IDP);
            assertThat(site.log).endsWith("/feed 304");
        }
    }

    @Test
    void aServerThatStallsIsGivenUpOn() {
        CompletableFuture<Void> release = new CompletableFuture<>();
        site.handlers.put("/feed", exchange -> {
            exchange.sendResponseHeaders(200, 100);
            exchange.getResponseBody().flush();
            release.join();
        });
        assertRefused(
                Reason.SERVER_UNAVAILABLE,
                () -> BackChannel.send(
                        BackChannel.client(HttpClient.Redirect.NEVER),
                        BackChannel.request(url.toString()),
                        1000,
                        Duration.ofMillis(300)));
        release.complete(null);
    }

    @Test
    void aRefreshSharesOnlyTheEntitiesThatHaveNotChanged() {
        String sp = text(Parties.sp(Suite.PURE).build().metadata());
        String first =
                replace(Parties.group(idp, sp), "<[\\w:]*EntitiesDescriptor ", "$0validUntil='2030-01-31T12:30:00Z' ");
        site.publish("/feed", signed(first));
        try (Metadata metadata = loader().follow(url, folder)) {
            EntityInfo idpInfo = metadata.info(IDP, SamlRole.IDENTITY_PROVIDER);
            EntityInfo spInfo = metadata.info(SP, SamlRole.SERVICE_PROVIDER);
            String second = replace(replace(first, "T12:30", "T12:45"), "/login", "/moved");
            site.publish("/feed", signed(second));
            metadata.refresh();
            assertThat(metadata.info(SP, SamlRole.SERVICE_PROVIDER)).isSameAs(spInfo);
            assertThat(metadata.info(IDP, SamlRole.IDENTITY_PROVIDER)).isNotSameAs(idpInfo);

            // The shared entity has the new document's end, and takes what its group now says about it.
            clock.advance(Duration.ofMinutes(40));
            assertThat(metadata.keys(SP, SamlRole.SERVICE_PROVIDER)).isNotNull();
            site.publish(
                    "/feed",
                    signed(replace(
                            second,
                            "<[\\w:]*EntitiesDescriptor [^>]*>",
                            "$0<Extensions xmlns='%s'><RegistrationInfo xmlns='%s' registrationAuthority='urn:federation'/></Extensions>"
                                    .formatted(Namespace.MD.uri(), Namespace.MDRPI.uri()))));
            metadata.refresh();
            assertThat(metadata.info(SP, SamlRole.SERVICE_PROVIDER).registration())
                    .isPresent();

            Set<String> entityIds = metadata.entityIds();
            metadata.refresh();
            assertThat(metadata.entityIds()).isSameAs(entityIds);
            clock.advance(Duration.ofMinutes(5));
            assertRefused(Reason.EXPIRED, () -> metadata.keys(SP, SamlRole.SERVICE_PROVIDER));
        }
    }

    @Test
    void aDocumentOnDiskIsVerifiedLikeOneInMemory() {
        FeedReader reader = new FeedReader(
                List.of(PUBLISHER.publicCredential()),
                Policy.defaults(),
                new Timing(clock, Duration.ZERO),
                Limits.defaults(),
                id -> true,
                false,
                null);
        Function<byte[], Set<String>> read = xml -> {
            try (SpooledDocument spooled = SpooledDocument.read(new ByteArrayInputStream(xml), 256)) {
                return reader.apply(XmlSignatures.INSTANCE.octetsOf(spooled), "feed", null)
                        .entities()
                        .keySet();
            }
        };
        // An aggregate is streamed. One entity alone is paged, and so is an aggregate with a child of megabytes.
        String padded = replace(idp, "</md:EntityDescriptor>", ("<x>" + "y".repeat(1000) + "</x>").repeat(2500) + "$0");
        for (String xml : List.of(Parties.group(idp), idp, Parties.group(padded))) {
            byte[] good = signed(xml);
            assertThat(read.apply(good)).containsExactly(IDP);
            assertRefused(
                    Reason.DIGEST_MISMATCH, () -> read.apply(bytes(text(good).replace("/login", "/evil"))));
            assertRefused(Reason.SIGNATURE_MISSING, () -> read.apply(bytes(xml)));
        }
    }

    @Test
    void anUnsignedDownloadNeedsTlsAndCountsAsClassical() throws Exception {
        assertRefused(Reason.INVALID_ARGUMENT, () -> Metadata.loader().follow(url, folder));
        assertRefused(
                Reason.INVALID_ARGUMENT,
                () -> Metadata.loader().allowUnsignedOverTls().query(url, folder));
        SSLContext tls = selfSigned();
        HttpsServer server = HttpsServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        server.setHttpsConfigurator(new HttpsConfigurator(tls));
        server.createContext("/", exchange -> {
            try (exchange) {
                exchange.getResponseHeaders().set("Location", url.toString());
                site.reply(exchange, exchange.getRequestURI().getPath().equals("/moved") ? 302 : 200, bytes(idp));
            }
        });
        server.start();
        site.publish("/feed", bytes(idp));
        URI secure = URI.create("https://localhost:" + server.getAddress().getPort() + "/");
        Metadata.Loader loader = Metadata.loader().clock(clock).allowUnsignedOverTls();
        try {
            assertRefused(Reason.SERVER_UNAVAILABLE, () -> loader.follow(secure, folder));
            loader.httpClient(HttpClient.newBuilder()
                    .sslContext(tls)
                    .followRedirects(HttpClient.Redirect.ALWAYS)
                    .build());
            assertRefused(Reason.SERVER_UNAVAILABLE, () -> loader.follow(secure.resolve("moved"), folder));
            try (Metadata metadata = loader.follow(secure, folder)) {
                assertThat(login(metadata, Parties.ALICE).trustProtection()).isEqualTo(Protection.CLASSICAL);
            }
        } finally {
            server.stop(0);
        }
    }

    private static SSLContext selfSigned() throws Exception {
        PrivateCredential key =
                CredentialGenerator.of(Algorithm.RSA_2048, "CN=localhost").selfSigned();
        KeyStore store = KeyStore.getInstance("JKS");
        store.load(null);
        store.setKeyEntry(
                "server",
                Handles.of(key).key(),
                new char[0],
                key.publicCredential().certificates().toArray(X509Certificate[]::new));
        KeyManagerFactory keys = KeyManagerFactory.getInstance("PKIX");
        keys.init(store, new char[0]);
        TrustManagerFactory trust = TrustManagerFactory.getInstance("PKIX");
        trust.init(store);
        SSLContext context = SSLContext.getInstance("TLS");
        context.init(keys.getKeyManagers(), trust.getTrustManagers(), null);
        return context;
    }

    private VerifiedLogin login(Metadata metadata, Authentication user) {
        ServiceProvider sp = Parties.sp(Suite.PURE).clock(clock).trust(metadata).build();
        return Parties.login(
                sp,
                Parties.idp(Suite.PURE)
                        .clock(clock)
                        .trust(Metadata.loader().parse(sp.metadata()))
                        .build(),
                user);
    }

    @Test
    void anMdqServiceIsAskedOnceForEachEntityAndItsAnswersAreChecked() {
        site.publish(MDQ_IDP, signed(idp));
        site.publish("/mdq/entities/urn%3Aother", signed(idp));
        site.publish("/mdq/entities/urn%3Aunsigned", bytes(idp.replace(IDP + "\"", "urn:unsigned\"")));
        URI base = URI.create(site.url("/mdq"));
        try (Metadata metadata = loader().query(base, folder)) {
            // One answer at a time is still a federation, in which an IdP without a scope names nobody.
            VerifiedLogin login =
                    login(metadata, Authentication.of("alice").withAttribute("subject-id", "a@example.org"));
            assertThat(login.attributes()).isEmpty();
            assertThat(login.trustProtection()).isEqualTo(Protection.POST_QUANTUM);
            for (int i = 0; i < 2; i++) {
                assertRefused(Reason.ISSUER_MISMATCH, () -> metadata.identityProvider("urn:other"));
                assertRefused(Reason.SIGNATURE_MISSING, () -> metadata.identityProvider("urn:unsigned"));
                assertRefused(Reason.PARTNER_UNKNOWN, () -> metadata.identityProvider("../a b?"));
                assertRefused(Reason.PARTNER_UNKNOWN, () -> metadata.identityProvider(".."));
            }
            assertThat(site.log).hasSize(4).contains("/mdq/entities/..%2Fa%20b%3F 404");

            site.publish(
                    MDQ_IDP,
                    signed(text(Parties.idp(Suite.CLASSICAL)
                            .build()
                            .metadata(clock.instant().plus(Duration.ofHours(1))))));
            metadata.refresh();
            assertThat(metadata.skipped().get(IDP).reason()).isEqualTo(Reason.PINNED_KEY_DROPPED);
            site.publish(MDQ_IDP, signed(idp));
            metadata.refresh();
            site.handlers.put(MDQ_IDP, exchange -> site.reply(exchange, 503, new byte[0]));
            assertRefused(Reason.SERVER_UNAVAILABLE, metadata::refresh);
            try (Metadata restarted = loader().query(base, folder)) {
                assertThat(login(restarted, Parties.ALICE).issuer()).isEqualTo(IDP);
            }
            site.handlers.clear();
            metadata.refresh();
            assertRefused(Reason.PARTNER_UNKNOWN, () -> metadata.identityProvider(IDP));
        }
    }

    @Test
    void aRefusalInOneSourceIsNotUndoneByTheNext() {
        Metadata.Loader local = Metadata.loader().clock(clock);
        ServiceProvider sp = Parties.sp(Suite.PURE)
                .clock(clock)
                .trust(local.parse(bytes(Parties.group(idp, idp))))
                .trust(local.parse(bytes(idp)))
                .build();
        assertRefused(Reason.MESSAGE_MALFORMED, () -> sp.startLogin(IDP));
    }

    @Test
    void aDocumentThatWasMadeEarlierIsRefusedEvenAfterARestart() throws IOException {
        UnaryOperator<String> madeAt = time -> replace(
                idp,
                "<md:IDPSSO",
                "<md:Extensions><PublicationInfo xmlns='" + Namespace.MDRPI.uri() + "' creationInstant='2030-01-31T"
                        + time + ":00Z'/></md:Extensions><md:IDPSSO");
        site.publish("/feed", signed(madeAt.apply("11:00")));
        loader().follow(url, folder).close();
        site.publish("/feed", signed(madeAt.apply("10:00").replace("/login", "/old")));
        try (Metadata metadata = loader().follow(url, folder);
                Stream<Path> files = Files.list(folder)) {
            assertThat(problems).containsExactly(Reason.METADATA_ROLLED_BACK);
            assertThat(login(metadata, Parties.ALICE).issuer()).isEqualTo(IDP);
            Path edition = files.filter(file -> file.toString().endsWith(".edition"))
                    .findAny()
                    .orElseThrow();
            Files.writeString(edition, "pqtrust-edition 1 soon -");
            assertRefused(Reason.RECORD_DAMAGED, metadata::refresh);
            Files.delete(edition);
            metadata.refresh();
            assertRefused(Reason.DESTINATION_MISMATCH, () -> login(metadata, Parties.ALICE));
        }
    }

    @Test
    void aDocumentWithoutADateIsNotFollowedByTheOneThatItReplaced() {
        UnaryOperator<String> until =
                day -> replace(idp, "validUntil=\"[^\"]*", "validUntil=\"2030-02-" + day + "T00:00:00Z");
        String dated = replace(
                until.apply("10"),
                "<md:IDPSSO",
                "<md:Extensions><PublicationInfo xmlns='" + Namespace.MDRPI.uri()
                        + "' creationInstant='2030-01-31T11:00:00Z'/></md:Extensions>$0");
        site.publish("/feed", signed(dated));
        try (Metadata metadata = loader().follow(url, folder)) {
            site.publish("/feed", signed(until.apply("11")));
            metadata.refresh();
            site.publish("/feed", signed(dated));
            assertRefused(Reason.METADATA_ROLLED_BACK, metadata::refresh);
        }
    }

    @Test
    void aSourceSpeaksOnlyForTheEntitiesWantedFromItAndNoneHasTooManyKeys() {
        String key = Edits.find(idp, "<md:KeyDescriptor.*</md:KeyDescriptor>");
        String many = idp.replace(IDP + "\"", "urn:many\"").replace(key, key.repeat(33));
        Metadata metadata = Metadata.loader()
                .clock(clock)
                .only(entityId -> !entityId.equals(IDP))
                .parse(bytes(Parties.group(idp, many)));
        assertRefused(Reason.PARTNER_UNKNOWN, () -> metadata.identityProvider(IDP));
        assertRefused(Reason.LIMIT_EXCEEDED, () -> metadata.identityProvider("urn:many"));
        try (Metadata service = loader().only(SP::equals).query(url, folder)) {
            assertRefused(Reason.PARTNER_UNKNOWN, () -> service.identityProvider(IDP));
            assertThat(site.log).isEmpty();
        }
    }
}
