package org.pqtrust.benchmarks.report;

import static java.util.Objects.requireNonNull;

import com.google.gson.Gson;
import com.google.gson.GsonBuilder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;

/** What {@code results.json} holds. */
public record Results(Map<String, Section> parts) {
    private static final Gson GSON =
            new GsonBuilder().setPrettyPrinting().disableHtmlEscaping().create();

    public Results {
        parts.values().forEach(Objects::requireNonNull);
    }

    public static Results read(Path file) throws IOException {
        String json = Files.readString(file);
        try {
            return requireNonNull(GSON.fromJson(json, Results.class));
        } catch (RuntimeException e) {
            // Gson reports a constructor's refusal as a plain RuntimeException.
            throw new IOException(file + " holds no results", e);
        }
    }

    public void write(Path file) throws IOException {
        Files.writeString(file, GSON.toJson(this) + "\n");
    }

    /** Returns the heading, then a row for each target. */
    List<List<String>> targetCells() {
        return Stream.concat(
                        Stream.of(List.of("Ratio", "Measured", "Target", "Verdict")),
                        parts.values().stream()
                                .flatMap(part -> part.targets().stream())
                                .map(Target::cells))
                .toList();
    }
}
