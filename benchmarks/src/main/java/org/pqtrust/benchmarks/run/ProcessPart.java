package org.pqtrust.benchmarks.run;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.pqtrust.benchmarks.Aggregate;
import org.pqtrust.benchmarks.Keys;
import org.pqtrust.benchmarks.Programs;
import org.pqtrust.benchmarks.Scratch;
import org.pqtrust.benchmarks.report.Section;
import org.pqtrust.benchmarks.report.Table;
import org.pqtrust.benchmarks.report.Target;
import org.pqtrust.benchmarks.xml.Bergshamra;
import org.pqtrust.benchmarks.xml.Signing;
import org.pqtrust.core.KeyFiles;

/** The command against other whole processes. The figures from one core decide the targets. */
record ProcessPart(Profile profile, Section section) {
    void run() throws IOException, InterruptedException {
        Processes processes = new Processes(profile, section);
        aggregate(processes);
        startUp(processes);
    }

    private void aggregate(Processes processes) throws IOException, InterruptedException {
        Path file = Aggregate.in(Scratch.folder(), profile.pick(100, 10_000, 10_000));
        Path certificate = Aggregate.certificateOf(file);
        List<List<String>> commands = new ArrayList<>(List.of(Processes.verify(file, certificate)));
        if (Bergshamra.isAvailable()) {
            commands.add(Bergshamra.command("verify", file.toString(), certificate.toString()));
        } else {
            System.err.println("benchmark: " + Bergshamra.MISSING);
            section.notes().add(Bergshamra.MISSING);
        }
        String name = Math.round(Files.size(file) / 1e6) + " MB aggregate";
        Table table = section.addTable("Verifying a " + name + " that is signed with ML-DSA-65", Table.Chart.NONE);
        List<Processes.Samples> pinned = compare(processes, table, commands, "pybergshamra", profile.pick(1, 3, 8));
        boolean both = pinned.size() == 2;
        section.targets()
                .add(Target.atMost(
                        name + ": time against pybergshamra",
                        1,
                        both ? pinned.get(0).timeAgainst(pinned.get(1)) : null));
        section.targets()
                .add(Target.atMost(
                        name + ": memory against pybergshamra",
                        0.5,
                        both ? pinned.get(0).memoryAgainst(pinned.get(1)) : null));
    }

    private void startUp(Processes processes) throws IOException, InterruptedException {
        Path folder = Files.createTempDirectory(Scratch.folder(), "small");
        Keys keys = Keys.signing("ml-dsa-44", "IdP");
        Path file = Files.write(folder.resolve("signed.xml"), new Signing(keys, null).sample());
        Path certificate = folder.resolve("cert.pem");
        KeyFiles.writePublic(keys.first().publicCredential(), certificate);
        // Alone in a folder, the class costs its JVM no opening of jars.
        Path classFile = folder.resolve(OneLine.class.getName().replace('.', '/') + ".class");
        Files.createDirectories(classFile.getParent());
        Files.write(classFile, Programs.resource(OneLine.class, "OneLine.class"));
        List<String> oneLine = List.of(Programs.javaProgram(), "-cp", folder.toString(), OneLine.class.getName());

        Table table = section.addTable("Verifying a small response that is signed with ML-DSA-44", Table.Chart.NONE);
        List<Processes.Samples> pinned = compare(
                processes,
                table,
                List.of(Processes.verify(file, certificate), oneLine),
                "A JVM that prints one line",
                profile.pick(1, 8, 20));
        section.targets()
                .add(Target.atMost(
                        "Small file: time against a JVM that prints one line",
                        15,
                        pinned.get(0).timeAgainst(pinned.get(1))));
    }

    /** Adds rows for one core and for all, and returns the samples from one. */
    private static List<Processes.Samples> compare(
            Processes processes, Table table, List<List<String>> commands, String other, int repeats)
            throws IOException, InterruptedException {
        List<Processes.Samples> pinned = processes.alternate(commands, true, repeats);
        addRows(table, pinned, other, ", one core");
        addRows(table, processes.alternate(commands, false, repeats), other, ", all cores");
        return pinned;
    }

    private static void addRows(Table table, List<Processes.Samples> samples, String other, String cores) {
        Table.Row ours = table.row("pqtrust xml verify" + cores);
        samples.get(0).addTo(ours);
        if (samples.size() == 2) {
            ours.with("Time against the row below", samples.get(0).timeAgainst(samples.get(1)));
            samples.get(1).addTo(table.row(other + cores));
        }
    }
}
