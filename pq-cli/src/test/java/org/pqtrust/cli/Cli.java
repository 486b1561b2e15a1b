package org.pqtrust.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.PrintStream;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.pqtrust.core.Algorithm;
import org.pqtrust.core.KeyFiles;
import org.pqtrust.core.Reason;
import org.pqtrust.testing.Outside;
import org.pqtrust.testing.TestKeys;

/** Runs the command in this JVM. Arguments are separated by spaces, and {@code @name} is a file in the folder. */
record Cli(Path folder) {
    Outside.Result run(String line, String... more) {
        return pipe(new byte[0], line, more);
    }

    Outside.Result pipe(byte[] input, String line, String... more) {
        Stream<String> words = Stream.of(line.split(" "))
                .filter(word -> !word.isEmpty())
                .map(word -> word.replace("@", folder + File.separator));
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        ByteArrayOutputStream err = new ByteArrayOutputStream();
        int status = Main.run(
                Stream.concat(words, Stream.of(more)).toArray(String[]::new),
                new ByteArrayInputStream(input),
                new PrintStream(out, true, UTF_8),
                new PrintStream(err, true, UTF_8));
        return new Outside.Result(status, out.toString(UTF_8), err.toString(UTF_8));
    }

    JsonObject json(String line, String... more) {
        JsonObject report =
                JsonParser.parseString(run(line + " --json", more).succeeded()).getAsJsonObject();
        assertThat(report.get("ok").getAsBoolean()).isTrue();
        return report;
    }

    /** Asserts the refusal in both forms: one line on standard error, or one JSON object. */
    void refuses(int status, Reason reason, String line, String... more) {
        Outside.Result plain = run(line, more);
        assertThat(plain.err()).startsWith("pqtrust: " + reason + ": ").hasLineCount(1);
        assertThat(plain.out()).isEmpty();
        assertThat(plain.status()).isEqualTo(status);
        JsonObject report =
                JsonParser.parseString(run(line + " --json", more).out()).getAsJsonObject();
        assertThat(report.keySet()).containsExactly("ok", "reason", "message");
        assertThat(report.get("ok").getAsBoolean()).isFalse();
        assertThat(report.get("reason").getAsString()).isEqualTo(reason.name());
    }

    /** Writes NAME.key and NAME.crt. */
    void key(String name, Algorithm algorithm) {
        KeyFiles.write(TestKeys.key(algorithm, name), folder.resolve(name + ".key"), folder.resolve(name + ".crt"));
    }
}
