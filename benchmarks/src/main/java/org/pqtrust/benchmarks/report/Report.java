package org.pqtrust.benchmarks.report;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Writes results as HTML, as Markdown, and as the headline chart. */
public final class Report {
    private static final String ERRORS =
            "Our errors are 95% intervals. A ratio is the geometric mean of ratios between paired measurements.";
    private static final String HEAD = """
            <!DOCTYPE html>
            <html lang="en"><head><meta charset="utf-8"/><title>pqtrust benchmarks</title><style>
            body { font: 15px/1.5 Helvetica, Arial, sans-serif; color: #1f2328; background: #fff; margin: 2em; }
            p { max-width: 60em; }
            table { border-collapse: collapse; margin: 1em 0; }
            th, td { border-bottom: 1px solid #e3e7ec; padding: 0.2em 0.7em; text-align: right; }
            td { white-space: nowrap; }
            th:first-child, td:first-child { text-align: left; }
            svg { max-width: 100%; height: auto; }
            </style></head><body>
            """;

    private final StringBuilder html = new StringBuilder(HEAD);
    private final StringBuilder markdown = new StringBuilder();
    private @Nullable String headline;

    public Report(Results results) {
        heading(1, "pqtrust benchmarks");
        paragraph(ERRORS);
        if (results.targetCells().size() > 1) {
            table(results.targetCells());
        }
        results.parts().forEach(this::section);
        html.append("</body></html>\n");
    }

    /** Throws if a table lacks what its chart needs, as one from an edited file may. */
    public static void checkDrawable(Results results) {
        results.parts().values().forEach(part -> part.tables().forEach(Charts::of));
    }

    /** Returns the targets as aligned text, or nothing if no part has any. */
    public static String targets(Results results) {
        List<List<String>> rows = results.targetCells();
        int width = rows.stream().mapToInt(row -> row.get(0).length()).max().orElseThrow();
        String format = "%-" + width + "s  %16s  %-13s  %s%n";
        // A terminal may show nothing but ASCII.
        return rows.size() == 1
                ? ""
                : rows.stream()
                        .map(row -> String.format(
                                Locale.ROOT,
                                format,
                                row.get(0),
                                row.get(1).replace("±", "+/-"),
                                row.get(2),
                                row.get(3)))
                        .collect(Collectors.joining());
    }

    public void write(Path folder) throws IOException {
        Files.writeString(folder.resolve("report.html"), html);
        Files.writeString(folder.resolve("report.md"), markdown.toString().strip() + "\n");
        if (headline == null) {
            Files.deleteIfExists(folder.resolve("headline.svg"));
        } else {
            Files.writeString(folder.resolve("headline.svg"), headline);
        }
    }

    private void section(String name, Section section) {
        heading(2, "Part: " + name);
        paragraph("Profile " + section.profile() + ", " + section.date() + ". "
                + section.environment().entrySet().stream()
                        .map(entry -> entry.getKey() + ": " + entry.getValue() + ".")
                        .collect(Collectors.joining(" ")));
        section.notes().forEach(this::paragraph);
        for (Table table : section.tables()) {
            heading(3, table.title());
            table(table.cells());
            table.lines().forEach((column, line) -> paragraph(column + ": " + line.text() + "."));
            Charts.of(table).forEach(html::append);
            if (table.chart() == Table.Chart.HEADLINE) {
                headline = Charts.headline(table);
            }
        }
    }

    private void heading(int level, String text) {
        html.append("<h" + level + ">" + Svg.escape(text) + "</h" + level + ">\n");
        markdown.append("#".repeat(level) + " " + plain(text) + "\n\n");
    }

    private void paragraph(String text) {
        html.append("<p>" + Svg.escape(text) + "</p>\n");
        markdown.append(plain(text) + "\n\n");
    }

    private void table(List<List<String>> rows) {
        html.append("<table>\n");
        for (int i = 0; i < rows.size(); i++) {
            String tag = i == 0 ? "th" : "td";
            html.append(rows.get(i).stream()
                    .map(cell -> "<" + tag + ">" + Svg.escape(cell) + "</" + tag + ">")
                    .collect(Collectors.joining("", "<tr>", "</tr>\n")));
            markdown.append(rows.get(i).stream().map(Report::plain).collect(Collectors.joining(" | ", "| ", " |\n")));
            if (i == 0) {
                markdown.append("| --- |" + " ---: |".repeat(rows.get(0).size() - 1) + "\n");
            }
        }
        html.append("</table>\n");
        markdown.append("\n");
    }

    private static String plain(String text) {
        return text.replaceAll("[\\\\|<*`\\[&]", "\\\\$0").replaceAll("\\R", " ");
    }
}
