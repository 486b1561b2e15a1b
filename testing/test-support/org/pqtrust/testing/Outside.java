package org.pqtrust.testing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.junit.jupiter.api.Assumptions;

/** What tests need from outside the project. A test skips where it is absent, unless PQTRUST_NO_SKIPS is set. */
public final class Outside {
    public static final Path ROOT =
            Path.of(System.getProperty("pqtrust.root", "..")).toAbsolutePath().normalize();

    public record Result(int status, String out, String err) {
        /** Returns standard output, after asserting that the program succeeded. */
        public String succeeded() {
            assertThat(status).as("exit status; output:%n%s%n%s", out, err).isZero();
            return out;
        }
    }

    private Outside() {}

    public static Path testData(String name) {
        return present(ROOT.resolveSibling("shared/testdata").resolve(name), "the public test files are not there");
    }

    /** Runs OpenSSL 3.6 in a folder, with arguments separated by spaces, and asserts that it succeeds. */
    public static String openssl(Path folder, String arguments) {
        return peer(folder, "conda/bin/openssl", (Object[]) arguments.split(" "))
                .succeeded();
    }

    /** Runs xmlsec1 likewise, with whatever key the arguments give it. */
    public static String xmlsec(Path folder, String arguments) {
        return peer(folder, "conda/bin/xmlsec1", (Object[])
                        arguments.replaceFirst(" ", " --lax-key-search ").split(" "))
                .succeeded();
    }

    /** Runs one of the scripts in testing/interop-tests/peers. */
    public static Result python(Path folder, String script, Object... arguments) {
        return peer(
                folder,
                "python/bin/python",
                Stream.concat(
                                Stream.of(ROOT.resolve("testing/interop-tests/peers")
                                        .resolve(script)),
                                Stream.of(arguments))
                        .toArray());
    }

    public static Result peer(Path folder, String program, Object... arguments) {
        List<String> command = new ArrayList<>();
        command.add(peerProgram(program));
        Stream.of(arguments).map(String::valueOf).forEach(command::add);
        return run(new ProcessBuilder(command).directory(folder.toFile()));
    }

    public static String peerProgram(String program) {
        assertThat(System.getProperty("pqtrust.tests"))
                .as("A test that runs %s must be marked @Interop", program)
                .isNotEqualTo("!interop");
        return present(ROOT.resolve(".peers").resolve(program), "run .ci/install-peers")
                .toString();
    }

    public static Result run(ProcessBuilder command) {
        try {
            Path out = Files.createTempFile("pqtrust", ".out");
            Path err = Files.createTempFile("pqtrust", ".err");
            Process process = command.redirectOutput(out.toFile())
                    .redirectError(err.toFile())
                    .start();
            try {
                process.getOutputStream().close();
                assertThat(process.waitFor(5, TimeUnit.MINUTES))
                        .as("%s ends", command.command())
                        .isTrue();
                return new Result(
                        process.exitValue(),
                        new String(Files.readAllBytes(out), UTF_8),
                        new String(Files.readAllBytes(err), UTF_8));
            } finally {
                process.destroyForcibly();
                Files.delete(out);
                Files.delete(err);
            }
        } catch (IOException | InterruptedException e) {
            throw new IllegalStateException(e);
        }
    }

    private static Path present(Path path, String fix) {
        String message = path + " is missing: " + fix;
        if (System.getenv("PQTRUST_NO_SKIPS") != null) {
            assertThat(path).as(message).exists();
        }
        Assumptions.assumeTrue(Files.exists(path), message);
        return path;
    }
}
