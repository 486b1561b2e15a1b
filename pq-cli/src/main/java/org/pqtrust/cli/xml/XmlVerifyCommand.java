package org.pqtrust.cli.xml;

import static org.pqtrust.core.internal.shared.Texts.quote;

import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.pqtrust.cli.common.Action;
import org.pqtrust.cli.common.KeyOptions;
import org.pqtrust.cli.common.PolicyOptions;
import org.pqtrust.cli.common.Report;
import org.pqtrust.cli.common.Terminal;
import org.pqtrust.cli.common.Usage;
import org.pqtrust.core.PublicCredential;
import org.pqtrust.xmldsig.SignedPart;
import org.pqtrust.xmldsig.SpooledDocument;
import org.pqtrust.xmldsig.VerifiedXml;
import org.pqtrust.xmldsig.XmlVerifier;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "verify",
        description =
                "Verify signed XML with the given keys only. With a classical and a post-quantum key, both must have signed.",
        footer = {"%nExample:", "  pqtrust xml verify signed.xml --cert rsa.crt --cert pq.crt"})
public final class XmlVerifyCommand extends Action {
    @Parameters(paramLabel = "FILE", description = "The signed document; - for standard input.")
    Path file;

    @Option(names = "--cert", required = true, paramLabel = "C", description = "A trusted certificate or public key.")
    List<Path> certificates = new ArrayList<>();

    @Mixin
    ContentOptions contents;

    @Option(names = "--allow-partial", description = "Accept a document of which only parts are signed, and list them.")
    boolean partial;

    @Option(
            names = "--out",
            paramLabel = "F",
            description =
                    "Write the signed content, and nothing else, to this file; several parts go into a new folder of this name.")
    @Nullable
    Path out;

    @Option(
            names = "--part",
            paramLabel = "NAME",
            description = "With --out, write only this signed part: an element's name, such as Body, or #ID.")
    @Nullable
    String wanted;

    @Option(
            names = "--at",
            paramLabel = "TIME",
            description = "Has no effect here: the dates of a given certificate do not count.")
    @Nullable
    Instant at;

    @Mixin
    PolicyOptions policy;

    @Override
    public void run(Terminal terminal) {
        if (wanted != null && out == null) {
            throw Usage.error("--part chooses what --out writes; add --out.");
        }
        Supplier<SpooledDocument> document = terminal.spoolAhead(file);
        XmlVerifier.Builder builder = XmlVerifier.builder()
                .trust(KeyOptions.publicKeys(terminal, certificates).toArray(PublicCredential[]::new))
                .limits(Terminal.SPOOLED)
                .policy(policy.forSignatures());
        terminal.keep(file);
        XmlVerifier verifier = (partial ? builder.allowPartial() : builder).build();
        try (SpooledDocument xml = document.get()) {
            VerifiedXml verified = verifier.verify(xml, contents.load(terminal));
            if (out == null) {
                terminal.report(describe(verified));
            } else {
                SignedPartFiles.write(verified, wanted, out, terminal, describe(verified));
            }
        }
    }

    private static Report describe(VerifiedXml verified) {
        Report report = new Report()
                .line(
                        verified.isComplete()
                                ? "The signature is valid."
                                : "Only these parts are signed; trust nothing else in the document.")
                .add("protection", "Protection", verified.protection().label())
                .field("complete", verified.isComplete());
        List<Map<String, Object>> parts = new ArrayList<>();
        for (SignedPart part : verified.parts()) {
            List<String> algorithms = Report.algorithms(part.signers());
            parts.add(new TreeMap<>(Map.of(
                    "uri",
                    part.uri(),
                    "name",
                    part.name(),
                    "protection",
                    part.protection().label(),
                    "algorithms",
                    algorithms,
                    "signers",
                    part.signers().stream().map(PublicCredential::fingerprint).toList())));
            report.line(
                    "Signed",
                    (part.isDetached() ? part.name() : ("<" + part.name() + "> " + part.uri()).strip()) + " by "
                            + part.signers().stream().map(String::valueOf).collect(Collectors.joining(" and ")));
        }
        report.field("parts", parts);
        verified.signingTime().ifPresent(time -> report.add("signingTime", "Signed at", time.toString()));
        List<String> unchecked = verified.uncheckedReferences();
        if (!unchecked.isEmpty()) {
            report.field("unchecked", unchecked);
            unchecked.forEach(uri -> report.line("Not checked", quote(uri) + ", which a signed Manifest lists"));
        }
        return report;
    }
}
