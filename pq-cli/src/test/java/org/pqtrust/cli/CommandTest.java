package org.pqtrust.cli;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.entry;

import com.google.gson.JsonObject;
import java.io.IOException;
import java.net.URLEncoder;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;
import java.util.HexFormat;
import java.util.List;
import java.util.Objects;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.pqtrust.core.Algorithm;
import org.pqtrust.core.Reason;

class CommandTest {
    private static final String PARTIES = " --audience urn:sp --recipient https://sp.example.org/acs";
    private static final String RESPOND =
            "saml respond --key @idp.key --cert @idp.crt --issuer urn:idp --name-id alice" + PARTIES;
    private static final String VERIFY = "saml verify @r.xml --idp-cert @idp.crt" + PARTIES;

    @TempDir
    Path folder;

    private Cli cli;

    @BeforeEach
    void writeKeys() {
        cli = new Cli(folder);
        cli.key("idp", Algorithm.ML_DSA_44);
        cli.key("kem", Algorithm.ML_KEM_768);
    }

    @ParameterizedTest
    @CsvSource({
        "pure,post-quantum,",
        "composite,hybrid,--require hybrid",
        "separate,hybrid,--idp-cert @demo/idp-classical.crt --key @demo/sp-encryption-classical.key",
        "classical,classical,--allow-classical"
    })
    void theDemoLogsInAndItsFilesVerify(String mode, String protection, String flags) {
        JsonObject report = cli.json("demo --out @demo --mode " + mode);
        assertThat(report.get("protection").getAsString()).isEqualTo(protection);
        assertThat(report.get("encryption").getAsString()).isEqualTo(protection);
        assertThat(report.getAsJsonArray("steps")).hasSize(4);
        String verify = "saml verify @demo/response.xml --idp-cert @demo/idp.crt --key @demo/sp-encryption.key "
                + Objects.toString(flags, "");
        assertThat(cli.json(
                                verify,
                                "--audience",
                                report.get("sp").getAsString(),
                                "--recipient",
                                report.get("recipient").getAsString(),
                                "--in-response-to",
                                report.get("inResponseTo").getAsString())
                        .get("nameId"))
                .isEqualTo(report.get("nameId"));
    }

    @Test
    void theDemoNamesAlgorithmsAndProviders() {
        assertThat(cli.run("demo").succeeded())
                .containsPattern("ml-dsa-65 on (Conscrypt|Bouncy Castle)")
                .containsPattern("1\\. SP signs the request +ml-dsa-65 +\\d+ +[\\d.]+ ms");
        cli.refuses(2, Reason.FILE_EXISTS, "demo --out @");
    }

    @Test
    void protectedKeysGoFromGenerationToALogin() throws IOException {
        Files.write(folder.resolve("pw"), "sécret\r\n".getBytes(UTF_16));
        Files.writeString(folder.resolve("wrong"), "other");
        cli.json("key generate --algorithm ML-DSA-65 --subject CN=a --key @a.p12 --cert @a.der --password-file @pw");
        cli.json(
                "key generate --algorithm ml-kem-512 --subject CN=b --key @b.pem --cert @b.crt --issuer-key @a.p12 --password-file @pw");
        cli.json(
                "saml respond --key @a.p12 --password-file @pw --issuer urn:idp --sign both --encrypt-to @b.crt --in-response-to _1 --attribute role=a=b --out @r.xml"
                        + PARTIES,
                "--name-id",
                "@zoë\u202e\nx");
        String verify =
                "saml verify @r.xml --idp-cert @a.der --key @b.pem --issuer urn:idp --in-response-to _1 --require-encryption post-quantum"
                        + PARTIES;
        JsonObject report = cli.json(verify + " --password-file @pw");
        assertThat(report.get("nameId").getAsString()).isEqualTo("@zoë\u202e\nx");
        assertThat(report.get("attributes")).hasToString("{\"role\":[\"a=b\"]}");
        assertThat(report.get("encryption").getAsString()).isEqualTo("post-quantum");
        assertThat(cli.run(verify + " --password-file @pw").succeeded()).contains("@zoë\\u202e\\u000ax");
        cli.refuses(2, Reason.PASSWORD_REQUIRED, verify);
        cli.refuses(2, Reason.PASSWORD_WRONG, verify + " --password-file @wrong");
    }

    @Test
    void aResponseIsReadHoweverItWasSaved() {
        String xml = cli.run(RESPOND).succeeded();
        String base64 = Base64.getMimeEncoder().encodeToString(xml.getBytes(UTF_8));
        List<String> forms = List.of(
                xml,
                "\uFEFF\r\n" + xml + "\r\n",
                base64 + "\n",
                URLEncoder.encode(base64.replace("\r\n", ""), UTF_8),
                "RelayState=%2F&SAMLResponse=" + URLEncoder.encode(base64, UTF_8) + "\r\n",
                "SAMLResponse=" + base64);
        for (String form : forms) {
            for (Charset charset : List.of(UTF_8, UTF_16LE)) {
                assertThat(cli.pipe(form.getBytes(charset), VERIFY.replace("@r.xml", "-"))
                                .succeeded())
                        .contains("alice");
            }
        }
    }

    @Test
    void aBadResponseGetsItsReasonAndStatusOne() throws IOException {
        cli.key("other", Algorithm.ML_KEM_768);
        cli.json(RESPOND + " --encrypt-to @kem.crt --out @r.xml");
        cli.refuses(1, Reason.DECRYPTION_KEY_MISSING, VERIFY);
        cli.refuses(1, Reason.DECRYPTION_FAILED, VERIFY + " --key @other.key");
        cli.refuses(1, Reason.PROTECTION_TOO_LOW, VERIFY + " --key @kem.key --require hybrid");
        cli.refuses(1, Reason.ISSUER_MISMATCH, VERIFY + " --key @kem.key --issuer urn:other");
        cli.refuses(1, Reason.IN_RESPONSE_TO_MISMATCH, VERIFY + " --key @kem.key --in-response-to _1");
        cli.refuses(1, Reason.NOT_YET_VALID, VERIFY + " --key @kem.key --at 2001-01-01");
        cli.json(RESPOND + " --in-response-to _1 --out @r.xml");
        cli.refuses(1, Reason.IN_RESPONSE_TO_MISMATCH, VERIFY);
        cli.refuses(1, Reason.ENCRYPTION_REQUIRED, VERIFY + " --require-encryption classical");
        String xml = Files.readString(folder.resolve("r.xml"));
        for (var bad : List.of(
                entry("", Reason.XML_MALFORMED),
                entry("not xml!", Reason.XML_MALFORMED),
                entry(xml.substring(0, 900), Reason.XML_MALFORMED),
                entry("<!DOCTYPE a>" + xml, Reason.DTD_FORBIDDEN),
                entry(xml + " ".repeat(5 << 20), Reason.LIMIT_EXCEEDED),
                entry("A".repeat(17 << 20), Reason.LIMIT_EXCEEDED))) {
            Files.writeString(folder.resolve("r.xml"), bad.getKey());
            cli.refuses(1, bad.getValue(), VERIFY);
        }
    }

    @Test
    void aFailedCommandLeavesNoFileAndLosesNone() throws IOException {
        cli.key("rsa", Algorithm.RSA_2048);
        Files.write(folder.resolve("store.jks"), HexFormat.of().parseHex("feedfeed00000002"));
        Files.writeString(folder.resolve("pw"), "secret");
        Files.writeString(folder.resolve("latin"), "sécret", ISO_8859_1);
        String[] before = folder.toFile().list();
        String generate = "key generate --subject CN=a --key @new.key --cert @new.crt --algorithm ";
        cli.refuses(2, Reason.KEY_UNUSABLE, generate + "ml-kem-768");
        cli.refuses(2, Reason.INVALID_ARGUMENT, generate + "kyber");
        cli.refuses(2, Reason.INVALID_ARGUMENT, generate + "ml-dsa-44 --password-file -");
        cli.refuses(2, Reason.FILE_EXISTS, generate.replace("new.key", "idp.key") + "ml-dsa-44");
        cli.refuses(1, Reason.CLASSICAL_NOT_ALLOWED, RESPOND + " --encrypt-to @rsa.crt --out @r.xml");
        cli.refuses(
                1,
                Reason.CLASSICAL_NOT_ALLOWED,
                RESPOND.replace("@idp", "@rsa") + " --require post-quantum --out @r.xml");
        cli.refuses(2, Reason.KEY_MISMATCH, RESPOND.replace("idp.crt", "rsa.crt") + " --out @r.xml");
        cli.refuses(2, Reason.FILE_EXISTS, RESPOND + " --out @idp.key");
        cli.refuses(2, Reason.FILE_EXISTS, RESPOND + " --out @store.jks");
        cli.refuses(2, Reason.FILE_EXISTS, RESPOND + " --password-file @pw --out @pw");
        cli.refuses(2, Reason.INVALID_ARGUMENT, generate + "ml-dsa-44 --password-file @latin");
        cli.refuses(2, Reason.FILE_UNWRITABLE, RESPOND + " --out @no/r.xml");
        assertThat(folder.toFile().list()).containsExactlyInAnyOrder(before);
    }

    @Test
    void signedMetadataGivesTheKeysAndTheIssuer() {
        String metadata = "saml metadata --cert @idp.crt --login-url https://idp.example.org --out @m.xml --entity-id ";
        String verify = VERIFY.replace("--idp-cert @idp.crt", "--idp-metadata @m.xml");
        cli.json(RESPOND + " --out @r.xml");
        cli.json(metadata + "urn:idp");
        cli.json("xml sign @m.xml --key @idp.key --out @m.xml");
        assertThat(cli.json(verify).get("issuer").getAsString()).isEqualTo("urn:idp");
        cli.refuses(2, Reason.INVALID_ARGUMENT, verify + " --idp-cert @idp.crt");
        cli.json(metadata + "urn:other");
        cli.refuses(1, Reason.PARTNER_UNKNOWN, verify);
        cli.refuses(1, Reason.ISSUER_MISMATCH, verify + " --issuer urn:other");
        cli.json(metadata + "urn:idp --valid-until 2001-01-01");
        cli.refuses(1, Reason.EXPIRED, verify);
        cli.refuses(2, Reason.INVALID_ARGUMENT, metadata + "urn:idp --accept-artifacts");
    }

    @Test
    void wrongUsageGetsStatusTwo() {
        for (String line : List.of(
                "saml",
                "sml",
                "saml verify",
                VERIFY + " --at yesterday",
                VERIFY + " --require strong",
                RESPOND + " --sign all")) {
            cli.refuses(2, Reason.INVALID_ARGUMENT, line);
        }
        cli.refuses(2, Reason.FILE_UNREADABLE, VERIFY);
        assertThat(cli.run("saml verify --help").succeeded()).contains("--allow-classical", "Exit status");
    }
}
