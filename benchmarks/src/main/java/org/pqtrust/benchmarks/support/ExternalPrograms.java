package org.pqtrust.benchmarks.support;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.net.BindException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;

/** Starts other programs and JVMs, and finds the files that they need. */
public final class ExternalPrograms {
    private static final int LAST_PORT = 32_767;
    private static final AtomicInteger NEXT_PORT = new AtomicInteger(30_000);

    private ExternalPrograms() {}

    /** Returns the checkout that {@code bin/benchmark} was started from. */
    public static Path root() {
        return Path.of(System.getProperty("pqtrust.root", "."));
    }

    /** Returns the path of a program that {@code .ci/install-peers} installs. */
    public static String peer(String program) {
        return root().resolve(".peers").resolve(program).toAbsolutePath().toString();
    }

    /** Returns whether such a program is installed. If it is not, this says so, or throws where {@code PQTRUST_NO_SKIPS} is set. */
    public static boolean hasPeer(String program, Consumer<String> notes) {
        if (Files.isExecutable(Path.of(peer(program)))) {
            return true;
        }
        String missing =
                ".peers/" + program + " is not installed, so what needs it was not measured; run .ci/install-peers.";
        if (System.getenv("PQTRUST_NO_SKIPS") != null) {
            throw new IllegalStateException("PQTRUST_NO_SKIPS is set, and " + missing);
        }
        System.err.println("benchmark: " + missing);
        notes.accept(missing);
        return false;
    }

    /** Finds a port below the kernel's own range, so that no connection takes it while its server starts. */
    public static int freePort() throws IOException {
        while (true) {
            try (ServerSocket free =
                    new ServerSocket(NEXT_PORT.getAndIncrement(), 1, InetAddress.getLoopbackAddress())) {
                return free.getLocalPort();
            } catch (BindException taken) {
                if (NEXT_PORT.get() > LAST_PORT) {
                    throw taken;
                }
            }
        }
    }

    public static void stop(Process process) {
        process.destroy();
        process.onExit().join();
    }

    public static String javaProgram() {
        return Path.of(System.getProperty("java.home"), "bin", "java").toString();
    }

    /** Returns the options that give another JVM the same checkout and scratch folder as this JVM. */
    private static List<String> settings() throws IOException {
        return List.of(
                "--enable-native-access=ALL-UNNAMED",
                "-Dpqtrust.root=" + root(),
                "-D" + ScratchFolder.PROPERTY + "=" + ScratchFolder.folder());
    }

    /** Returns the command that starts a JVM with the same class path and folders as this JVM. */
    public static List<String> java(String... arguments) throws IOException {
        List<String> command = new ArrayList<>(List.of(javaProgram(), "-cp", System.getProperty("java.class.path")));
        command.addAll(settings());
        command.addAll(List.of(arguments));
        return command;
    }

    /** Runs a command to its end without showing its output, and fails if it does. */
    public static void run(List<String> command) throws IOException, InterruptedException {
        int status = new ProcessBuilder(command)
                .redirectOutput(ProcessBuilder.Redirect.DISCARD)
                .redirectError(ProcessBuilder.Redirect.INHERIT)
                .start()
                .waitFor();
        if (status != 0) {
            throw new IllegalStateException(
                    String.join(" ", command).replace(System.getProperty("java.class.path"), "...")
                            + " ended with status " + status + "; see the error above.");
        }
    }

    /** Returns whether a command exists and succeeds. */
    public static boolean works(String... command) throws InterruptedException {
        try {
            return new ProcessBuilder(command)
                            .redirectErrorStream(true)
                            .redirectOutput(ProcessBuilder.Redirect.DISCARD)
                            .start()
                            .waitFor()
                    == 0;
        } catch (IOException e) {
            return false;
        }
    }

    /** Returns the value of the first line of a Linux status file that has this name. */
    public static Optional<String> systemValue(String file, String name) throws IOException {
        if (!Files.isReadable(Path.of(file))) {
            return Optional.empty();
        }
        return Files.readAllLines(Path.of(file)).stream()
                .filter(line -> line.startsWith(name))
                .map(line -> line.substring(line.indexOf(':') + 1).strip())
                .findFirst();
    }

    public static byte[] resource(Class<?> beside, String name) throws IOException {
        try (InputStream in = requireNonNull(beside.getResourceAsStream(name), name)) {
            return in.readAllBytes();
        }
    }
}
