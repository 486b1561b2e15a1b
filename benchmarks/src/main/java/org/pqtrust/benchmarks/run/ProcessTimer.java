package org.pqtrust.benchmarks.run;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.pqtrust.benchmarks.report.Figure;
import org.pqtrust.benchmarks.report.Section;
import org.pqtrust.benchmarks.report.Table;
import org.pqtrust.benchmarks.support.CpuAffinity;
import org.pqtrust.benchmarks.support.ExternalPrograms;
import org.pqtrust.benchmarks.support.ScratchFolder;

/** Times whole processes, and reads their peak memory from GNU time. */
final class ProcessTimer {
    private static final String TIME = "/usr/bin/time";

    /** The measurements of one command's runs. {@code megabytes} is empty if GNU time is missing. */
    record Samples(List<Double> millis, List<Double> megabytes) {
        void addTo(Table.Row row) {
            row.with("Time (ms)", Figure.mean(array(millis)));
            if (!megabytes.isEmpty()) {
                row.with("Peak memory (MB)", Figure.mean(array(megabytes)));
            }
        }

        Figure timeAgainst(Samples other) {
            return Figure.ratio(array(millis), array(other.millis));
        }

        @Nullable
        Figure memoryAgainst(Samples other) {
            return megabytes.isEmpty() ? null : Figure.ratio(array(megabytes), array(other.megabytes));
        }

        private static double[] array(List<Double> values) {
            return values.stream().mapToDouble(Double::doubleValue).toArray();
        }
    }

    private final Profile profile;
    private final Optional<CpuAffinity> cores = CpuAffinity.find();
    private final boolean readsMemory = ExternalPrograms.works(TIME, "-f", "%M", "true");

    ProcessTimer(Profile profile, Section section) throws IOException, InterruptedException {
        this.profile = profile;
        if (cores.isEmpty()) {
            section.notes().add(CpuAffinity.MISSING);
        }
        if (!readsMemory) {
            section.notes().add("Memory was not measured; install GNU time as " + TIME + ".");
        }
        // Run bin/pqtrust once now: it rebuilds a stale jar, and that build must be neither pinned nor timed.
        ExternalPrograms.run(List.of(launcher(), "--version"));
    }

    /** Returns the end of a row's name. */
    static String cores(boolean oneCore) {
        return oneCore ? ", one core" : ", all cores";
    }

    private static String launcher() {
        return ExternalPrograms.root().resolve("bin/pqtrust").toString();
    }

    static List<String> verify(Path file, Path certificate) {
        return List.of(launcher(), "xml", "verify", file.toString(), "--cert", certificate.toString());
    }

    /** Runs the commands in turn. A first round fills the caches and does not count. */
    List<Samples> alternate(List<List<String>> commands, boolean oneCore, int repeats)
            throws IOException, InterruptedException {
        List<Samples> all = commands.stream()
                .map(command -> new Samples(new ArrayList<>(), new ArrayList<>()))
                .toList();
        Path memory = ScratchFolder.folder().resolve("memory");
        for (int round = profile.pick(0, -1, -1); round < repeats; round++) {
            for (int i = 0; i < commands.size(); i++) {
                List<String> command = new ArrayList<>();
                if (readsMemory) {
                    command.addAll(List.of(TIME, "-f", "%M", "-o", memory.toString()));
                }
                if (oneCore && cores.isPresent()) {
                    command.addAll(List.of("taskset", "-c", cores.get().one()));
                }
                command.addAll(commands.get(i));
                long start = System.nanoTime();
                ExternalPrograms.run(command);
                if (round >= 0) {
                    all.get(i).millis().add((System.nanoTime() - start) / 1e6);
                    if (readsMemory) {
                        all.get(i)
                                .megabytes()
                                .add(Long.parseLong(Files.readString(memory).strip()) * 1024 / 1e6);
                    }
                }
            }
        }
        return all;
    }
}
