package org.pqtrust.cli;

import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import org.pqtrust.core.Algorithm;
import org.pqtrust.pki.AuthoritySetup;
import org.pqtrust.pki.CertificateAuthority;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Names an authority's folder and unlocks its key. */
final class AuthorityOptions {
    @Parameters(index = "0", paramLabel = "DIR", description = "The authority's folder.")
    Path folder = Path.of("");

    @Option(
            names = "--password-file",
            paramLabel = "FILE",
            description = "Its first line is the password of the authority's key.")
    @Nullable
    Path passwordFile;

    CertificateAuthority open(Terminal terminal) {
        return CertificateAuthority.in(folder)
                .password(KeyOptions.password(terminal, passwordFile))
                .open();
    }

    AuthoritySetup toCreate(Terminal terminal, Algorithm algorithm) {
        return CertificateAuthority.in(folder).password(KeyOptions.newPassword(terminal, passwordFile));
    }
}
