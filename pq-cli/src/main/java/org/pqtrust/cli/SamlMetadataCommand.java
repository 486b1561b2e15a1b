package org.pqtrust.cli;

import static java.util.Objects.requireNonNull;

import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.pqtrust.core.PqTrustException;
import org.pqtrust.core.PublicCredential;
import org.pqtrust.core.Reason;
import org.pqtrust.core.internal.SafeFiles;
import org.pqtrust.saml.internal.Values;
import org.pqtrust.saml.internal.metadata.MetadataWriter;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        name = "metadata",
        description = "Write the metadata of an IdP or an SP. `pqtrust xml sign` signs it in any mode.",
        footer = {
            "%nExample:",
            "  pqtrust saml metadata --entity-id https://sp.example.org --cert sp.crt \\",
            "      --consumer-url https://sp.example.org/acs --encryption-cert kem.crt"
        })
final class SamlMetadataCommand extends Action {
    @Option(names = "--entity-id", required = true, paramLabel = "ID", description = "The party's entity ID.")
    String entityId;

    @Option(
            names = "--login-url",
            paramLabel = "URL",
            description = "Describe an identity provider with this login URL.")
    @Nullable
    String loginUrl;

    @Option(
            names = "--consumer-url",
            paramLabel = "URL",
            description = "Describe a service provider with this consumer URL.")
    @Nullable
    String consumerUrl;

    @Option(
            names = "--cert",
            required = true,
            paramLabel = "C",
            description = "A signing certificate. Repeat it for a hybrid or a rollover.")
    List<Path> certificates = new ArrayList<>();

    @Option(
            names = "--encryption-cert",
            paramLabel = "C",
            description = "An encryption certificate of a service provider.")
    List<Path> encryption = new ArrayList<>();

    @Option(
            names = "--valid-until",
            paramLabel = "TIME",
            description = "When partners must stop using it (default: never).")
    @Nullable
    Instant validUntil;

    @Option(names = "--out", paramLabel = "F", description = "Write here instead of to standard output.")
    @Nullable
    Path out;

    @Override
    void run(Terminal terminal) {
        if ((loginUrl == null) == (consumerUrl == null) || (loginUrl != null && !encryption.isEmpty())) {
            throw new PqTrustException(
                    Reason.INVALID_ARGUMENT, "Give either --login-url, or --consumer-url with any --encryption-cert.");
        }
        List<PublicCredential> signing = KeyOptions.publicKeys(terminal, certificates);
        byte[] xml = loginUrl != null
                ? MetadataWriter.identityProvider(
                        Values.entityId(entityId), Values.url(loginUrl, "login URL"), signing, validUntil)
                : MetadataWriter.serviceProvider(
                        Values.entityId(entityId),
                        Values.url(requireNonNull(consumerUrl), "consumer URL"),
                        signing,
                        KeyOptions.publicKeys(terminal, encryption),
                        validUntil);
        terminal.deliver(xml, out, SafeFiles.Access.DEFAULT, new Report().add("entityId", "Entity ID", entityId));
    }
}
