package org.pqtrust.hub.internal.web;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.pqtrust.testing.Interop;
import org.pqtrust.testing.Outside;

class AuditLogTest {
    /** Writes lines until one fails. */
    public static void main(String[] args) {
        try (AuditLog log = new AuditLog(Path.of(args[0]))) {
            System.out.print(IntStream.range(0, 1000)
                    .takeWhile(i -> log.write(Map.of("status", "200".repeat(30))))
                    .count());
        }
    }

    /** A limit on the size of files cuts a write short, just as a full disk does. */
    @Test
    @Interop
    void aFullDiskLeavesNoHalfLine(@TempDir Path folder) throws IOException {
        Path file = folder.resolve("audit.log");
        String written = Outside.run(new ProcessBuilder(
                        "sh",
                        "-c",
                        "ulimit -f 4 && exec \"$0\" -XX:-UsePerfData -cp \"$@\"",
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        System.getProperty("java.class.path"),
                        getClass().getName(),
                        file.toString()))
                .succeeded();
        assertThat(Integer.parseInt(written)).isBetween(1, 999);
        assertThat(file).hasContent(("{\"status\":\"" + "200".repeat(30) + "\"}\n").repeat(Integer.parseInt(written)));
    }
}
