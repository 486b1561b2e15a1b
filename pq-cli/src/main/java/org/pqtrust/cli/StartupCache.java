package org.pqtrust.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayInputStream;
import java.io.File;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.jar.JarFile;
import java.util.jar.Manifest;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.pqtrust.core.internal.shared.Providers;
import org.pqtrust.core.internal.shared.SafeFiles;

/**
 * Makes a class data sharing archive that speeds up the start of {@code bin/pqtrust}, and a file of the Java options
 * that use the archive. From Java 25 on, it is an ahead-of-time cache, which also holds linked classes.
 *
 * <p>Java archives no class from a signed jar, and checks Bouncy Castle's thousands of digests at each start, so the
 * archive is made from copies of the jars without their signatures. On a Java that insists on signed providers, {@link
 * StartupTrainingRun} fails and no archive is made.
 */
final class StartupCache {
    private static final int AHEAD_OF_TIME_SINCE = 25;

    private StartupCache() {}

    /** Takes the folder with {@code pqtrust.jar} and {@code lib}, and an empty folder for the cache. */
    public static void main(String[] args) throws IOException, InterruptedException {
        Path build = Path.of(args[0]);
        Path cache = Path.of(args[1]);
        List<String> classPath = new ArrayList<>();
        try (Stream<Path> libraries = Files.list(build.resolve("lib"))) {
            for (Path jar : Stream.concat(
                            Stream.of(build.resolve("pqtrust.jar")),
                            libraries.sorted(Comparator.comparing(StartupCache::rank)))
                    .toList()) {
                classPath.add(unsignedCopy(jar, cache).toString());
            }
        }
        String jars = String.join(File.pathSeparator, classPath);
        String scratch = Files.createDirectory(cache.resolve("rehearsal")).toString();
        if (Runtime.version().feature() < AHEAD_OF_TIME_SINCE) {
            archiveClasses(jars, cache, scratch);
            return;
        }
        Path archive = cache.resolve("classes.aot");
        if (java(jars, "-XX:AOTCacheOutput=" + archive, StartupTrainingRun.class.getName(), scratch)
                && Files.exists(archive)) {
            // The cache's method profiles would have Java compile the hot code of every command at each start.
            writeOptions(
                    List.of("-XX:AOTCache=" + archive, "-XX:+UnlockDiagnosticVMOptions", "-XX:-AOTReplayTraining"),
                    jars,
                    cache);
        }
    }

    private static void archiveClasses(String jars, Path cache, String scratch)
            throws IOException, InterruptedException {
        Path archive = cache.resolve("classes.jsa");
        Path classes = cache.resolve("classes.txt");
        if (!java(
                jars,
                "-XX:TieredStopAtLevel=1",
                "-XX:DumpLoadedClassList=" + classes,
                StartupTrainingRun.class.getName(),
                scratch)) {
            return;
        }
        // Java 17 archives classes as old as picocli's only when they are listed, and does not list them itself.
        try (JarFile picocli = new JarFile(cache.resolve("picocli.jar").toFile())) {
            List<String> names = picocli.stream()
                    .map(entry -> entry.getName())
                    .filter(name -> name.matches("picocli/CommandLine.*\\.class"))
                    .map(name -> name.substring(0, name.lastIndexOf('.')))
                    .toList();
            Files.write(classes, names, StandardOpenOption.APPEND);
        }
        if (java(jars, "-Xshare:dump", "-XX:SharedClassListFile=" + classes, "-XX:SharedArchiveFile=" + archive)) {
            writeOptions(List.of("-XX:SharedArchiveFile=" + archive), jars, cache);
        }
    }

    private static void writeOptions(List<String> archive, String jars, Path cache) {
        String options = archive.stream().map(StartupCache::quoted).collect(Collectors.joining("\n")) + "\n-cp "
                + quoted(jars) + "\n";
        SafeFiles.create(cache.resolve("options"), options.getBytes(UTF_8), SafeFiles.Access.DEFAULT);
    }

    private static boolean java(String jars, String... arguments) throws IOException, InterruptedException {
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "--enable-native-access=ALL-UNNAMED",
                "-cp",
                jars));
        command.addAll(List.of(arguments));
        ProcessBuilder process = new ProcessBuilder(command).inheritIO();
        process.environment().remove(Providers.VARIABLE);
        return process.start().waitFor() == 0;
    }

    /**
     * Returns a jar's sort key for the class path. Java opens the jars in order until it finds a class, so the jars
     * that every command needs come first.
     */
    private static String rank(Path jar) {
        String name = jar.getFileName().toString();
        return (name.matches("(pq-|picocli|bcprov|conscrypt|xmlsec).*") ? "0" : "1") + name;
    }

    private static Path unsignedCopy(Path jar, Path folder) throws IOException {
        Path copy = Files.copy(jar, folder.resolve(jar.getFileName()));
        try (FileSystem zip = FileSystems.newFileSystem(copy);
                Stream<Path> entries = Files.list(zip.getPath("META-INF"))) {
            List<Path> signatures = entries.filter(entry -> entry.toString().matches(".*\\.(SF|DSA|RSA|EC)"))
                    .toList();
            for (Path signature : signatures) {
                Files.delete(signature);
            }
            if (!signatures.isEmpty()) {
                Path file = zip.getPath(JarFile.MANIFEST_NAME);
                Manifest manifest = new Manifest(new ByteArrayInputStream(Files.readAllBytes(file)));
                manifest.getEntries().clear();
                try (OutputStream out = Files.newOutputStream(file)) {
                    manifest.write(out);
                }
            }
        }
        return copy;
    }

    private static String quoted(String option) {
        return '"' + option.replace("\\", "\\\\").replace("\"", "\\\"") + '"';
    }
}
