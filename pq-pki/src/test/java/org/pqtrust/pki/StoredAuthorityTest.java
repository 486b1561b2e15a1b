package org.pqtrust.pki;

import static org.assertj.core.api.Assertions.assertThat;
import static org.pqtrust.testing.Refusals.assertRefused;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.pqtrust.core.Algorithm;
import org.pqtrust.core.PublicCredential;
import org.pqtrust.core.Reason;
import org.pqtrust.testing.Outside;
import org.pqtrust.testing.TestKeys;

/** Folders as format version 1 wrote them, with test keys. Never make them again: they must open in every release. */
class StoredAuthorityTest {
    @Test
    void bothStatefulKindsGoOnWhereTheyStopped(@TempDir Path folder) throws IOException {
        Path stored = Outside.ROOT.resolve("pq-pki/src/test/resources/format-1");
        try (Stream<Path> files = Files.walk(stored).skip(1)) {
            for (Path file : files.toList()) {
                Files.copy(file, folder.resolve(stored.relativize(file)));
            }
        }
        CertificateAuthority root =
                CertificateAuthority.in(folder.resolve("root")).open();
        CertificateAuthority issuing =
                CertificateAuthority.in(folder.resolve("issuing")).open();
        assertThat(root.signaturesLeft()).hasValue(1022);
        assertThat(issuing.signaturesLeft()).hasValue(1_048_574);
        List<RevocationList> crls = List.of(root.newCrl(Duration.ofDays(1)), issuing.newCrl(Duration.ofDays(1)));
        ChainValidator validator =
                ChainValidator.builder().trust(root.chain()).crls(() -> crls).build();
        PublicCredential issued = issuing.issue(TestKeys.publicKey(Algorithm.ML_DSA_44), "CN=new", Authorities.SIGNING);
        assertThat(validator.validate(issued.certificates()).links()).hasSize(3);
        assertRefused(
                Reason.CERTIFICATE_REVOKED,
                () -> validator.validate(CertificateFiles.read(folder.resolve("revoked.pem"))));
    }
}
