package org.pqtrust.benchmarks.run;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.lang.management.MemoryMXBean;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.openjdk.jmh.runner.RunnerException;
import org.pqtrust.benchmarks.metadata.Aggregate;
import org.pqtrust.benchmarks.metadata.MetadataBenchmark;
import org.pqtrust.benchmarks.report.Figure;
import org.pqtrust.benchmarks.report.Section;
import org.pqtrust.benchmarks.report.Table;
import org.pqtrust.benchmarks.report.Target;
import org.pqtrust.benchmarks.support.ScratchFolder;
import org.pqtrust.core.KeyFiles;
import org.pqtrust.saml.Metadata;

/** How time and memory grow with the size of an aggregate. */
final class ScalingPart {
    private static final int SMALL = 1000;
    private static final int LARGE = 10_000;

    private ScalingPart() {}

    static void run(Profile profile, Section section) throws IOException, InterruptedException, RunnerException {
        List<Integer> all = List.of(100, 300, 1000, 3000, 10_000);
        List<Path> files = new ArrayList<>();
        List<Integer> sizes = profile.pick(List.of(100), List.of(100, 300, 1000, 10_000), all);
        for (int entities : sizes) {
            files.add(Aggregate.in(ScratchFolder.folder(), entities));
        }
        List<ProcessTimer.Samples> samples = new ProcessTimer(profile, section)
                .alternate(
                        files.stream()
                                .map(file -> ProcessTimer.verify(file, Aggregate.certificateOf(file)))
                                .toList(),
                        true,
                        profile.pick(1, 3, 6));
        Table command = section.addTable("pqtrust xml verify, the whole process on one core", Table.Chart.GROWTH);
        for (int i = 0; i < files.size(); i++) {
            samples.get(i).addTo(row(command, sizes.get(i)));
        }

        if (profile != Profile.SMOKE) {
            ProcessTimer.Samples small = samples.get(sizes.indexOf(SMALL));
            ProcessTimer.Samples large = samples.get(sizes.indexOf(LARGE));
            section.targets().add(growth("xml verify: time", large.timeAgainst(small)));
            section.targets().add(growth("xml verify: memory", large.memoryAgainst(small)));
        }
        Map<Integer, Figure> millis = new HashMap<>();
        Map<Integer, Figure> megabytes = new HashMap<>();
        Table loading = section.addTable("Verifying and loading metadata, in a heap of 512 MiB", Table.Chart.GROWTH);
        for (int entities : sizes) {
            // Smaller aggregates get more warm-up iterations, so that about as many entities are read at every size.
            int warmUps = profile.pick(0, Math.max(1, 3000 / entities), Math.max(1, 10_000 / entities));
            Jmh.Run run = Jmh.run(Jmh.options(profile, MetadataBenchmark.class, warmUps, profile.pick(1, 3, 5), 1)
                            .param("entities", String.valueOf(entities)))
                    .get(0);
            Figure kept = Figure.exact(megabytesKept(Aggregate.in(ScratchFolder.folder(), entities)));
            millis.put(entities, run.millis());
            megabytes.put(entities, kept);
            row(loading, entities).with("Time (ms)", run.millis()).with("Heap kept (MB)", kept);
        }
        if (profile != Profile.SMOKE) {
            section.targets()
                    .add(growth(
                            "Loading: time",
                            requireNonNull(millis.get(LARGE)).over(requireNonNull(millis.get(SMALL)))));
            section.targets()
                    .add(growth(
                            "Loading: heap kept",
                            requireNonNull(megabytes.get(LARGE)).over(requireNonNull(megabytes.get(SMALL)))));
        }
    }

    private static Target growth(String name, @Nullable Figure measured) {
        return Target.atMost(name + " for 10,000 entities (100 MB) against 1,000", (double) LARGE / SMALL, measured);
    }

    /** Returns how much more heap is live with a second copy of the metadata. The first has loaded the classes. */
    private static double megabytesKept(Path file) {
        Metadata.Loader loader = Metadata.loader().signedBy(KeyFiles.readPublic(Aggregate.certificateOf(file)));
        List<Metadata> copies = new ArrayList<>(List.of(loader.load(file)));
        long before = liveBytes();
        copies.add(loader.load(file));
        long after = liveBytes();
        copies.forEach(Metadata::close);
        return (after - before) / 1e6;
    }

    private static long liveBytes() {
        MemoryMXBean memory = ManagementFactory.getMemoryMXBean();
        memory.gc();
        return memory.getHeapMemoryUsage().getUsed();
    }

    private static Table.Row row(Table table, int entities) throws IOException, InterruptedException {
        long bytes = Files.size(Aggregate.in(ScratchFolder.folder(), entities));
        return table.row(entities + " entities").with(Table.SIZE, Figure.exact(bytes / 1e6));
    }
}
