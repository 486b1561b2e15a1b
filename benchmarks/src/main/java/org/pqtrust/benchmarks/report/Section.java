package org.pqtrust.benchmarks.report;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;

/** The results of one part, with when, how and where it ran. */
public record Section(
        String date,
        String profile,
        Map<String, String> environment,
        List<String> notes,
        List<Target> targets,
        List<Table> tables) {
    public Section {
        requireNonNull(date);
        requireNonNull(profile);
        environment.values().forEach(Objects::requireNonNull);
        Stream.of(notes, targets, tables).flatMap(List::stream).forEach(Objects::requireNonNull);
    }

    public Section(String date, String profile, Map<String, String> environment) {
        this(date, profile, environment, new ArrayList<>(), new ArrayList<>(), new ArrayList<>());
    }

    public Table addTable(String title, Table.Chart chart) {
        Table table = new Table(title, chart);
        tables.add(table);
        return table;
    }
}
