package org.pqtrust.examples;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.pqtrust.core.Algorithm;
import org.pqtrust.core.KeyFiles;
import org.pqtrust.testing.Outside;
import org.pqtrust.testing.TestKeys;

class ExamplesTest {
    @Test
    void theExamplesCompleteAPostQuantumLogin(@TempDir Path keys) {
        Map.of("idp", Algorithm.ML_DSA_65, "sp", Algorithm.ML_DSA_44, "sp-encryption", Algorithm.ML_KEM_768)
                .forEach((name, algorithm) -> KeyFiles.write(
                        TestKeys.key(algorithm), keys.resolve(name + ".key"), keys.resolve(name + ".crt")));
        assertThat(Login.run(keys)).isEqualTo("alice {role=[staff]}, signed post-quantum, encrypted post-quantum");
    }

    @ParameterizedTest
    @ValueSource(strings = {"Sp", "Idp"})
    void eachIsShortAndTheReadmeShowsIt(String name) throws IOException {
        String source =
                Files.readString(Outside.ROOT.resolve("examples/src/main/java/org/pqtrust/examples/" + name + ".java"));
        assertThat(source.lines().count()).isLessThan(40);
        assertThat(Outside.ROOT.resolve("README.md")).content(UTF_8).contains(source.substring(source.indexOf("/**")));
    }
}
