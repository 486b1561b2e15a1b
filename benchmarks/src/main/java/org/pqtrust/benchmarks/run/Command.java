package org.pqtrust.benchmarks.run;

import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.pqtrust.benchmarks.report.Report;
import org.pqtrust.benchmarks.report.Results;
import org.pqtrust.benchmarks.report.Section;
import org.pqtrust.benchmarks.support.ExternalPrograms;

/** A command line that names a profile or asks for a report. */
public final class Command {
    public static final String USAGE =
            "Usage: bin/benchmark quick|full|smoke [--out DIR] [--only PART,...], or bin/benchmark report RESULTS.json [--out DIR]";

    private static final String JSON = "results.json";

    private @Nullable Profile profile;
    private Path folder = ExternalPrograms.root().resolve("benchmarks/target/report");
    private @Nullable Path earlier;
    private Set<Part> parts = EnumSet.allOf(Part.class);

    private Command() {}

    public static boolean isVerb(String word) {
        return word.equals("report")
                || Stream.of(Profile.values())
                        .anyMatch(profile -> profile.label().equals(word));
    }

    public static Command parse(List<String> words) {
        Command command = new Command();
        boolean report = words.get(0).equals("report");
        if (report) {
            command.earlier = Path.of(valueAfter(words, 0)).toAbsolutePath();
            command.folder = command.earlier.resolveSibling("");
        } else {
            command.profile = Profile.valueOf(words.get(0).toUpperCase(Locale.ROOT));
        }
        boolean only = false;
        for (int i = report ? 2 : 1; i < words.size(); i += 2) {
            if (words.get(i).equals("--out")) {
                command.folder = Path.of(valueAfter(words, i));
            } else if (words.get(i).equals("--only") && !report) {
                command.parts = EnumSet.copyOf(Stream.of(valueAfter(words, i).split(",", -1))
                        .map(Command::part)
                        .toList());
                only = true;
            } else {
                throw new UsageException("Unexpected " + words.get(i) + ". " + USAGE);
            }
        }
        if (!only && command.profile == Profile.QUICK) {
            // The quick profile skips the hub, whose federation takes minutes to set up and warm.
            command.parts.remove(Part.HUB);
        }
        if (only && Files.exists(command.folder.resolve(JSON))) {
            command.earlier = command.folder.resolve(JSON);
        }
        return command;
    }

    private static String valueAfter(List<String> words, int index) {
        if (index + 1 == words.size() || words.get(index + 1).startsWith("--")) {
            throw new UsageException(words.get(index) + " needs a value. " + USAGE);
        }
        return words.get(index + 1);
    }

    private static Part part(String name) {
        return Stream.of(Part.values())
                .filter(part -> part.label().equals(name))
                .findFirst()
                .orElseThrow(() -> new UsageException("There is no part \"" + name + "\"; choose from "
                        + Stream.of(Part.values()).map(Part::label).collect(Collectors.joining(", ")) + "."));
    }

    public void run(PrintStream out) throws Exception {
        Results results = earlier == null ? new Results(new LinkedHashMap<>()) : read(earlier);
        try {
            Files.createDirectories(folder);
        } catch (IOException e) {
            throw new UsageException("The folder " + folder + " cannot be made; give another with --out.");
        }
        if (profile != null) {
            for (Part part : parts) {
                long start = System.nanoTime();
                System.err.println("benchmark: running " + part.label());
                Section section = part.measure(profile);
                results.parts().put(part.label(), section);
                // Save after each part, so that a failure in a later part loses no results.
                results.write(folder.resolve(JSON));
                System.err.println("benchmark: " + part.label() + " took "
                        + Duration.ofNanos(System.nanoTime() - start).toSeconds() + " s");
            }
        }
        new Report(results).write(folder);
        out.print(Report.targets(results));
        if (results.parts().values().stream()
                .anyMatch(part -> !part.targets().isEmpty() && part.profile().equals(Profile.SMOKE.label()))) {
            out.println("Times from a smoke run mean nothing.");
        }
        out.println("The report is " + folder.resolve("report.html"));
    }

    private static Results read(Path file) {
        try {
            Results results = Results.read(file);
            Report.checkDrawable(results);
            return results;
        } catch (IOException | RuntimeException e) {
            throw new UsageException(
                    file + " cannot be read as results; `bin/benchmark quick` writes a new " + JSON + ".");
        }
    }
}
