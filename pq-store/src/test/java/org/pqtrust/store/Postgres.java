package org.pqtrust.store;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.postgresql.ds.PGSimpleDataSource;
import org.pqtrust.testing.Outside;
import org.pqtrust.testing.Ports;

/** A PostgreSQL server on loopback, with its files in a given folder. */
final class Postgres {
    static final String PASSWORD = "correct-horse";

    private final Path folder;
    private final boolean root;
    private final int port = Ports.reserve();

    Postgres(Path folder) throws IOException {
        this.folder = folder;
        this.root = Files.getAttribute(folder, "unix:uid").equals(0);
        Path password = Files.writeString(folder.resolve("password"), PASSWORD);
        if (root) {
            Files.setOwner(
                    folder,
                    folder.getFileSystem().getUserPrincipalLookupService().lookupPrincipalByName("nobody"));
            Files.setOwner(password, Files.getOwner(folder));
        }
        run("initdb", "-D", "data", "-U", "pqtrust", "-A", "password", "--pwfile=password", "--no-sync", "--no-locale");
    }

    void start() {
        String options = "-h 127.0.0.1 -p " + port + " -c unix_socket_directories= -c fsync=off";
        run("pg_ctl", "start", "-D", "data", "-l", "log", "-o", options);
    }

    void stop() {
        run("pg_ctl", "stop", "-D", "data", "-m", "fast");
    }

    PGSimpleDataSource dataSource() {
        PGSimpleDataSource source = new PGSimpleDataSource();
        source.setUrl("jdbc:postgresql://127.0.0.1:" + port + "/postgres?sslmode=disable");
        source.setUser("pqtrust");
        source.setPassword(PASSWORD);
        return source;
    }

    private void run(String program, String... arguments) {
        List<String> command = new ArrayList<>();
        if (root) {
            // PostgreSQL refuses to run as root.
            command.addAll(List.of("setpriv", "--reuid=nobody", "--regid=65534", "--clear-groups"));
        }
        command.add(Outside.peerProgram("postgres/bin/" + program));
        command.addAll(List.of(arguments));
        Outside.run(new ProcessBuilder(command).directory(folder.toFile())).succeeded();
    }
}
