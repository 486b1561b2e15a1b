package org.pqtrust.benchmarks.run;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.pqtrust.benchmarks.metadata.Aggregate;
import org.pqtrust.benchmarks.report.Section;
import org.pqtrust.benchmarks.report.Table;
import org.pqtrust.benchmarks.report.Target;
import org.pqtrust.benchmarks.support.ExternalPrograms;
import org.pqtrust.benchmarks.support.PartyKeys;
import org.pqtrust.benchmarks.support.ScratchFolder;
import org.pqtrust.benchmarks.xml.BergshamraProcess;
import org.pqtrust.benchmarks.xml.ResponseSigning;
import org.pqtrust.core.KeyFiles;

/**
 * Compares whole runs of the {@code pqtrust} command with other programs.
 */
record ProcessPart(Profile profile, Section section) {
    void run() throws IOException, InterruptedException {
        ProcessTimer processes = new ProcessTimer(profile, section);
        aggregate(processes);
        startUp(processes);
    }

    private void aggregate(ProcessTimer processes) throws IOException, InterruptedException {
        Path file = Aggregate.in(ScratchFolder.folder(), profile.pick(100, 10_000, 10_000));
        Path certificate = Aggregate.certificateOf(file);
        List<List<String>> commands = new ArrayList<>(List.of(ProcessTimer.verify(file, certificate)));
        if (BergshamraProcess.isAvailable(section.notes()::add)) {
            commands.add(BergshamraProcess.command("verify", file.toString(), certificate.toString()));
        }
        String name = Math.round(Files.size(file) / 1e6) + " MB aggregate";
        Table table = section.addTable("Verifying a " + name + " that is signed with ML-DSA-65", Table.Chart.NONE);
        // pybergshamra hashes with the processor's SHA extensions where there are any, and then runs much faster.
        boolean sha = ExternalPrograms.systemValue("/proc/cpuinfo", "flags")
                .orElse("")
                .contains("sha_ni");
        for (boolean oneCore : List.of(false, true)) {
            List<ProcessTimer.Samples> samples =
                    compare(processes, table, commands, "pybergshamra", oneCore, profile.pick(1, 6, 12));
            String label = name + ", whole command" + ProcessTimer.cores(oneCore);
            boolean both = samples.size() == 2;
            section.targets()
                    .add(Target.atMost(
                            label + ": time against pybergshamra",
                            sha ? 1.5 : 1,
                            both ? samples.get(0).timeAgainst(samples.get(1)) : null));
            section.targets()
                    .add(Target.atMost(
                            label + ": memory against pybergshamra",
                            0.5,
                            both ? samples.get(0).memoryAgainst(samples.get(1)) : null));
        }
    }

    private void startUp(ProcessTimer processes) throws IOException, InterruptedException {
        Path folder = Files.createTempDirectory(ScratchFolder.folder(), "small");
        PartyKeys keys = PartyKeys.signing("ml-dsa-44", "IdP");
        Path file = Files.write(folder.resolve("signed.xml"), new ResponseSigning(keys, null).sample());
        Path certificate = folder.resolve("cert.pem");
        KeyFiles.writePublic(keys.first().publicCredential(), certificate);
        // Copy the class to a folder of its own, so that the baseline JVM has no jars to open.
        Path classFile = folder.resolve(MinimalProgram.class.getName().replace('.', '/') + ".class");
        Files.createDirectories(classFile.getParent());
        Files.write(classFile, ExternalPrograms.resource(MinimalProgram.class, "MinimalProgram.class"));
        List<String> oneLine =
                List.of(ExternalPrograms.javaProgram(), "-cp", folder.toString(), MinimalProgram.class.getName());

        Table table = section.addTable("Verifying a small response that is signed with ML-DSA-44", Table.Chart.NONE);
        List<ProcessTimer.Samples> pinned = compare(
                processes,
                table,
                List.of(ProcessTimer.verify(file, certificate), oneLine),
                "A JVM that prints one line",
                true,
                profile.pick(1, 8, 20));
        section.targets()
                .add(Target.atMost(
                        "Small file: time against a JVM that prints one line",
                        15,
                        pinned.get(0).timeAgainst(pinned.get(1))));
    }

    /** Runs the commands in turn, and adds a row for each. */
    private static List<ProcessTimer.Samples> compare(
            ProcessTimer processes,
            Table table,
            List<List<String>> commands,
            String other,
            boolean oneCore,
            int repeats)
            throws IOException, InterruptedException {
        List<ProcessTimer.Samples> samples = processes.alternate(commands, oneCore, repeats);
        String cores = ProcessTimer.cores(oneCore);
        Table.Row ours = table.row("pqtrust xml verify" + cores);
        samples.get(0).addTo(ours);
        if (samples.size() == 2) {
            ours.with("Time against the row below", samples.get(0).timeAgainst(samples.get(1)));
            samples.get(1).addTo(table.row(other + cores));
        }
        return samples;
    }
}
