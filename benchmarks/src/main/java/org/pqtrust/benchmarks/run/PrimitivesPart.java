package org.pqtrust.benchmarks.run;

import java.util.ArrayList;
import java.util.List;
import org.openjdk.jmh.runner.RunnerException;
import org.pqtrust.benchmarks.primitives.CryptoProvider;
import org.pqtrust.benchmarks.primitives.KemPrimitiveBenchmark;
import org.pqtrust.benchmarks.primitives.SignPrimitiveBenchmark;
import org.pqtrust.benchmarks.report.Section;
import org.pqtrust.benchmarks.report.Table;

/** Each provider's signatures and key encapsulation. */
final class PrimitivesPart {
    private PrimitivesPart() {}

    static void run(Profile profile, Section section) throws RunnerException {
        List<CryptoProvider> sources = new ArrayList<>();
        for (CryptoProvider source : CryptoProvider.values()) {
            if (source.loads()) {
                sources.add(source);
            } else {
                String note = "The provider " + source.label() + " does not load on this machine, so it was skipped.";
                System.err.println("benchmark: " + note);
                section.notes().add(note);
            }
        }
        section.notes()
                .add(
                        "Allocation counts only Java's heap. A row for pqtrust uses whichever provider the product picks. ");
        List<String> signatures = offered(
                sources,
                profile.pick(
                        List.of("ml-dsa-44"),
                        List.of("ml-dsa-44", "ml-dsa-65", "ecdsa-p256", "rsa-3072"),
                        List.of("ml-dsa-44", "ml-dsa-65", "ml-dsa-87", "ecdsa-p256", "rsa-3072")));
        List<String> kems = new ArrayList<>(offered(
                sources,
                profile.pick(
                        List.of("ml-kem-512"),
                        List.of("ml-kem-512", "ml-kem-768"),
                        List.of("ml-kem-512", "ml-kem-768", "ml-kem-1024", "rsa-3072"))));
        for (String algorithm :
                profile == Profile.SMOKE ? List.of("ml-kem-512") : List.of("ml-kem-512", "ml-kem-768", "x-wing")) {
            kems.add(algorithm + KemPrimitiveBenchmark.PRODUCT);
        }
        measure(profile, section.addTable("Signatures", Table.Chart.NONE), SignPrimitiveBenchmark.class, signatures);
        measure(profile, section.addTable("Key encapsulation", Table.Chart.NONE), KemPrimitiveBenchmark.class, kems);
    }

    private static List<String> offered(List<CryptoProvider> sources, List<String> algorithms) {
        return algorithms.stream()
                .flatMap(algorithm -> sources.stream()
                        .filter(source -> source.offers(algorithm))
                        .map(source -> algorithm + "@" + source.label()))
                .toList();
    }

    private static void measure(Profile profile, Table table, Class<?> suite, List<String> sets)
            throws RunnerException {
        for (Jmh.Run run : Jmh.runInThisJvm(
                suite, sets, profile.pick(0, 4, 5), profile.pick(1, 4, 5), profile.pick(10, 100, 180))) {
            table.row(run.parameter("suite").replace("@", " on "))
                    .with(run.method() + " (µs)", run.millis().times(1e3))
                    .with(run.method() + " allocates (kB)", run.kilobytesAllocated());
        }
    }
}
