package org.pqtrust.cli.xml;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.pqtrust.cli.common.Action;
import org.pqtrust.cli.common.EncryptionPolicyOptions;
import org.pqtrust.cli.common.KeyOptions;
import org.pqtrust.cli.common.Report;
import org.pqtrust.cli.common.Terminal;
import org.pqtrust.core.PrivateCredential;
import org.pqtrust.core.internal.shared.SafeFiles;
import org.pqtrust.xmldsig.SpooledDocument;
import org.pqtrust.xmlenc.DecryptedXml;
import org.pqtrust.xmlenc.XmlDecrypter;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "decrypt",
        description = "Decrypt every encrypted part of a document.",
        footer = {"%nExample:", "  pqtrust xml decrypt secret.xml --key rsa.key --key kem.key --out order.xml"})
public final class XmlDecryptCommand extends Action {
    @Parameters(paramLabel = "FILE", description = "The encrypted document; - for standard input.")
    Path file;

    @Option(names = "--key", required = true, paramLabel = "K", description = "A private key; one for each layer.")
    List<Path> keys = new ArrayList<>();

    @Mixin
    KeyOptions files;

    @Option(
            names = "--out",
            paramLabel = "F",
            description = "Write here, for the owner only, instead of to standard output.")
    @Nullable
    Path out;

    @Mixin
    EncryptionPolicyOptions policy;

    @Override
    public void run(Terminal terminal) {
        XmlDecrypter decrypter = XmlDecrypter.builder()
                .decryptWith(files.privateKeys(terminal, keys, List.of()).toArray(PrivateCredential[]::new))
                .policy(policy.forEncryption())
                .limits(Terminal.SPOOLED)
                .build();
        try (SpooledDocument xml = terminal.spool(file)) {
            DecryptedXml decrypted = decrypter.decrypt(xml);
            terminal.deliver(
                    decrypted::writeTo,
                    out,
                    SafeFiles.Access.OWNER,
                    new Report()
                            .add(
                                    "protection",
                                    "Encryption",
                                    decrypted.protection().label())
                            .field("encryption", decrypted.protection().label())
                            .add("complete", "Whole file", decrypted.isComplete()));
        }
    }
}
