package org.pqtrust.cli.saml.audit;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import org.pqtrust.core.internal.shared.Texts;

/** An audit as lines for a terminal. */
public final class TextReport {
    private TextReport() {}

    /** Returns each entity and then the summary, which comes last so that it stays on the screen. */
    public static String of(Audit audit) {
        List<String> lines = new ArrayList<>();
        for (AuditedEntity entity : audit.entities()) {
            lines.add("Entity " + entity.entityId());
            entity.keys().forEach((use, keys) -> {
                lines.add(row("  " + use, KeyProtection.of(keys)));
                keys.forEach(key -> lines.add("    " + key.describe()));
            });
            entity.findings().forEach(finding -> lines.add("  - " + finding.problem() + ". " + finding.action()));
            lines.add("");
        }
        audit.skipped()
                .forEach((entityId, why) -> lines.addAll(
                        List.of("Skipped " + entityId, "  " + why.reason() + ": " + why.getMessage(), "")));
        return Stream.concat(lines.stream(), summary(audit).stream())
                .map(line -> Texts.printable(line) + "\n")
                .collect(joining());
    }

    public static List<String> summary(Audit audit) {
        List<String> lines = new ArrayList<>();
        lines.add(row("As of", audit.at()));
        lines.add(row("Signature", audit.signatureInWords()));
        lines.add(row("Entities", counts(audit.levels())));
        for (KeyUse use : KeyUse.values()) {
            lines.add(row("  " + use, counts(audit.levels(use))));
        }
        lines.add(row("Harvestable", audit.harvestable()));
        lines.add(row(
                "Weak keys",
                audit.withWeakKeys() == 0 ? "0" : entities(audit.withWeakKeys()) + " (RSA below 2048 bits)"));
        lines.add(row("Skipped", audit.skipped().size()));
        lines.add("");
        Map<Finding, Integer> steps = audit.findingCounts();
        lines.add(steps.isEmpty() ? "There is nothing to do." : "What to do next:");
        int rank = 0;
        for (Map.Entry<Finding, Integer> step : steps.entrySet()) {
            lines.add(String.format(
                    Locale.ROOT, "%2d. %s (%s).", ++rank, step.getKey().problem(), entities(step.getValue())));
            lines.add("    " + step.getKey().action());
        }
        return lines;
    }

    private static String entities(int count) {
        return count + (count == 1 ? " entity" : " entities");
    }

    private static String counts(Map<KeyProtection, Integer> levels) {
        int total = levels.values().stream().mapToInt(Integer::intValue).sum();
        return total == 0
                ? "0"
                : levels.entrySet().stream()
                        .filter(count -> count.getValue() > 0)
                        .map(count -> count.getValue() + " "
                                + (count.getKey() == KeyProtection.NONE ? "without a key" : count.getKey()))
                        .collect(joining(", ", total + " (", ")"));
    }

    private static String row(String label, Object value) {
        return String.format(Locale.ROOT, "%-18s%s", label + ":", value);
    }
}
