package org.pqtrust.benchmarks.xml;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.Stream;
import org.pqtrust.benchmarks.Keys;
import org.pqtrust.benchmarks.Programs;
import org.pqtrust.benchmarks.Scratch;
import org.pqtrust.core.KeyFiles;
import org.pqtrust.xmldsig.KeyHint;

/** pybergshamra in a process that keeps its keys and times its own loops. */
public final class Bergshamra implements AutoCloseable {
    public static final String MISSING =
            "pybergshamra is not installed, so it was not measured; run .ci/install-peers.";

    private final Process process;
    private final BufferedReader answers;
    private final Writer requests;
    private final Signing ours;

    /** Starts the process. Each side verifies a signature of the other. */
    public Bergshamra(Keys keys) throws IOException {
        Path folder = Files.createTempDirectory(Scratch.folder(), "peer");
        KeyFiles.write(keys.first(), folder.resolve("key.pem"), folder.resolve("cert.pem"));
        Files.write(folder.resolve("unsigned.txt"), Responses.ALL);
        process = new ProcessBuilder(command(
                        "serve", folder.toString(), keys.first().algorithm().xmlUri()))
                .redirectError(ProcessBuilder.Redirect.INHERIT)
                .start();
        answers = process.inputReader(UTF_8);
        requests = process.outputWriter(UTF_8);
        byte[] theirs = HexFormat.of().parseHex(answer());
        ours = new Signing(
                keys, new String(theirs, UTF_8).contains("X509Certificate") ? KeyHint.CERTIFICATE : KeyHint.NONE);
        Responses.checkHoldsTheUser(ours.verify(theirs));
        requests.write(HexFormat.of().formatHex(ours.sample()) + "\n");
        repeat("verify", 0);
    }

    /** Returns whether it is installed. Where skips are forbidden, it has to be. */
    public static boolean isAvailable() throws InterruptedException {
        boolean available = Programs.works(python(), "-c", "import pybergshamra");
        if (!available && System.getenv("PQTRUST_NO_SKIPS") != null) {
            throw new IllegalStateException("PQTRUST_NO_SKIPS is set, and " + MISSING);
        }
        return available;
    }

    public static List<String> command(String action, String first, String second) throws IOException {
        Path script = Files.write(Scratch.folder().resolve("peer.py"), Programs.resource(Bergshamra.class, "peer.py"));
        return List.of(python(), script.toString(), action, first, second);
    }

    private static String python() {
        return Programs.root().resolve(".peers/python/bin/python").toString();
    }

    /** Returns our side, which names its key as pybergshamra does, and whose sample both verify. */
    public Signing ours() {
        return ours;
    }

    public long pid() {
        return process.pid();
    }

    /** Runs {@code sign} or {@code verify} for a while, and returns the count and the nanoseconds taken. */
    public long[] repeat(String action, long nanos) throws IOException {
        requests.write(action + " " + nanos + "\n");
        requests.flush();
        return Stream.of(answer().split(" ", -1)).mapToLong(Long::parseLong).toArray();
    }

    private String answer() throws IOException {
        String line = answers.readLine();
        if (line == null) {
            throw new IOException("pybergshamra ended early; see the error above.");
        }
        return line;
    }

    @Override
    public void close() {
        process.destroy();
    }
}
