package org.pqtrust.cli.xml;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import javax.xml.namespace.QName;
import org.jspecify.annotations.Nullable;
import org.pqtrust.cli.common.Action;
import org.pqtrust.cli.common.EncryptionPolicyOptions;
import org.pqtrust.cli.common.KeyOptions;
import org.pqtrust.cli.common.Report;
import org.pqtrust.cli.common.Terminal;
import org.pqtrust.core.Algorithm;
import org.pqtrust.core.PqTrustException;
import org.pqtrust.core.PublicCredential;
import org.pqtrust.core.Reason;
import org.pqtrust.core.internal.shared.SafeFiles;
import org.pqtrust.xmldsig.SpooledDocument;
import org.pqtrust.xmlenc.Layout;
import org.pqtrust.xmlenc.XmlEncrypter;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "encrypt",
        description = "Encrypt XML or any file. Several --cert are layers for one recipient, who needs every key.",
        footer = {"%nExample:", "  pqtrust xml encrypt order.xml --cert rsa.crt --cert kem.crt --out secret.xml"})
public final class XmlEncryptCommand extends Action {
    @Parameters(paramLabel = "FILE", description = "The document; - for standard input.")
    Path file;

    @Option(
            names = "--cert",
            required = true,
            paramLabel = "C",
            description = "A certificate or public key of the recipient.")
    List<Path> certificates = new ArrayList<>();

    @Option(names = "--also-to", paramLabel = "C[,C]", description = "Another recipient, with all of its certificates.")
    List<String> others = new ArrayList<>();

    @Option(
            names = "--element",
            paramLabel = "NAME",
            description = "Encrypt each element of this name, or {namespace}name, and not the root.")
    @Nullable
    QName element;

    @Option(names = "--content-of", paramLabel = "NAME", description = "Encrypt only what such elements contain.")
    @Nullable
    QName contentOf;

    @Option(names = "--bytes", description = "Encrypt the file as bytes; it need not be XML.")
    boolean bytes;

    @Option(names = "--layout", paramLabel = "KIND", description = "layers (default), key-layers or direct.")
    Layout layout = Layout.LAYERS;

    @Option(names = "--out", paramLabel = "F", description = "Write here instead of to standard output.")
    @Nullable
    Path out;

    @Mixin
    EncryptionPolicyOptions policy;

    @Override
    public void run(Terminal terminal) {
        if (Stream.of(element != null, contentOf != null, bytes)
                        .filter(given -> given)
                        .count()
                > 1) {
            throw new PqTrustException(
                    Reason.INVALID_ARGUMENT, "Give only one of --element, --content-of and --bytes.");
        }
        XmlEncrypter.Builder builder = XmlEncrypter.builder()
                .encryptTo(load(terminal, certificates))
                .layout(layout)
                .limits(Terminal.SPOOLED)
                .policy(policy.forEncryption());
        others.forEach(list -> builder.alsoTo(
                load(terminal, Stream.of(list.split(",", -1)).map(Path::of).toList())));
        XmlEncrypter encrypter = builder.build();
        int given = certificates.size()
                + others.stream().mapToInt(list -> list.split(",", -1).length).sum();
        if (encrypter.algorithms().size() < given) {
            terminal.note(
                    "Keys of one family are not layered, so only the first of them is used; another recipient goes in --also-to.");
        }
        Report report = new Report()
                .add("protection", "Encryption", encrypter.protection().label())
                .field("encryption", encrypter.protection().label())
                .add(
                        "algorithms",
                        "Algorithms",
                        encrypter.algorithms().stream().map(Algorithm::label).toList());
        try (SpooledDocument input = terminal.spool(file)) {
            terminal.deliver(encrypt(encrypter, input)::writeTo, out, SafeFiles.Access.DEFAULT, report);
        }
    }

    private SpooledDocument encrypt(XmlEncrypter encrypter, SpooledDocument input) {
        if (element != null) {
            return encrypter.encryptElements(input, element);
        }
        if (contentOf != null) {
            return encrypter.encryptContent(input, contentOf);
        }
        return bytes ? encrypter.encryptBytes(input) : encrypter.encrypt(input);
    }

    private static PublicCredential[] load(Terminal terminal, List<Path> files) {
        return KeyOptions.publicKeys(terminal, files).toArray(PublicCredential[]::new);
    }
}
