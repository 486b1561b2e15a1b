package org.pqtrust.benchmarks.run;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.pqtrust.benchmarks.report.Results;
import org.pqtrust.benchmarks.report.Section;
import org.pqtrust.benchmarks.support.ExternalPrograms;
import org.pqtrust.benchmarks.support.ScratchFolder;
import org.pqtrust.core.Algorithm;
import org.pqtrust.core.internal.shared.Providers;

/** A part of a benchmark run, which {@code --only} can select. */
public enum Part {
    TARGETS,
    PROCESS,
    AGGREGATE,
    TABLES,
    PRIMITIVES,
    SCALING,
    OTHER,
    PASSKEYS,
    HUB;

    /** Measures one part in a JVM of its own. The arguments are the part, the profile and the file for the results. */
    public static void main(String[] args) throws Exception {
        Part part = valueOf(args[0]);
        new Results(Map.of(part.label(), part.measureHere(Profile.valueOf(args[1])))).write(Path.of(args[2]));
    }

    String label() {
        return name().toLowerCase(Locale.ROOT);
    }

    /** Outside a smoke run each part has a JVM of its own, so that its figures do not depend on the parts before it. */
    Section measure(Profile profile) throws Exception {
        if (profile == Profile.SMOKE) {
            return measureHere(profile);
        }
        Path file = ScratchFolder.folder().resolve(label() + ".json");
        ExternalPrograms.run(ExternalPrograms.java(Part.class.getName(), name(), profile.name(), file.toString()));
        return requireNonNull(Results.read(file).parts().get(label()));
    }

    private Section measureHere(Profile profile) throws Exception {
        Section section =
                new Section(Instant.now().truncatedTo(ChronoUnit.SECONDS).toString(), profile.label(), environment());
        if (profile == Profile.SMOKE) {
            section.notes().add("A smoke run shows only that the benchmarks work. Its times mean nothing.");
        }
        switch (this) {
            case TARGETS -> new TargetsPart(profile, section).run();
            case PROCESS -> new ProcessPart(profile, section).run();
            case AGGREGATE -> new AggregatePart(profile, section).run();
            case TABLES -> new TablesPart(profile, section).run();
            case PRIMITIVES -> PrimitivesPart.run(profile, section);
            case SCALING -> ScalingPart.run(profile, section);
            case OTHER -> ChainsAndPassportsPart.run(profile, section);
            case PASSKEYS -> PasskeysPart.run(profile, section);
            case HUB -> new HubPart(profile, section).run();
        }
        return section;
    }

    private static Map<String, String> environment() throws IOException {
        Map<String, String> facts = new LinkedHashMap<>();
        facts.put(
                "Machine",
                ExternalPrograms.systemValue("/proc/cpuinfo", "model name").orElse("unknown processor") + ", "
                        + Runtime.getRuntime().availableProcessors() + " cores, " + System.getProperty("os.name") + " "
                        + System.getProperty("os.arch"));
        facts.put("JVM", System.getProperty("java.vm.name") + " " + Runtime.version());
        facts.put(
                "Providers",
                Stream.of(
                                Algorithm.ML_DSA_44,
                                Algorithm.ML_KEM_512,
                                Algorithm.X_WING,
                                Algorithm.ECDSA_P256,
                                Algorithm.RSA_3072)
                        .map(algorithm -> algorithm + " on "
                                + Providers.forAlgorithm(algorithm).getName())
                        .collect(Collectors.joining(", ")));
        return facts;
    }
}
