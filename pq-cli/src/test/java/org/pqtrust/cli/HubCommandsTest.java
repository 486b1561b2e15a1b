package org.pqtrust.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonObject;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.pqtrust.core.Reason;
import org.pqtrust.testing.Edits;
import org.pqtrust.testing.Ports;

class HubCommandsTest {
    @TempDir
    Path folder;

    @Test
    void initWritesAFolderOnceAndServeNamesAFaultyLine() throws IOException {
        Cli cli = new Cli(folder);
        Path config = Path.of(cli.json("hub init --out @hub --url https://hub.example")
                .get("config")
                .getAsString());
        cli.refuses(2, Reason.FILE_EXISTS, "hub init --out @hub");
        Files.writeString(config, Files.readString(config).replace("auditLog:", "log:"));
        cli.refuses(2, Reason.INVALID_ARGUMENT, "hub serve --config @hub/hub.yaml");
        assertThat(cli.run("hub serve --config @hub/hub.yaml").err()).contains("line 5: \"log\"");
        cli.refuses(2, Reason.FILE_UNREADABLE, "hub serve --config @absent.yaml");
    }

    @Test
    void checkListsWarningsAndFailsOnThemOnlyIfStrict() throws IOException {
        Cli cli = new Cli(folder);
        cli.json("hub init --out @hub");
        String check = "hub check --config @hub/hub.yaml";
        assertThat(cli.run(check + " --strict").succeeded()).contains("The hub can start.");
        Files.writeString(folder.resolve("hub/partners/broken.xml"), "<");
        JsonObject report = cli.json(check);
        assertThat(report.keySet()).containsExactly("ok", "partners", "unusablePartners", "warnings");
        assertThat(report.get("warnings").toString()).contains("\"reason\":\"XML_MALFORMED\"", "broken.xml");
        cli.refuses(1, Reason.XML_MALFORMED, check + " --strict");
        cli.refuses(2, Reason.FILE_UNREADABLE, "hub check --config @absent.yaml");
    }

    @Test
    void serveExitsWhenMemoryRunsOut() throws Exception {
        new Cli(folder).json("hub init --out @hub --url http://127.0.0.1:" + Ports.reserve());
        Path log = folder.resolve("err");
        Process hub = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-Xmx48m",
                        "-XX:TieredStopAtLevel=1",
                        "-cp",
                        System.getProperty("java.class.path"),
                        Main.class.getName(),
                        "hub",
                        "serve",
                        "--config",
                        folder.resolve("hub/hub.yaml").toString())
                .redirectError(log.toFile())
                .start();
        try {
            assertThat(hub.inputReader().readLine()).startsWith("Serving");
            Files.move(
                    Files.write(folder.resolve("large"), new byte[48 << 20]), folder.resolve("hub/partners/large.xml"));
            assertThat(hub.waitFor(2, TimeUnit.MINUTES)).isTrue();
            assertThat(hub.exitValue()).isEqualTo(3);
            assertThat(log).content().contains("LIMIT_EXCEEDED: The hub ran out of memory");
        } finally {
            hub.destroyForcibly();
        }
    }

    @Test
    void capacityReportsAsTextJsonAndAPage() throws IOException {
        Cli cli = new Cli(folder);
        byte[] log = Edits.bytes("time,path\n2024-09-16T10:00Z,/oidc/token\nnoise\n");
        Files.write(folder.resolve("log"), log);
        assertThat(cli.pipe(log, "capacity - --rates surfconext").succeeded())
                .contains("could not be parsed: 1.", "Today");
        Files.writeString(
                folder.resolve("own.yaml"),
                "suites: {own: {saml: ed25519, jwt: ed25519, tls: ed25519, keyExchange: x25519}}");
        JsonObject report = cli.json("capacity @log --mapping @own.yaml --html @plan.html");
        assertThat(report.getAsJsonObject("work").get("jwtSign").getAsInt()).isEqualTo(3);
        assertThat(report.getAsJsonObject("rates").keySet()).containsExactly("ed25519", "x25519");
        assertThat(report.getAsJsonArray("suites")
                        .get(0)
                        .getAsJsonObject()
                        .get("peak")
                        .getAsDouble())
                .isPositive();
        assertThat(Files.readString(folder.resolve("plan.html"))).contains("Load over time");
        cli.refuses(2, Reason.FILE_EXISTS, "capacity @log --rates surfconext --html @log");
        cli.refuses(2, Reason.INVALID_ARGUMENT, "capacity @log --window 0");
        cli.refuses(2, Reason.FILE_UNREADABLE, "capacity @absent");
        cli.refuses(1, Reason.MESSAGE_MALFORMED, "capacity @own.yaml");
    }
}
