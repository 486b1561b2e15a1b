package org.pqtrust.cli.capacity;

import static java.util.Map.entry;

import java.time.Instant;
import java.time.format.DateTimeFormatter;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.pqtrust.core.internal.shared.Texts;
import org.pqtrust.saml.internal.shared.HtmlTemplate;

/** Writes a capacity plan as one HTML page that loads nothing and runs nothing. */
public final class CapacityPage {
    private static final HtmlTemplate TEMPLATE = new HtmlTemplate("plan", CapacityPage.class::getResourceAsStream);
    private static final DateTimeFormatter TIME = TimeAxis.formatter("d MMM uuuu, HH:mm:ss");

    record Row(String suite, List<String> figures) {}

    /** One suite's load over time. */
    record Chart(String suite, String peak, List<Step> steps) {}

    /** A stretch of time with one load, in percent of the chart's height and width. */
    record Step(String y, String endX) {}

    private CapacityPage() {}

    /** Returns the page. {@code input} is the name of the log or table from which the plan was made. */
    public static String of(CapacityPlan plan, String input) {
        List<List<String>> table =
                plan.table().stream().map(CapacityPage::printable).toList();
        List<Row> rows = table.stream()
                .skip(1)
                .map(cells -> new Row(cells.get(0), cells.subList(1, cells.size())))
                .toList();
        Instant from = plan.from();
        return TEMPLATE.render(Map.ofEntries(
                entry("finding", Texts.printable(plan.finding())),
                entry("input", Texts.printable(input)),
                entry("summary", printable(plan.summary())),
                entry("headings", table.get(0)),
                entry("rows", rows),
                entry("overTime", from == null ? false : overTime(plan, from))));
    }

    private static Map<String, Object> overTime(CapacityPlan plan, Instant from) {
        LoadAxis axis = LoadAxis.covering(plan.loads().stream()
                .mapToDouble(load -> Collections.max(load.overTime()))
                .summaryStatistics());
        return Map.ofEntries(
                entry("from", TIME.format(from)),
                entry("to", TIME.format(from.plusSeconds(plan.seconds()))),
                entry("loadTicks", axis.ticks()),
                entry("timeTicks", TimeAxis.ticks(from, plan.seconds())),
                entry("threshold", axis.shows(CapacityPlan.THRESHOLD) ? axis.position(CapacityPlan.THRESHOLD) : ""),
                entry(
                        "charts",
                        plan.loads().stream().map(load -> chart(load, axis)).toList()));
    }

    private static Chart chart(CapacityPlan.Load load, LoadAxis axis) {
        List<Double> points = load.overTime();
        List<Step> steps = IntStream.range(0, points.size())
                .mapToObj(i -> new Step(
                        axis.position(points.get(i)), CapacityPlan.format("%.2f", 100.0 * (i + 1) / points.size())))
                .toList();
        return new Chart(Texts.printable(load.suite()), CapacityPlan.percent(Collections.max(points)), steps);
    }

    private static List<String> printable(List<String> texts) {
        return texts.stream().map(Texts::printable).toList();
    }
}
