package org.pqtrust.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.pqtrust.core.Algorithm.ECDSA_P256;
import static org.pqtrust.core.Algorithm.ML_DSA_44;
import static org.pqtrust.core.Algorithm.ML_KEM_768;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Base64;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jsoup.Jsoup;
import org.jsoup.nodes.Document;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.pqtrust.core.Algorithm;
import org.pqtrust.core.PublicCredential;
import org.pqtrust.core.Reason;
import org.pqtrust.core.internal.shared.Certificates;
import org.pqtrust.testing.Chromium;
import org.pqtrust.testing.Interop;
import org.pqtrust.testing.Outside;
import org.pqtrust.testing.TestKeys;

class SamlAuditTest {
    private static final String AUDIT = "saml audit @feed.xml";
    private static final String READY = role("SP", key("signing", ML_DSA_44) + key("encryption", ML_KEM_768));
    private static final String BROKEN = role("SP", descriptor("signing", new byte[3]));

    private final Path folder;
    private final Cli cli;

    SamlAuditTest(@TempDir Path folder) {
        this.folder = folder;
        this.cli = new Cli(folder);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            SP  | ecdsa-p256           | x25519            | classical    | true  | CLASSICAL_ENCRYPTION CLASSICAL_SIGNING
            SP  | ml-dsa-44            | ml-kem-768        | post-quantum | false |
            SP  | ml-dsa-44 ecdsa-p256 | x25519 ml-kem-768 | hybrid       | false |
            SP  | ml-dsa-44 ecdsa-p256 | x25519            | classical    | true  | CLASSICAL_ENCRYPTION
            SP  | mldsa44-ed25519-sha512 | ml-kem-768      | post-quantum | false |
            SP  | ml-dsa-44            |                   | post-quantum | true  | NO_ENCRYPTION
            SP  |                      |                   | none         | true  | NO_ENCRYPTION NO_SIGNING_KEY
            IDP | mldsa44-ed25519-sha512 |                 | hybrid       | false |
            IDP | mldsa44-ed25519-sha512 ml-dsa-44 |       | post-quantum | false |
            IDP | ml-dsa-44            | x25519            | classical    | true  | CLASSICAL_IDP_ENCRYPTION
            IDP | rsa-1024 ml-dsa-44   |                   | hybrid       | false | WEAK_KEY
            IDP | rsa-2048             |                   | classical    | false | CLASSICAL_SIGNING
            IDP | falcon-512           |                   | post-quantum | false | EXPERIMENTAL_KEY
            PDP | ml-dsa-44            |                   | none         | false | NO_ROLE
            """)
    void ratesAnEntityByItsKeys(
            String role, String signing, String encryption, String protection, boolean harvestable, String findings)
            throws IOException {
        write(entity("urn:a", role(role, keys("signing", signing) + keys("encryption", encryption))));
        JsonObject report = cli.json(AUDIT);
        assertThat(at(report, "details.0.protection").getAsString()).isEqualTo(protection);
        assertThat(at(report, "counts." + protection).getAsInt()).isEqualTo(1);
        assertThat(at(report, "harvestable").getAsInt()).isEqualTo(harvestable ? 1 : 0);
        assertThat(findings(report)).isEqualTo(words(findings).toList());
        assertThat(Files.readString(Outside.ROOT.resolve("docs/reference/audit.md")))
                .contains(column(report, "next", "finding").stream()
                        .map(name -> "`" + name + "`")
                        .toList());
    }

    @Test
    void aCertificateIsExpiringForItsLast90Days() throws IOException {
        write(entity("urn:a", role("IDP", key("signing", ML_DSA_44))));
        Instant end = TestKeys.publicKey(ML_DSA_44)
                .certificates()
                .get(0)
                .getNotAfter()
                .toInstant();
        Instant notice = end.minus(Duration.ofDays(90));
        assertThat(findings(cli.json(AUDIT + " --at " + notice.minusSeconds(1))))
                .isEmpty();
        assertThat(findings(cli.json(AUDIT + " --at " + notice))).containsExactly("EXPIRING_CERTIFICATE");
        assertThat(findings(cli.json(AUDIT + " --at " + end))).containsExactly("EXPIRING_CERTIFICATE");
        assertThat(findings(cli.json(AUDIT + " --at " + end.plusSeconds(1)))).containsExactly("EXPIRED_CERTIFICATE");
    }

    @Test
    void ranksEntitiesAndStepsAndNamesTheSkipped() throws IOException {
        String classical = role("IDP", key("signing", ECDSA_P256));
        write(
                entity("urn:ready", READY),
                entity("urn:both", classical + READY),
                entity("urn:broken", BROKEN),
                entity("urn:weak", role("IDP", key("signing", Algorithm.RSA_1024))));
        JsonObject report = cli.json(AUDIT);
        assertThat(at(report, "entities").getAsInt()).isEqualTo(3);
        assertThat(column(report, "details", "entityId")).containsExactly("urn:weak", "urn:both", "urn:ready");
        assertThat(column(report, "next", "finding"))
                .containsExactly("SIGNATURE_UNCHECKED", "WEAK_KEY", "SKIPPED", "CLASSICAL_SIGNING");
        assertThat(column(report, "next", "entities")).containsExactly("3", "1", "1", "2");
        assertThat(at(report, "roles.idp.signing.classical").getAsInt()).isEqualTo(2);
        assertThat(at(report, "roles.sp.encryption.post-quantum").getAsInt()).isEqualTo(2);
        assertThat(column(report, "skipped", "reason")).containsExactly("KEY_MALFORMED");
        assertThat(cli.run(AUDIT).succeeded())
                .containsSubsequence(
                        "Entity urn:weak",
                        "(weak, no certificate)",
                        "Replace the weak key",
                        "Skipped urn:broken",
                        "3 (2 classical, 1 post-quantum)",
                        "Weak keys:        1 entity (RSA below 2048 bits)",
                        "4. Classical signing keys only (2 entities)");
        assertThat(cli.run(AUDIT + " --format csv").succeeded().lines())
                .hasSize(5)
                .allMatch(row -> row.split("\",\"", -1).length == 15)
                .anyMatch(row -> row.startsWith("\"urn:broken\",\"\",\"SKIPPED\",\"KEY_MALFORMED: "));
    }

    @Test
    void thePageOpensWithItsFindingAndItsChartsShareAScale() throws IOException {
        writeMixedFederation();
        Document page = Jsoup.parse(cli.run(AUDIT + " --format html").succeeded());
        assertThat(page.select("h1 + p").text())
                .isEqualTo(
                        "Of 4 entities, 1 is ready for quantum computers, 2 receive messages that could be recorded now"
                                + " and decrypted later, and 1 has a key that is too weak already.");
        assertThat(page.text()).contains("read feed.xml as of").doesNotContain(folder.toString());
        assertThat(page.select(".chart tr:has(td:matches(^1$)) .bar div").eachAttr("style"))
                .hasSizeGreaterThan(5)
                .containsOnly("width:20.0%");

        byte[] xml = Files.readAllBytes(write(entity("urn:a", READY)));
        assertThat(cli.pipe(xml, "saml audit - --format html").succeeded())
                .contains("Of 1 entity, 1 is ready for quantum computers, and none receives", "standard input");
    }

    @Test
    @Interop
    void thePageIsAccessibleOnAPhone() throws IOException {
        writeMixedFederation();
        cli.run(AUDIT + " --out @audit.html").succeeded();
        try (Chromium browser = new Chromium(folder)) {
            browser.open(folder.resolve("audit.html").toUri().toString());
            browser.awaitText("Of 4 entities");
            browser.assertAccessible();
        }
    }

    private void writeMixedFederation() throws IOException {
        write(
                entity("https://ready.example.org/a/long/path/that/has/no/spaces/at/all/metadata.xml", READY),
                entity("urn:unencrypted", role("SP", key("signing", ML_DSA_44))),
                entity(
                        "urn:classical",
                        role("SP", keys("signing", "mldsa44-ed25519-sha512") + keys("encryption", "x25519"))),
                entity("urn:weak", role("IDP", keys("signing", "rsa-1024 ml-dsa-44"))),
                entity("urn:broken", BROKEN));
    }

    @Test
    void withACertificateTheSignatureMustVerify() throws IOException {
        write(entity("urn:a", READY));
        cli.key("pq", ML_DSA_44);
        cli.key("ec", ECDSA_P256);
        cli.refuses(1, Reason.SIGNATURE_MISSING, AUDIT + " --cert @pq.crt");
        cli.refuses(2, Reason.INVALID_ARGUMENT, AUDIT + " --require hybrid");

        cli.run("xml sign @feed.xml --key @ec.key --cert @ec.crt --out @ec.xml").succeeded();
        cli.refuses(1, Reason.CLASSICAL_NOT_ALLOWED, "saml audit @ec.xml --cert @ec.crt");
        assertThat(column(cli.json("saml audit @ec.xml --cert @ec.crt --allow-classical"), "next", "finding"))
                .containsExactly("SIGNATURE_CLASSICAL");

        cli.run("xml sign @feed.xml --key @pq.key --cert @pq.crt --out @feed.xml")
                .succeeded();
        assertThat(at(cli.json(AUDIT), "signature").getAsString()).isEqualTo("unchecked");
        assertThat(cli.run(AUDIT + " --cert @pq.crt").succeeded()).contains("valid, post-quantum", "nothing to do");
        cli.refuses(1, Reason.PROTECTION_TOO_LOW, AUDIT + " --cert @pq.crt --require hybrid");
        Path feed = folder.resolve("feed.xml");
        Files.writeString(feed, Files.readString(feed).replace("urn:a", "urn:b"));
        cli.refuses(1, Reason.DIGEST_MISMATCH, AUDIT + " --cert @pq.crt --out @audit.html");
        assertThat(folder.resolve("audit.html")).doesNotExist();
    }

    @Test
    void refusesADocumentWithNothingUsable() throws IOException {
        write(entity("urn:a", BROKEN));
        cli.refuses(1, Reason.MESSAGE_MALFORMED, AUDIT);
        write(entity("urn:a", READY).replace("entityID", "validUntil='2020-01-01T00:00:00Z' entityID"));
        cli.refuses(1, Reason.EXPIRED, AUDIT);
        write("<");
        cli.refuses(1, Reason.XML_MALFORMED, AUDIT);
    }

    @Test
    void theEndingOfTheOutputChoosesItsFormat() throws IOException {
        byte[] xml = Files.readAllBytes(write(entity("urn:a", READY)));
        assertThat(cli.pipe(xml, "saml audit - --out @a.HTML").succeeded()).contains("What to do next", "Written to");
        assertThat(folder.resolve("a.HTML")).content(UTF_8).startsWith("<!DOCTYPE html>");
        assertThat(at(cli.json(AUDIT + " --out @a.csv"), "entities").getAsInt()).isEqualTo(1);
        assertThat(folder.resolve("a.csv")).content(UTF_8).startsWith("\"entity_id\",");
        cli.run(AUDIT + " --format json --out @b.csv").succeeded();
        assertThat(folder.resolve("b.csv")).content(UTF_8).startsWith("{\"ok\":true,\"entities\":1,");
        cli.refuses(2, Reason.FILE_EXISTS, AUDIT + " --out @feed.xml");
        cli.refuses(2, Reason.INVALID_ARGUMENT, AUDIT + " --format pdf");
    }

    @Test
    void entityIdsStayText() throws IOException {
        String id = "=1+1;@A1\"<script>\n\u009b\u202e\udb40\udc01x";
        write(entity(id, READY), entity("-" + id, READY), entity("-" + id, READY));
        String json = cli.run(AUDIT + " --json").succeeded();
        assertThat(json).matches("[ -~]*\\R");
        assertThat(at(JsonParser.parseString(json), "details.0.entityId").getAsString())
                .isEqualTo(id);
        assertThat(cli.run(AUDIT).succeeded()).matches("[ -~\n]*").contains("<script>\\u000a\\u009b\\u202e");
        assertThat(cli.run(AUDIT + " --format html").succeeded())
                .matches("[ -~\n]*")
                .doesNotContain("<script")
                .contains("&quot;&lt;script&gt;");
        assertThat(cli.run(AUDIT + " --format csv").succeeded())
                .hasLineCount(3)
                .contains("\r\n\"'=1+1;'@A1\"\"<script>\\u000a", "\r\n\"'-=1+1")
                .doesNotContain(";@");
    }

    @Test
    void aLongPageIsFoldedAndLosesNobody() throws IOException {
        write(IntStream.range(0, 501)
                .mapToObj(i -> entity("urn:e" + i, i == 0 ? READY : role("SP", "")))
                .toArray(String[]::new));
        assertThat(cli.run(AUDIT + " --format html").succeeded())
                .contains(IntStream.range(0, 501)
                        .mapToObj(i -> ">urn:e" + i + "<")
                        .toList())
                .contains("<summary>251 to 500</summary>", "class=\"none\" style=\"width:99.8%\"")
                .doesNotContain("<details open");
    }

    @ParameterizedTest
    @CsvSource({
        "entities_metadata.xml, 2, 4",
        "idp_metadata_different_sign_and_encrypt_cert.xml, 1, 2",
        "idp_metadata_multi_signing_certs.xml, 1, 3",
        "idp_multiple_descriptors.xml, 2, 4",
        "testshib-providers.xml, 2, 4"
    })
    void realMetadataLoadsWithEveryEntityAndKey(String name, int entities, int keys) {
        Cli data = new Cli(Outside.testData("saml-metadata"));
        JsonObject report = data.json("saml audit @" + name + " --at 2014-04-17");
        assertThat(at(report, "entities").getAsInt()).isEqualTo(entities);
        assertThat(at(report, "counts.classical").getAsInt()).isEqualTo(entities);
        assertThat(report.getAsJsonArray("skipped")).isEmpty();
        assertThat(report.toString().split("\"fingerprint\"", -1)).hasSize(keys + 1);
        if (name.equals("idp_multiple_descriptors.xml")) {
            data.refuses(1, Reason.EXPIRED, "saml audit @" + name);
        } else {
            assertThat(at(data.json("saml audit @" + name + " --at 2027-01-01"), "entities")
                            .getAsInt())
                    .isEqualTo(entities);
        }
    }

    private Path write(String... entities) throws IOException {
        return Files.writeString(
                folder.resolve("feed.xml"),
                "<EntitiesDescriptor xmlns='urn:oasis:names:tc:SAML:2.0:metadata' ID='feed'>"
                        + String.join("", entities) + "</EntitiesDescriptor>");
    }

    private static String entity(String id, String roles) {
        return "<EntityDescriptor entityID='"
                + id.replace("&", "&amp;")
                        .replace("<", "&lt;")
                        .replace("'", "&apos;")
                        .replace("\n", "&#10;") + "'>" + roles + "</EntityDescriptor>";
    }

    private static String role(String kind, String keys) {
        String name = kind + (kind.equals("PDP") ? "Descriptor" : "SSODescriptor");
        return "<" + name + " protocolSupportEnumeration='urn:oasis:names:tc:SAML:2.0:protocol'>" + keys + "</" + name
                + ">";
    }

    private static String keys(String use, String algorithms) {
        return words(algorithms).map(name -> key(use, Algorithm.named(name))).collect(joining());
    }

    private static String key(String use, Algorithm algorithm) {
        PublicCredential key = TestKeys.publicKey(algorithm);
        return descriptor(
                use,
                key.certificates().isEmpty()
                        ? key.publicKey().getEncoded()
                        : Certificates.encode(key.certificates().get(0)));
    }

    private static String descriptor(String use, byte[] der) {
        return "<KeyDescriptor use='" + use + "'><KeyInfo xmlns='http://www.w3.org/2000/09/xmldsig#'><X509Data>"
                + "<X509Certificate>" + Base64.getEncoder().encodeToString(der)
                + "</X509Certificate></X509Data></KeyInfo></KeyDescriptor>";
    }

    private static Stream<String> words(String text) {
        return Stream.of(Objects.toString(text, "").split(" ")).filter(word -> !word.isEmpty());
    }

    private static JsonElement at(JsonElement root, String path) {
        JsonElement value = root;
        for (String step : path.split("\\.", -1)) {
            value = value.isJsonArray()
                    ? value.getAsJsonArray().get(Integer.parseInt(step))
                    : value.getAsJsonObject().get(step);
        }
        return value;
    }

    private static List<String> findings(JsonObject report) {
        return at(report, "details.0.findings").getAsJsonArray().asList().stream()
                .map(JsonElement::getAsString)
                .toList();
    }

    private static List<String> column(JsonObject report, String list, String field) {
        return report.getAsJsonArray(list).asList().stream()
                .map(row -> at(row, field).getAsString())
                .toList();
    }
}
