package org.pqtrust.benchmarks.run;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.Executors;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.pqtrust.benchmarks.metadata.Aggregate;
import org.pqtrust.benchmarks.report.Figure;
import org.pqtrust.benchmarks.report.Section;
import org.pqtrust.benchmarks.report.Table;
import org.pqtrust.benchmarks.report.Target;
import org.pqtrust.benchmarks.support.CpuAffinity;
import org.pqtrust.benchmarks.support.ExternalPrograms;
import org.pqtrust.benchmarks.support.ScratchFolder;
import org.pqtrust.benchmarks.xml.BergshamraProcess;
import org.pqtrust.core.KeyFiles;
import org.pqtrust.core.PublicCredential;
import org.pqtrust.saml.LocalizedText;
import org.pqtrust.saml.Metadata;
import org.pqtrust.saml.SamlRole;
import org.pqtrust.xmldsig.XmlVerifier;

/** The part {@code aggregate}: verifying and refreshing a large aggregate in a warm JVM. Each contender starts from the file. */
record AggregatePart(Profile profile, Section section) {
    private static final String VERIFY = "Verifying";
    private static final String REFRESH = "Refreshing, with 1% of the entities changed";
    private static final String PEER = "Verifying with pybergshamra";

    void run() throws Exception {
        int entities = profile.pick(100, 10_000, 10_000);
        Path file = Aggregate.in(ScratchFolder.folder(), entities);
        PublicCredential key = KeyFiles.readPublic(Aggregate.certificateOf(file));
        XmlVerifier verifier = XmlVerifier.builder().trust(key).build();
        Path folder = Files.createTempDirectory(ScratchFolder.folder(), "follow");
        Path source = Files.createLink(folder.resolve("source.xml"), file);
        Process peer = BergshamraProcess.isAvailable(section.notes()::add)
                ? new ProcessBuilder(BergshamraProcess.command(
                                "repeat",
                                file.toString(),
                                Aggregate.certificateOf(file).toString()))
                        .redirectError(ProcessBuilder.Redirect.INHERIT)
                        .start()
                : null;
        try (Metadata followed = Metadata.loader().signedBy(key).follow(source, folder.resolve("state"))) {
            Map<String, Callable<Long>> contenders = new LinkedHashMap<>();
            contenders.put(VERIFY, () -> nanos(() -> verifier.verify(file)));
            contenders.put(REFRESH, () -> {
                Path other = Files.isSameFile(source, file) ? Aggregate.nextEditionOf(file) : file;
                Files.delete(source);
                Files.createLink(source, other);
                return refreshNanos(followed);
            });
            if (peer != null) {
                contenders.put(PEER, () -> {
                    peer.outputWriter(UTF_8).append('\n').flush();
                    return Long.parseLong(peer.inputReader(UTF_8).readLine());
                });
            }
            takeTurns(contenders, profile.pick(0, 4, 8));
            String name = Math.round(Files.size(file) / 1e6) + " MB aggregate, warm";
            compare(contenders, name + ProcessTimer.cores(false));
            CpuAffinity cores = CpuAffinity.find().orElse(null);
            if (cores != null && profile != Profile.SMOKE) {
                cores.pin(ProcessHandle.current().pid());
                compare(contenders, name + ProcessTimer.cores(true));
            }
        } finally {
            if (peer != null) {
                ExternalPrograms.stop(peer);
            }
        }
    }

    /** Times a refresh, and fails unless it has replaced one entity in a hundred. */
    private static long refreshNanos(Metadata followed) throws Exception {
        List<String> services = followed.entityIds(SamlRole.SERVICE_PROVIDER);
        Supplier<List<LocalizedText>> descriptions = () -> services.stream()
                .map(id -> followed.info(id, SamlRole.SERVICE_PROVIDER).description())
                .toList();
        List<LocalizedText> before = descriptions.get();
        long nanos = nanos(Executors.callable(followed::refresh));
        List<LocalizedText> after = descriptions.get();
        long changed = IntStream.range(0, before.size())
                .filter(i -> !before.get(i).equals(after.get(i)))
                .count();
        if (changed * 100 != followed.entityIds().size()) {
            throw new IllegalStateException("The refresh changed " + changed + " entities.");
        }
        return nanos;
    }

    private void compare(Map<String, Callable<Long>> contenders, String name) throws Exception {
        Map<String, double[]> millis = takeTurns(contenders, profile.pick(1, 8, 16));
        Table table = section.addTable(name, Table.Chart.NONE);
        millis.forEach((contender, samples) -> table.row(contender).with("Time (ms)", Figure.mean(samples)));
        double[] ours = requireNonNull(millis.get(VERIFY));
        double[] theirs = millis.get(PEER);
        section.targets()
                .add(Target.atMost(
                        name + ": time against pybergshamra", 1, theirs == null ? null : Figure.ratio(ours, theirs)));
        section.targets()
                .add(Target.atMost(
                        name + ": refreshing against verifying",
                        1.3,
                        Figure.ratio(requireNonNull(millis.get(REFRESH)), ours)));
    }

    private static Map<String, double[]> takeTurns(Map<String, Callable<Long>> contenders, int rounds)
            throws Exception {
        Map<String, double[]> millis = new LinkedHashMap<>();
        for (int round = 0; round < rounds; round++) {
            for (Map.Entry<String, Callable<Long>> contender : contenders.entrySet()) {
                millis.computeIfAbsent(contender.getKey(), name -> new double[rounds])[round] =
                        contender.getValue().call() / 1e6;
            }
        }
        return millis;
    }

    private static long nanos(Callable<?> work) throws Exception {
        long start = System.nanoTime();
        work.call();
        return System.nanoTime() - start;
    }
}
