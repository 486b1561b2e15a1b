package org.pqtrust.hub;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.contentOf;
import static org.pqtrust.testing.Refusals.assertRefused;

import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.pqtrust.core.PqTrustException;
import org.pqtrust.core.Reason;
import org.pqtrust.saml.IdentityProvider;
import org.pqtrust.saml.ServiceProvider;
import org.pqtrust.testing.Ports;

/** A federation's server must not be able to hold the hub up, and its failures must show. */
class FeedsTest {
    private static final String FOLDER = "{folder: partners}";

    private final Visitor visitor = new Visitor();
    private TestHub hub;
    private ServiceProvider sp;
    private IdentityProvider idp;
    private FeedServer server;
    private String base;

    @BeforeEach
    void start(@TempDir Path folder) throws IOException {
        hub = new TestHub(folder, "");
        sp = hub.sp("sp", TestHub.PURE);
        idp = hub.idp("idp", TestHub.PURE);
        Files.delete(folder.resolve("partners/idp.xml"));
        server = new FeedServer(feed(Instant.now().plusSeconds(3600)));
        base = Files.readString(hub.file());
    }

    @AfterEach
    void stop() {
        hub.close();
        server.close();
    }

    @Test
    void aSilentServerDelaysNoStartNoReloadNoLogRotationAndNoStop() throws Exception {
        restart(server.source()).close();
        server.silent = true;
        try (Hub node = restart(server.source())) {
            TestHub.await(() -> server.requests.size() == 2);
            assertThat(hub.login(sp, idp, TestHub.ALICE).nameId()).isNotEmpty();
            Files.move(hub.folder.resolve("audit.log"), hub.folder.resolve("audit.log.1"));
            edit(server.source(), "limits: {requestBytes: 500000}");
            awaitReloads(1);
            TestHub.await(() -> Files.exists(hub.folder.resolve("audit.log")));
            assertThat(node.port()).isPositive();
        }
        // Nothing waited for the download to time out, which would have been reported.
        assertThat(hub.problems).isEmpty();
    }

    @Test
    void anEditAbandonsAReloadThatWaitsForANewSource() throws Exception {
        server.silent = true;
        try (Hub unused = restart(FOLDER)) {
            edit(server.source(), "");
            TestHub.await(() -> server.requests.size() == 1);
            edit(FOLDER, "");
            awaitReloads(1);
            assertThat(metrics()).contains("{outcome=\"abandoned\"} 1.0");
        }
    }

    @Test
    void aReloadThatAFeedMadeFailIsTriedAgain() throws Exception {
        byte[] good = server.feed;
        server.feed = new byte[0];
        try (Hub unused = restart(FOLDER)) {
            edit(server.source(), "");
            TestHub.await(() -> !hub.problems.isEmpty());
            server.feed = good;
            awaitReloads(1);
            assertThat(hub.login(sp, idp, TestHub.ALICE).nameId()).isNotEmpty();
        }
    }

    @Test
    void anEditReadsNoUnchangedSourceButAppliesChangedRules() throws Exception {
        try (Hub unused = restart(server.source())) {
            try (Stream<Path> files = Files.list(hub.folder.resolve("state"))) {
                Files.delete(files.filter(file -> file.toString().endsWith(".xml"))
                        .findAny()
                        .orElseThrow());
            }
            edit(server.source(), "limits: {requestBytes: 500000}");
            awaitReloads(1);
            assertThat(hub.login(sp, idp, TestHub.ALICE).nameId()).isNotEmpty();
            assertThat(server.requests).hasSize(1);

            edit(server.source().replace("ml-dsa-44", "rsa-2048"), "");
            TestHub.await(() -> !hub.problems.isEmpty());
            assertThat(hub.problems).extracting(PqTrustException::reason).containsOnly(Reason.KEY_UNTRUSTED);
        }
    }

    @Test
    void aFeedGetsAnEntityThatAnEarlierSourceLosesAndPinsIt() throws Exception {
        Path file = Files.write(hub.folder.resolve("partners/idp.xml"), idp.metadata());
        Path pins = hub.folder.resolve("state/pins");
        try (Hub unused = restart(server.source())) {
            assertThat(pins).content().doesNotContain("idp.example");
            Files.delete(file);
            TestHub.await(() -> contentOf(pins.toFile()).contains("idp.example"));
            assertThat(hub.login(sp, idp, TestHub.ALICE).nameId()).isNotEmpty();
        }
    }

    @Test
    void anExpiredFeedShowsInReadinessAndMetrics() throws Exception {
        hub.close();
        Instant end = Instant.now().plusSeconds(5).truncatedTo(ChronoUnit.SECONDS);
        server.feed = feed(end);
        try (Hub node = restart(server.source())) {
            TestHub.await(() -> visitor.get(hub.url + "/ready").status() == 503);
            node.reload();
            assertThat(hub.problems).extracting(PqTrustException::reason).contains(Reason.EXPIRED);
            assertThat(visitor.get(hub.url + "/ready?verbose").body()).isEqualTo("not ready\n");
            assertThat(visitor.get(hub.admin + "/ready?verbose").body())
                    .contains("store: works", server.url() + ": read ", "expired " + end, "now failing with EXPIRED");
            String label = "{source=\"" + server.url() + "\"} ";
            assertThat(metrics())
                    .contains(
                            "pqtrust_hub_source_age_seconds" + label,
                            "pqtrust_hub_source_expiry_timestamp_seconds" + label + (double) end.getEpochSecond(),
                            "pqtrust_hub_source_failures_total" + label)
                    .doesNotContain("failures_total" + label + "0", "secret");

            edit(server.source().replace("}", ", neededForReady: false}"), "");
            TestHub.await(() -> visitor.get(hub.url + "/ready").status() == 200);
        }
    }

    @Test
    void aFeedIsFetchedThroughItsProxy() throws Exception {
        // Nothing listens at the URL, so only the proxy can have answered.
        String url = "http://127.0.0.1:" + Ports.reserve() + "/feed";
        String source = "{url: '" + url + "', signedBy: ml-dsa-44.crt, proxy: '%s'}";
        restart(source.formatted("http://" + server.address())).close();
        assertThat(server.requests).containsExactly(URI.create(url));
        assertThat(assertRefused(
                        Reason.INVALID_ARGUMENT, () -> restart(source.formatted("user:hunter2@" + server.address()))))
                .hasMessageContaining("needs no password")
                .hasMessageNotContaining("hunter2");
        assertRefused(Reason.INVALID_ARGUMENT, () -> restart("{folder: partners, proxy: '" + server.address() + "'}"));
    }

    @Test
    void aCheckAppliesThePinsAndLeavesARunningHubsStateAlone() throws Exception {
        try (Hub unused = restart(server.source())) {
            Map<Path, String> before = state();
            assertThat(HubCheck.run(hub.file()).partners()).isEqualTo(2);
            server.feed = feed(Instant.now().plusSeconds(7200));
            assertThat(HubCheck.run(hub.file()).warnings()).isEmpty();
            server.feed = feed(Instant.now().plusSeconds(60));
            assertThat(assertRefused(Reason.METADATA_ROLLED_BACK, () -> HubCheck.run(hub.file())))
                    .hasMessageContaining(hub.folder.resolve("state").toString());
            server.feed = new byte[0];
            assertRefused(Reason.XML_MALFORMED, () -> HubCheck.run(hub.file()));
            assertThat(state()).isEqualTo(before);
        }
        edit(FOLDER, "store: redis://127.0.0.1:" + Ports.reserve());
        assertRefused(Reason.STORE_UNAVAILABLE, () -> HubCheck.run(hub.file()));
        Files.writeString(hub.file(), base.replace("audit.log", "absent/audit.log"));
        assertRefused(Reason.FILE_UNWRITABLE, () -> HubCheck.run(hub.file()));
    }

    @Test
    void aCheckNamesThePartnersThatTheHubWouldRefuse() throws IOException {
        hub.idp("old", TestHub.CLASSICAL);
        Map<String, PqTrustException> unusable = HubCheck.run(hub.file()).unusablePartners();
        assertThat(unusable).containsOnlyKeys("https://old.example");
        assertThat(unusable.get("https://old.example").reason()).isEqualTo(Reason.CLASSICAL_NOT_ALLOWED);
    }

    private Map<Path, String> state() throws IOException {
        try (Stream<Path> files = Files.list(hub.folder.resolve("state"))) {
            return files.collect(Collectors.toMap(file -> file, file -> contentOf(file.toFile(), UTF_8)));
        }
    }

    private byte[] feed(Instant end) {
        return FeedServer.signed(idp.metadata(end));
    }

    /** Lists a source after the folder of partners. {@link #FOLDER} stands for none. */
    private void edit(String source, String settings) throws IOException {
        String yaml = source.equals(FOLDER) ? base : base.replace(FOLDER, FOLDER + ", " + source);
        Files.move(
                Files.writeString(hub.folder.resolve("next.yaml"), yaml + settings),
                hub.file(),
                StandardCopyOption.ATOMIC_MOVE);
    }

    private Hub restart(String source) throws IOException {
        hub.close();
        edit(source, "");
        return Hub.start(hub.file(), hub.problems::add);
    }

    private String metrics() {
        return visitor.get(hub.admin + "/metrics").body();
    }

    private void awaitReloads(int count) throws InterruptedException {
        TestHub.await(() -> metrics().contains("pqtrust_hub_reloads_total{outcome=\"done\"} " + count + ".0"));
    }
}
