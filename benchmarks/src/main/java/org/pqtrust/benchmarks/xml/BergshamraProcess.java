package org.pqtrust.benchmarks.xml;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.pqtrust.benchmarks.support.ExternalPrograms;
import org.pqtrust.benchmarks.support.PartyKeys;
import org.pqtrust.benchmarks.support.ScratchFolder;
import org.pqtrust.core.KeyFiles;
import org.pqtrust.xmldsig.KeyHint;

/** pybergshamra in a process that keeps its keys and times its own loops. */
public final class BergshamraProcess implements AutoCloseable {
    private static final String PYTHON = "python/bin/python";

    private final Process process;
    private final BufferedReader answers;
    private final Writer requests;
    private final ResponseSigning ours;

    /** Starts the process. Each side verifies a signature of the other. */
    public BergshamraProcess(PartyKeys keys) throws IOException {
        Path folder = Files.createTempDirectory(ScratchFolder.folder(), "peer");
        KeyFiles.write(keys.first(), folder.resolve("key.pem"), folder.resolve("cert.pem"));
        Files.write(folder.resolve("unsigned.txt"), SampleResponses.ALL);
        process = new ProcessBuilder(command(
                        "serve", folder.toString(), keys.first().algorithm().xmlUri()))
                .redirectError(ProcessBuilder.Redirect.INHERIT)
                .start();
        answers = process.inputReader(UTF_8);
        requests = process.outputWriter(UTF_8);
        byte[] theirs = HexFormat.of().parseHex(answer());
        ours = new ResponseSigning(
                keys, new String(theirs, UTF_8).contains("X509Certificate") ? KeyHint.CERTIFICATE : KeyHint.NONE);
        SampleResponses.checkHoldsTheUser(ours.verify(theirs));
        requests.write(HexFormat.of().formatHex(ours.sample()) + "\n");
        repeat("verify", 0);
    }

    /** Returns whether pybergshamra is installed. If it is not, {@code notes} is told. */
    public static boolean isAvailable(Consumer<String> notes) {
        return ExternalPrograms.hasPeer(PYTHON, notes);
    }

    public static List<String> command(String action, String first, String second) throws IOException {
        Path script = Files.write(
                ScratchFolder.folder().resolve("peer.py"),
                ExternalPrograms.resource(BergshamraProcess.class, "peer.py"));
        return List.of(ExternalPrograms.peer(PYTHON), script.toString(), action, first, second);
    }

    /**
     * Returns pqtrust's side of the comparison, which uses the same key hint as pybergshamra. Both sides verify its
     * sample.
     */
    public ResponseSigning ours() {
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
