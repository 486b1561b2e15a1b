package org.pqtrust.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.pqtrust.core.KeyFiles;
import org.pqtrust.testing.Outside;

/** The published test vectors. They are never regenerated: every release must open them as they are. */
class VectorsTest {
    private final Path folder = Outside.ROOT.resolve("docs/vectors");
    private final Cli cli = new Cli(folder);

    private static String options(String option, String names, String extension) {
        return Stream.of(names.split(" "))
                .map(name -> " " + option + " @keys/" + name + extension)
                .collect(Collectors.joining());
    }

    @ParameterizedTest
    @CsvSource({
        "signed-falcon-512,falcon-512,post-quantum",
        "signed-falcon-1024,falcon-1024,post-quantum",
        "signed-falcon512-ecdsa-p256-sha256,falcon512-ecdsa-p256-sha256,hybrid",
        "signed-falcon1024-ecdsa-p521-sha512,falcon1024-ecdsa-p521-sha512,hybrid",
        "signed-mldsa44-ecdsa-p256-sha256,mldsa44-ecdsa-p256-sha256,hybrid",
        "hybrid-sealed,ecdsa-p256 ml-dsa-44,hybrid",
        "hybrid-sealed-saml,ecdsa-p256 ml-dsa-44,hybrid",
        "hybrid-inline,ecdsa-p256 ml-dsa-44,hybrid",
        "group,ml-dsa-44 falcon-512,post-quantum"
    })
    void eachSignatureVerifiesAndItsKeysOpen(String file, String keys, String protection) {
        JsonObject report = cli.json("xml verify @" + file + ".xml" + options("--cert", keys, ".crt"));
        assertThat(report.get("protection").getAsString()).isEqualTo(protection);
        List<String> fingerprints = Stream.of(keys.split(" "))
                .map(name -> KeyFiles.readPrivate(folder.resolve("keys/" + name + ".key"))
                        .publicCredential()
                        .fingerprint())
                .toList();
        assertThat(report.getAsJsonArray("parts").get(0).getAsJsonObject().getAsJsonArray("signers"))
                .extracting(JsonElement::getAsString)
                .isEqualTo(fingerprints);
    }

    @ParameterizedTest
    @CsvSource({
        "ml-kem-768,",
        "x-wing,",
        "hqc-128,",
        "bike-l1,",
        "frodokem-976-shake,",
        "mceliece460896f,",
        "mlkem768-x25519-sha3-256,",
        "layers,ecdsa-p256 ml-kem-768",
        "key-layers,ecdsa-p256 ml-kem-768",
        "direct,ml-kem-768"
    })
    void eachCiphertextDecryptsToTheOrder(String name, String keys) {
        assertThat(folder.resolve("order.xml"))
                .hasContent(cli.run("xml decrypt @encrypted-" + name + ".xml"
                                + options("--key", keys == null ? name : keys, ".key"))
                        .succeeded());
    }
}
