package org.pqtrust.interop.opensaml;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.spi.ToolProvider;
import java.util.stream.Stream;
import org.pqtrust.testing.Outside;
import org.pqtrust.testing.Ports;
import org.pqtrust.testing.ServerProcess;

/** A WildFly in its stock configuration, with {@link WildFlyServlet} deployed as {@code /app}. */
final class WildFly implements AutoCloseable {
    /** What pq-opensaml brings into a WAR, but for Santuario, which is the server's. */
    private static final String LIBRARIES = ".*/(pq-(core|store|pki|xmldsig|xmlenc|saml|opensaml)/[^/]*/[^/]*"
            + "|(bc(prov|pkix|util|tls)|conscrypt|commons-io|caffeine|guava|failureaccess|re2j|jmustache)-[^/]*\\.jar)";

    private final int port = Ports.reserve();
    private final ServerProcess process;

    /** Starts the server, which writes only below {@code base}. */
    WildFly(Path base) throws IOException {
        Path home = Path.of(Outside.peerProgram("wildfly"));
        Path configuration = Files.createDirectories(base.resolve("configuration"));
        try (Stream<Path> files = Files.list(home.resolve("standalone/configuration"))) {
            for (Path file : files.filter(Files::isRegularFile).toList()) {
                Files.copy(file, configuration.resolve(file.getFileName()));
            }
        }
        jar(
                application(base.resolve("app")),
                Files.createDirectory(base.resolve("deployments")).resolve("app.war"));
        ProcessBuilder command = new ProcessBuilder(
                home.resolve("bin/standalone.sh").toString(),
                "-Djboss.server.base.dir=" + base,
                "-Djboss.http.port=" + port,
                "-Djboss.https.port=0",
                "-Djboss.management.http.port=0");
        command.environment().put("JAVA_HOME", System.getProperty("java.home"));
        command.environment().put("JAVA_OPTS", "-Xmx512m -XX:TieredStopAtLevel=1 -XX:+UseSerialGC");
        process = new ServerProcess(command, base.resolve("output.log"), ") started ");
    }

    static boolean isInstalled() {
        return Files.exists(Outside.ROOT.resolve(".peers/wildfly"));
    }

    String url(String path) {
        return "http://127.0.0.1:" + port + "/app" + path;
    }

    String log() {
        return process.log();
    }

    @Override
    public void close() {
        process.close();
    }

    private static Path application(Path folder) throws IOException {
        Path lib = Files.createDirectories(folder.resolve("WEB-INF/lib"));
        for (String entry : System.getProperty("java.class.path").split(File.pathSeparator)) {
            Path library = Path.of(entry);
            if (entry.matches(LIBRARIES) && Files.isDirectory(library)) {
                jar(library, lib.resolve(library.getParent().getParent().getFileName() + ".jar"));
            } else if (entry.matches(LIBRARIES)) {
                Files.copy(library, lib.resolve(library.getFileName()));
            }
        }
        copy("jboss-deployment-structure.xml", folder.resolve("WEB-INF"));
        copy("WildFlyServlet.class", folder.resolve("WEB-INF/classes/org/pqtrust/interop/opensaml"));
        return folder;
    }

    private static void copy(String resource, Path folder) throws IOException {
        try (InputStream in = WildFly.class.getResourceAsStream(resource)) {
            Files.copy(in, Files.createDirectories(folder).resolve(resource));
        }
    }

    private static void jar(Path folder, Path file) {
        assertThat(ToolProvider.findFirst("jar")
                        .orElseThrow()
                        .run(System.out, System.err, "c0f", file.toString(), "-C", folder.toString(), "."))
                .isZero();
    }
}
