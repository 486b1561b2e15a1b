package org.pqtrust.cli.saml.partner;

import static org.pqtrust.core.internal.shared.Texts.quote;

import java.nio.file.Path;
import java.time.Clock;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.pqtrust.cli.common.Action;
import org.pqtrust.cli.common.EncryptionPolicyOptions;
import org.pqtrust.cli.common.Report;
import org.pqtrust.cli.common.Terminal;
import org.pqtrust.core.PqTrustException;
import org.pqtrust.core.Reason;
import org.pqtrust.saml.Metadata;
import org.pqtrust.saml.SamlRole;
import org.pqtrust.saml.internal.shared.PartnerDescription;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "check-partner",
        description =
                "Say what of a partner's metadata is used, left out and refused, and which setting each refusal needs.",
        footer = {"%nExample:", "  pqtrust saml check-partner partner.xml"})
public final class CheckPartnerCommand extends Action {
    @Parameters(
            paramLabel = "FILE",
            description = "The partner's metadata; - for standard input. Its signature is not checked.")
    Path file;

    @Option(names = "--entity", paramLabel = "ID", description = "Check only this entity of the file.")
    @Nullable
    String entity;

    @Option(names = "--at", paramLabel = "TIME", description = "Check as of this time, such as 2030-01-31T12:00:00Z.")
    @Nullable
    Instant at;

    @Mixin
    EncryptionPolicyOptions policy;

    private final Report report = new Report();
    private final List<Map<String, @Nullable Object>> partners = new ArrayList<>();

    @Override
    public void run(Terminal terminal) {
        Clock clock = Clock.fixed(at == null ? Instant.now() : at, ZoneOffset.UTC);
        byte[] xml = terminal.readDocument(file);
        Metadata metadata = Metadata.loader()
                .clock(clock)
                .only(id -> entity == null || entity.equals(id))
                .parse(xml);
        if (metadata.entityIds().isEmpty() && metadata.skipped().isEmpty()) {
            throw new PqTrustException(
                    Reason.PARTNER_UNKNOWN,
                    "The metadata has no entity"
                            + (entity == null
                                    ? "; check that it is the right file."
                                    : " " + quote(entity) + "; check --entity."));
        }
        Map<String, Map<SamlRole, PartnerDescription>> described = PartnerDescription.read(xml, clock);
        for (String entityId : metadata.entityIds()) {
            Map<SamlRole, PartnerDescription> roles = described.getOrDefault(entityId, Map.of());
            roles.forEach((role, partner) ->
                    add(entityId, role, PartnerCheck.of(metadata, entityId, role, partner, policy.forSignatures())));
            if (roles.isEmpty()) {
                refuse(entityId, "It is neither an identity provider nor a service provider for SAML 2.0.");
            }
        }
        metadata.skipped().forEach((entityId, problem) -> refuse(entityId, problem.getMessage()));
        terminal.report(report.field("partners", partners));
    }

    private void refuse(String entityId, String why) {
        add(entityId, null, List.of(new PartnerFinding(PartnerFinding.Verdict.REFUSE, why, null)));
    }

    private void add(String entityId, @Nullable SamlRole role, List<PartnerFinding> findings) {
        List<PartnerFinding> refusals = findings.stream()
                .filter(finding -> finding.verdict() == PartnerFinding.Verdict.REFUSE)
                .toList();
        String kind = role == null ? null : role == SamlRole.IDENTITY_PROVIDER ? "idp" : "sp";
        String outcome = refusals.isEmpty()
                ? "works"
                : refusals.stream().allMatch(refusal -> refusal.remedy() != null)
                        ? "works with the settings below"
                        : "cannot be used";
        if (!partners.isEmpty()) {
            report.line("");
        }
        report.line(entityId + (kind == null ? "" : " (" + kind + ")") + ": " + outcome);
        findings.forEach(finding -> finding.addTo(report));
        Map<String, @Nullable Object> fields = new LinkedHashMap<>();
        fields.put("entityId", entityId);
        fields.put("role", kind);
        fields.put("usable", refusals.isEmpty());
        fields.put("findings", findings.stream().map(PartnerFinding::fields).toList());
        partners.add(fields);
    }
}
