package org.pqtrust.testing;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.pqtrust.core.Algorithm;
import org.pqtrust.core.KeyFiles;

/** The application in examples/spring-boot as a process on loopback. The starter's classes must have been compiled. */
public final class SpringExample implements AutoCloseable {
    /** The base URL, whose host is localhost. */
    public final String url;

    private final ServerProcess process;

    /** Builds the example for a version of Spring Boot, gives it keys in {@code folder}, and waits until it has started. */
    public SpringExample(String bootVersion, String keycloakUrl, Path folder) throws IOException {
        String jar = Outside.run(new ProcessBuilder(
                        Outside.ROOT.resolve("bin/build-spring-example").toString(), "--compiled", bootVersion))
                .succeeded()
                .strip();
        writeKeys(folder.resolve("keys"));
        int port = Ports.reserve();
        url = "http://localhost:" + port;
        ProcessBuilder command = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-XX:TieredStopAtLevel=1",
                        "-jar",
                        jar,
                        "--server.address=127.0.0.1",
                        "--server.port=" + port,
                        "--management.endpoint.health.show-details=always",
                        "--management.endpoints.web.exposure.include=health,metrics")
                .directory(folder.toFile());
        command.environment().putAll(Map.of("BASE_URL", url, "KEYCLOAK_URL", keycloakUrl));
        process = new ServerProcess(command, folder.resolve("example.log"), "Started Application");
    }

    /** Writes the three keys that the example's properties name. */
    public static void writeKeys(Path folder) throws IOException {
        Files.createDirectories(folder);
        Map.of("rsa", Algorithm.RSA_2048, "ml-dsa", Algorithm.ML_DSA_65, "ml-kem", Algorithm.ML_KEM_768)
                .forEach((name, algorithm) -> KeyFiles.write(
                        TestKeys.key(algorithm), folder.resolve(name + ".key"), folder.resolve(name + ".crt")));
    }

    /** Returns all that the application has printed. */
    public String log() {
        return process.log();
    }

    @Override
    public void close() {
        process.close();
    }
}
