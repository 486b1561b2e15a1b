package org.pqtrust.interop;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Map;
import org.pqtrust.core.Algorithm;
import org.pqtrust.core.KeyFiles;
import org.pqtrust.testing.Ports;
import org.pqtrust.testing.TestKeys;

/** The folder and the port of one partner's server. The folder holds its configuration, its RSA key and our metadata. */
final class ServerFolder {
    final Path path;
    final int port = Ports.reserve();

    ServerFolder(Path path, String ourMetadata) throws IOException {
        this.path = path;
        // Apache gives up root, and its workers must still read the folder.
        Files.setPosixFilePermissions(path, PosixFilePermissions.fromString("rwxr-xr-x"));
        KeyFiles.write(TestKeys.key(Algorithm.RSA_2048, "partner"), path.resolve("rsa.key"), path.resolve("rsa.crt"));
        write("pqtrust.xml", ourMetadata);
    }

    String url(String page) {
        return "http://127.0.0.1:" + port + page;
    }

    /** Copies a resource into the folder, and fills in {@code @FOLDER@}, {@code @PORT@} and each {@code @KEY@} given. */
    Path install(String resource, Map<String, String> values) throws IOException {
        String text;
        try (InputStream content = ServerFolder.class.getResourceAsStream(resource)) {
            text = new String(content.readAllBytes(), UTF_8);
        }
        for (Map.Entry<String, String> value : values.entrySet()) {
            text = text.replace("@" + value.getKey() + "@", value.getValue());
        }
        return write(
                Path.of(resource).getFileName().toString(),
                text.replace("@FOLDER@", path.toString()).replace("@PORT@", String.valueOf(port)));
    }

    private Path write(String name, String text) throws IOException {
        Path file = Files.writeString(path.resolve(name), text);
        return Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("rw-r--r--"));
    }
}
