package org.pqtrust.cli.capacity;

import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.entry;
import static org.assertj.core.api.Assertions.within;
import static org.pqtrust.testing.Refusals.assertRefused;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.pqtrust.core.Algorithm;
import org.pqtrust.core.Reason;
import org.pqtrust.testing.Edits;

class CapacityPlanTest {
    /** Tables III and IV of the SURFconext study. */
    private static final String COUNTS = """
            path,requests
            /idp/metadata,5070
            /idp/single-sign-on,2356773
            /idp/unsolicited-single-sign-on,778
            /proxy/idps-metadata,659
            /sp/consume-assertion,1602601
            /sp/metadata,57
            /login/saml2/sso/oidcng,110674
            /oidc/authorize,285298
            /oidc/introspect,409486
            /oidc/token,134428
            /oidc/userinfo,328144
            /saml2/authenticate/oidcng,169763
            """;

    private static final CostMapping MAPPING = CostMapping.read(null);

    private static Traffic read(byte[] log) {
        return Traffic.read(new ByteArrayInputStream(log), "log", MAPPING, 60);
    }

    private static CapacityPlan plan(String log) {
        return CapacityPlan.of(read(Edits.bytes(log)), MAPPING, AlgorithmRates.surfconext(), 86_400, 0);
    }

    private static CapacityPlan.Load load(CapacityPlan plan, String suite) {
        return plan.loads().stream()
                .filter(load -> load.suite().equals(suite))
                .findFirst()
                .orElseThrow();
    }

    private static AlgorithmRates rates(String table) {
        return AlgorithmRates.read(new ByteArrayInputStream(Edits.bytes(table)), "rates");
    }

    @Test
    void aRowOfTotalsIsNotCountedAgainAndATitleIsPassedOver() {
        assertThat(plan(COUNTS + "Total,5403731\n").work())
                .isEqualTo(plan(COUNTS).work());
        assertThat(rates("sep=;\nRates\nalgorithm;sign;verify\nrsa-2048;1;2\n").byName())
                .containsOnlyKeys("rsa-2048");
        assertRefused(Reason.INVALID_ARGUMENT, () -> rates("Rates\n".repeat(10) + "algorithm;sign;verify\n"));
    }

    @Test
    void theSeparatorIsTheOneThatSetsThePathColumnApart() {
        for (String table : List.of(
                "path|requests\n/oidc/token|7",
                "path,requests,\"note; free\"\n/oidc/token,7,a;b",
                "path;requests;note\tfree\n/oidc/token;7;a,b",
                "path\tnote\trequests\n\"/oidc/token\"\t\t7",
                "path,requests,% requests\n/oidc/token,7,100",
                "path;\n" + "/oidc/token;\n".repeat(7))) {
            assertThat(plan(table).work()).as(table).isEqualTo(new OperationCounts(7, 0, 0, 21, 0));
        }
        assertThat(plan("Path,HTTP code\n/oidc/token,500").failed()).isEqualTo(1);
        assertThat(rates("algorithm|sign|verify\nrsa-2048|1.5|2").byName())
                .containsExactly(entry("rsa-2048", new AlgorithmRates.Rate(1.5, 2)));
    }

    @Test
    void theStudysCountsGiveTheLoadsThatTheManualWorksOut(@TempDir Path folder) throws IOException {
        CapacityPlan plan = plan(COUNTS);
        assertThat(plan.work()).isEqualTo(new OperationCounts(5_403_731, 1_778_150, 1_883_038, 403_284, 737_630));
        List<String> suites = List.of("Today", "ML-DSA, X25519MLKEM768", "ML-DSA, ML-KEM-512");
        assertThat(suites)
                .map(suite -> CapacityPlan.percent(load(plan, suite).average()))
                .containsExactly("3.75%", "1.49%", "0.65%");
        assertThat(load(plan, "Today").peak()).isNull();
        CostMapping server = CostMapping.read(Files.writeString(folder.resolve("m.yaml"), "keyExchange: server"));
        CapacityPlan lighter =
                CapacityPlan.of(read(Edits.bytes(COUNTS)), server, AlgorithmRates.surfconext(), 86_400, 579_266);
        assertThat(suites)
                .map(suite -> CapacityPlan.percent(load(lighter, suite).average()))
                .containsExactly("3.53%", "1.03%", "0.61%");
        CapacityPlan.Load hashBased = load(lighter, "SLH-DSA, HQC");
        assertThat(hashBased.peak()).isCloseTo(hashBased.average() * 579_266 * 24 / 5_403_731, within(1e-9));
        assertThat(hashBased.cores()).isEqualTo(4);
    }

    @Test
    void everyFormatOfOneLogGivesTheSameWork() throws IOException {
        String table = """
                time,backend-app,path,http-code
                2024-09-16T10:00:01Z,engine,/authentication/sp/consume-assertion,200
                2024-09-16 12:00:59+0200,engine,/authentication/sp/consume-assertion?x=/oidc/token,500
                1726480920,oidc,/oidc/token,400
                2024-09-16T10:02:00.5,oidc,/oidc/tokens,200
                """;
        String json = """
                {"@timestamp":"2024-09-16T10:00:01Z","backend-app":"engine","path":"/sp/consume-assertion","http-code":200,"x":{"path":1}}
                {"time":1726480859000,"path":"/sp/consume-assertion","status":"500"}
                {"time":"2024-09-16T10:02:00Z","path":"/oidc/token","status":400}
                {"time":"2024-09-16T10:02:00Z","path":"/","status":200}
                """;
        String access = """
                192.0.2.1 - - [16/Sep/2024:10:00:01 +0000] "POST /sp/consume-assertion HTTP/1.1" 200 5 "-" "A \\"browser\\""
                192.0.2.1 - bo [16/Sep/2024:03:00:59 -0700] "POST /sp/consume-assertion HTTP/1.1" 500 -
                2001:db8::1 - - [16/Sep/2024:10:02:00 +0000] "POST /oidc/token HTTP/2.0" 400 5
                192.0.2.1 - - [16/Sep/2024:10:02:00 +0000] "GET / HTTP/1.1" 200 5""";
        for (byte[] log : List.of(
                Edits.bytes(table),
                Edits.bytes(json),
                Edits.bytes(access),
                Edits.gzip(Edits.bytes(access)),
                table.getBytes(UTF_16),
                json.getBytes(UTF_16LE),
                json.getBytes(Charset.forName("UTF-32BE")),
                access.getBytes(Charset.forName("UTF-32LE")),
                Edits.gzip(table.getBytes(UTF_16)),
                Edits.bytes("\uFEFF" + table.replace("\n", "\r\n\r\n")),
                Edits.bytes(table.replace("\n", "\r")),
                Edits.bytes(table.replace(",", ";")),
                Edits.bytes(table.replace(",200", ",200.0").replace(",500", ",5.00E+02")),
                Edits.bytes(table.replace(",", "\t")),
                Edits.bytes(table.replaceAll("[^,\n]+", "\"$0\"")))) {
            Traffic traffic = read(log);
            assertThat(traffic.windows)
                    .as(Edits.text(log))
                    .containsExactly(
                            entry(28_774_680L, new OperationCounts(2, 1, 2, 0, 0)),
                            entry(28_774_682L, new OperationCounts(2, 0, 0, 3, 0)));
            assertThat(List.of(traffic.unparsed, traffic.unmapped, traffic.failed))
                    .containsExactly(0L, 1L, 2L);
        }
    }

    @Test
    void thePeakIsTheBusiestWindowAndQuietOnesCount() {
        CapacityPlan plan = plan(
                "time;path;count\n2024-09-16 10:00;/oidc/authorize;\"600 000\"\n2024-09-16 10:03;/oidc/authorize;200.000\n");
        double handshake = 1 / 4152.56 + 1 / 15_293.55 + 1 / 29_449.67;
        CapacityPlan.Load today = load(plan, "Today");
        assertThat(today.peak()).isCloseTo(10_000 * handshake, within(1e-9));
        assertThat(today.average()).isCloseTo(800_000 * handshake / 240, within(1e-9));
        assertThat(today.cores()).isEqualTo(6);
        assertThat(today.overTime()).hasSize(4).containsSequence(0.0, 0.0);
        assertThat(today.addedBytesPerSecond()).isZero();
        int today2048 = Algorithm.RSA_2048.publicKeyBytes() + 2 * 256 + 2 * 32;
        assertThat(load(plan, "ML-DSA, ML-KEM-512").addedBytesPerSecond())
                .isCloseTo((1312 + 2 * 2420 + 800 + 768 - today2048) * 800_000L / 240.0, within(1e-3));
    }

    @Test
    void linesThatCannotBeParsedAreCountedAndNamed() {
        String good =
                "{\"time\":\"2024-09-16T10:00:01Z\",\"application\":\"pqtrust-hub\",\"path\":\"/oidc/token\",\"status\":200}";
        CapacityPlan plan = plan(String.join(
                "\n",
                good,
                "noise",
                good.replace("09-16", "19-16"),
                good.replace("200", "2000"),
                good + "x",
                good.substring(0, 40),
                "x".repeat(200_000),
                "{\"path\":\"/a\"}",
                "{\"a\":" + "[".repeat(60_000),
                "",
                good));
        assertThat(plan.work()).isEqualTo(new OperationCounts(2, 0, 0, 4, 0));
        assertThat(plan.firstUnparsed()).containsExactly(2L, 3L, 4L, 5L, 6L, 7L, 8L, 9L);
        assertThat(plan.summary()).contains("Lines that could not be parsed: 8. The first are 2, 3, 4, 5, 6, 7, 8, 9.");
    }

    @Test
    void whatIsNoLogIsRefused() throws IOException {
        assertRefused(Reason.MESSAGE_MALFORMED, () -> plan(""));
        assertRefused(Reason.MESSAGE_MALFORMED, () -> plan("one\ntwo"));
        byte[] cut = Arrays.copyOf(Edits.gzip(Edits.bytes(COUNTS)), 100);
        assertRefused(Reason.MESSAGE_MALFORMED, () -> read(cut));
        String years = LongStream.range(0, 500_001)
                .mapToObj(i -> (1_700_000_000 + 60 * i) + ",/\n")
                .collect(Collectors.joining("", "time,path\n", ""));
        assertRefused(Reason.LIMIT_EXCEEDED, () -> plan(years));
    }

    @Test
    void ownRulesSuitesAndRatesCountAndNamesStayText(@TempDir Path folder) throws IOException {
        CostMapping mapping = CostMapping.read(Files.writeString(folder.resolve("m.yaml"), """
                requests: [{path: /oidc/token, jwtSign: 1}, {path: /own, samlVerify: 2, failed: {}}]
                suites:
                  <b>: {saml: ed25519, jwt: ed25519, tls: ed25519, keyExchange: x25519}
                  other: {saml: ml-dsa-44, jwt: ed25519, tls: ed25519, keyExchange: x25519}
                """));
        Traffic traffic = Traffic.read(
                new ByteArrayInputStream(Edits.bytes(
                        "time,path,status\n2024-09-16,/oidc/token,200\n2024-09-16,/own,200\n2024-09-16,/own,404")),
                "log",
                mapping,
                1);
        CapacityPlan plan = CapacityPlan.of(
                traffic, mapping, rates("Algorithm;Sign;Verify\nEd25519;2,5;1 000\n;;\nx25519;1,0E+01;10\n"), 1, 0);
        assertThat(load(plan, "<b>").average()).isCloseTo(4 / 2.5 + 2 / 1000.0 + 6 / 10.0, within(1e-9));
        assertThat(plan.withoutRates()).containsExactly("other");
        assertThat(CapacityPage.of(plan, "<b>.log"))
                .contains("&lt;b&gt;", "<svg", "class=\"limit\"")
                .doesNotContain("<b>");
        assertThat(assertRefused(
                        Reason.INVALID_ARGUMENT,
                        () -> CapacityPlan.of(traffic, mapping, rates("algorithm,sign,verify"), 1, 0)))
                .hasMessageContaining("ed25519");
        for (String table : List.of(
                "",
                "a,b,c",
                "algorithm,sign,verify\na,0,1",
                "algorithm,sign,verify\na,1",
                "algorithm,sign,verify\na,1,1\nA,1,1")) {
            assertRefused(Reason.INVALID_ARGUMENT, () -> rates(table));
        }
        Path wrong = Files.writeString(
                folder.resolve("m.yaml"),
                "suites:\n  a: {saml: ml-kem-512, jwt: ed25519, tls: ed25519, keyExchange: x25519}");
        assertThat(assertRefused(Reason.KEY_UNUSABLE, () -> CostMapping.read(wrong)))
                .hasMessageContaining("line 2");
    }
}
