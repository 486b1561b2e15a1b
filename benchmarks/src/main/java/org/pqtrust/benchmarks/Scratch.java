package org.pqtrust.benchmarks;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.pqtrust.core.Algorithm;
import org.pqtrust.emrtd.internal.Specimen;

/** A state whose CSCA's folder is deleted again. */
final class Scratch {
    private Scratch() {}

    static <T> T withState(List<List<Algorithm>> algorithms, Function<Specimen, T> use) throws IOException {
        Path folder = Files.createTempDirectory("pqtrust");
        try {
            return use.apply(Specimen.create(folder, "UT", algorithms));
        } finally {
            try (Stream<Path> files = Files.walk(folder)) {
                for (Path file : files.sorted(Comparator.reverseOrder()).toList()) {
                    Files.delete(file);
                }
            }
        }
    }
}
