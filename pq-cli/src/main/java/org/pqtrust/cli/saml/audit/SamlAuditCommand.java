package org.pqtrust.cli.saml.audit;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import org.pqtrust.cli.common.Action;
import org.pqtrust.cli.common.EncryptionPolicyOptions;
import org.pqtrust.cli.common.KeyOptions;
import org.pqtrust.cli.common.Report;
import org.pqtrust.cli.common.Terminal;
import org.pqtrust.cli.common.Usage;
import org.pqtrust.core.Limits;
import org.pqtrust.core.PublicCredential;
import org.pqtrust.core.internal.shared.SafeFiles;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "audit",
        description = "Report who in SAML metadata is ready for quantum computers, and what to do next.",
        footer = {"%nExample:", "  pqtrust saml audit federation.xml --cert federation.crt --out audit.html"})
public final class SamlAuditCommand extends Action {
    public enum Format {
        TEXT,
        JSON,
        CSV,
        HTML
    }

    @Parameters(paramLabel = "FILE", description = "One entity or an aggregate; - for standard input.")
    Path file;

    @Option(
            names = "--cert",
            paramLabel = "C",
            description = "A certificate or public key that must have signed the metadata.")
    List<Path> certificates = new ArrayList<>();

    @Option(
            names = "--format",
            paramLabel = "FORMAT",
            description = "text, json, csv or html. By default the ending of --out decides, or else it is text.")
    @Nullable
    Format format;

    @Option(names = "--out", paramLabel = "F", description = "Write the report to this file, and print its summary.")
    @Nullable
    Path out;

    @Option(names = "--at", paramLabel = "TIME", description = "Audit as of this time, not now.")
    @Nullable
    Instant at;

    @Mixin
    EncryptionPolicyOptions policy;

    @Override
    public void run(Terminal terminal) {
        if (policy.required != null && certificates.isEmpty()) {
            throw Usage.error(
                    "--require is about the metadata's signature; give the publisher's certificate with --cert.");
        }
        List<PublicCredential> signers = KeyOptions.publicKeys(terminal, certificates);
        terminal.keep(file);
        Audit audit = Audit.of(
                terminal.readDocument(file),
                signers,
                policy.forSignatures(),
                at == null ? Instant.now() : at,
                Limits.defaults());
        Format chosen = format == null ? impliedFormat() : format;
        Report report = new Report();
        if (json || chosen == Format.JSON) {
            JsonReport.of(audit).forEach(report::field);
        }
        if (json && chosen == Format.JSON && (out == null || Terminal.isStream(out))) {
            terminal.report(report);
            return;
        }
        String document = switch (chosen) {
            case TEXT -> TextReport.of(audit);
            case JSON -> Terminal.json(report.fields()) + "\n";
            case CSV -> CsvReport.of(audit);
            case HTML -> HtmlReport.of(audit, Terminal.inputName(file));
        };
        TextReport.summary(audit).forEach(report::line);
        terminal.deliver(document.getBytes(UTF_8), out, SafeFiles.Access.DEFAULT, report.line(""));
    }

    private Format impliedFormat() {
        String name = out == null ? "" : out.toString().toLowerCase(Locale.ROOT);
        return switch (name.substring(Math.max(0, name.lastIndexOf('.')))) {
            case ".html", ".htm" -> Format.HTML;
            case ".csv" -> Format.CSV;
            case ".json" -> Format.JSON;
            case ".txt" -> Format.TEXT;
            default -> json ? Format.JSON : Format.TEXT;
        };
    }
}
