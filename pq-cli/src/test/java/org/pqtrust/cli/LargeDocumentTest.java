package org.pqtrust.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.pqtrust.core.Algorithm;
import org.pqtrust.testing.Outside;

/** Runs the commands in a heap that is too small to hold the document and its result. */
class LargeDocumentTest {
    @TempDir
    Path folder;

    private Outside.Result run(Path temporary, String line) {
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-Xmx32m",
                "-XX:+UseSerialGC",
                // Each run is too short to repay the optimising compiler.
                "-XX:TieredStopAtLevel=1",
                "-Djava.io.tmpdir=" + temporary,
                "-cp",
                System.getProperty("java.class.path"),
                Main.class.getName()));
        command.addAll(List.of(line.split(" ")));
        return Outside.run(new ProcessBuilder(command).directory(folder.toFile()));
    }

    @Test
    void aDocumentIsSignedEncryptedDecryptedAndVerifiedAndLeavesNoTemporaryFile() throws IOException {
        Cli cli = new Cli(folder);
        cli.key("signer", Algorithm.ML_DSA_44);
        cli.key("kem", Algorithm.ML_KEM_768);
        try (Writer xml = Files.newBufferedWriter(folder.resolve("large.xml"))) {
            xml.write("<payments><batch>");
            for (int i = 0; i < 40_000; i++) {
                xml.write("<payment Id=\"p" + i + "\"><to>M\u00fcller &amp; S\u00f6hne</to></payment>\n");
            }
            xml.write("</batch><scan>" + "QUJD".repeat(2_500_000) + "</scan></payments>");
        }
        Path temporary = Files.createDirectory(folder.resolve("temporary"));
        run(temporary, "xml sign large.xml --key signer.key --out signed.xml").succeeded();
        run(temporary, "xml encrypt signed.xml --cert kem.crt --out secret.xml").succeeded();
        run(temporary, "xml decrypt secret.xml --key kem.key --out opened.xml").succeeded();
        run(temporary, "xml verify opened.xml --cert signer.crt --out content.xml")
                .succeeded();
        assertThat(Files.mismatch(folder.resolve("content.xml"), folder.resolve("large.xml")))
                .isEqualTo(-1);
        assertThat(temporary).isEmptyDirectory();

        Outside.Result noFolder = run(folder.resolve("signer.crt"), "xml verify opened.xml --cert signer.crt");
        assertThat(noFolder.out() + noFolder.err()).contains("FILE_UNWRITABLE", "java.io.tmpdir");
    }
}
