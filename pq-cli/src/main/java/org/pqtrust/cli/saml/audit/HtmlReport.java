package org.pqtrust.cli.saml.audit;

import static java.util.Map.entry;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.mapping;
import static java.util.stream.Collectors.toList;

import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.pqtrust.core.Reason;
import org.pqtrust.core.internal.shared.Texts;
import org.pqtrust.saml.internal.shared.HtmlTemplate;

/** Writes an audit as one HTML page that loads nothing and runs nothing. The records here are the template's data. */
public final class HtmlReport {
    private static final HtmlTemplate TEMPLATE = new HtmlTemplate("report", HtmlReport.class::getResourceAsStream);

    private static final DateTimeFormatter TIME = DateTimeFormatter.ofPattern("d MMM uuuu, HH:mm 'UTC'", Locale.ENGLISH)
            .withZone(ZoneOffset.UTC);

    /** Longer lists are folded into pages of this many rows, which a browser lays out only when they are opened. */
    private static final int PAGE_ROWS = 250;

    /** One count in a chart. {@code style} is a CSS class, and {@code percent} is null for a count of zero. */
    record Bar(
            Object label,
            String count,
            String style,
            @Nullable String percent) {}

    record Chart(Object title, List<Bar> bars) {}

    record Group(String title, String size, boolean paged, List<Page> pages) {}

    record Page(String first, String last, List<?> rows) {}

    record EntityRow(String entityId, List<KeysForUse> uses, Set<Finding> findings) {}

    record KeysForUse(KeyUse use, KeyProtection protection, List<AuditedKey> keys) {}

    record SkippedRow(String entityId, Reason reason, String message) {}

    private HtmlReport() {}

    /** Returns the page. {@code input} is the name of the audited document. */
    public static String of(Audit audit, String input) {
        int total = audit.entities().size() + audit.skipped().size();
        List<SkippedRow> skipped = new ArrayList<>();
        audit.skipped()
                .forEach((entityId, why) -> skipped.add(
                        new SkippedRow(Texts.printable(entityId), why.reason(), Texts.printable(why.getMessage()))));
        return TEMPLATE.render(Map.ofEntries(
                entry("finding", finding(audit)),
                entry("input", Texts.printable(input)),
                entry("at", TIME.format(audit.at())),
                entry("ready", number(audit.ready())),
                entry("weak", number(audit.withWeakKeys())),
                entry("total", number(total)),
                entry("entities", number(audit.entities().size())),
                entry("harvestable", number(audit.harvestable())),
                entry("skipped", number(skipped.size())),
                entry("signature", audit.signatureInWords()),
                entry("steps", bars(audit.findingCounts(), total, finding -> "plain")),
                entry("charts", charts(audit, total)),
                entry("open", total <= PAGE_ROWS),
                entry("groups", groupsByFinding(audit)),
                entry("skippedGroup", skipped.isEmpty() ? List.of() : group(Finding.SKIPPED.problem(), skipped))));
    }

    /** Returns the audit's result in one sentence. */
    private static String finding(Audit audit) {
        String ready = counted(audit.ready(), "is", "are") + " ready for quantum computers";
        String harvestable = counted(audit.harvestable(), "receives", "receive")
                + " messages that could be recorded now and decrypted later";
        String weak = counted(audit.withWeakKeys(), "has", "have") + " a key that is too weak already";
        int size = audit.entities().size();
        return "Of " + number(size) + (size == 1 ? " entity, " : " entities, ") + ready
                + (audit.withWeakKeys() == 0 ? ", and " + harvestable : ", " + harvestable + ", and " + weak) + ".";
    }

    private static String counted(int count, String singularVerb, String pluralVerb) {
        return (count == 0 ? "none" : number(count)) + " " + (count <= 1 ? singularVerb : pluralVerb);
    }

    /** Returns the charts. Each counts entities, and a full bar is always {@code total}. */
    private static List<Chart> charts(Audit audit, int total) {
        List<Chart> charts = new ArrayList<>();
        charts.add(new Chart("By weakest use of keys", bars(audit.levels(), total, KeyProtection::toString)));
        charts.add(new Chart(
                "By the algorithms of their keys",
                bars(audit.algorithms(), total, key -> key.protection().label())));
        for (KeyUse use : KeyUse.values()) {
            charts.add(new Chart(use, bars(audit.levels(use), total, KeyProtection::toString)));
        }
        return charts;
    }

    private static <T> List<Bar> bars(Map<T, Integer> counts, int total, Function<T, String> style) {
        List<Bar> bars = new ArrayList<>();
        counts.forEach((label, count) -> {
            String percent = count == 0 ? null : String.format(Locale.ROOT, "%.1f", 100.0 * count / total);
            bars.add(new Bar(label, number(count), style.apply(label), percent));
        });
        return bars;
    }

    private static List<Group> groupsByFinding(Audit audit) {
        Map<String, List<EntityRow>> rows = audit.entities().stream()
                .collect(groupingBy(
                        HtmlReport::mostUrgentProblem, LinkedHashMap::new, mapping(HtmlReport::row, toList())));
        return rows.entrySet().stream()
                .map(each -> group(each.getKey(), each.getValue()))
                .toList();
    }

    private static String mostUrgentProblem(AuditedEntity entity) {
        return entity.findings().stream().findFirst().map(Finding::problem).orElse("Nothing to do");
    }

    private static EntityRow row(AuditedEntity entity) {
        List<KeysForUse> uses = new ArrayList<>();
        entity.keys().forEach((use, keys) -> uses.add(new KeysForUse(use, KeyProtection.of(keys), keys)));
        return new EntityRow(Texts.printable(entity.entityId()), uses, entity.findings());
    }

    private static Group group(String title, List<?> rows) {
        List<Page> pages = new ArrayList<>();
        for (int first = 0; first < rows.size(); first += PAGE_ROWS) {
            int end = Math.min(first + PAGE_ROWS, rows.size());
            pages.add(new Page(number(first + 1), number(end), rows.subList(first, end)));
        }
        return new Group(title, number(rows.size()), pages.size() > 1, pages);
    }

    private static String number(int value) {
        return String.format(Locale.ROOT, "%,d", value);
    }
}
