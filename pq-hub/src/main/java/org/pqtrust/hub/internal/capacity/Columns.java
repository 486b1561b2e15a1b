package org.pqtrust.hub.internal.capacity;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;

/** The header of a table whose cells are separated by commas, semicolons or tabs. */
record Columns(char separator, List<String> names) {
    static Columns of(String header) {
        char separator = header.indexOf('\t') >= 0 ? '\t' : header.indexOf(';') >= 0 ? ';' : ',';
        return new Columns(
                separator, cells(header, separator).stream().map(Columns::name).toList());
    }

    /** Returns a field's name without what its spellings differ in. */
    static String name(String spelled) {
        return spelled.toLowerCase(Locale.ROOT)
                .replace("-", "")
                .replace("_", "")
                .replace("@", "");
    }

    /** Returns a line's cells by their names; none if it does not fit the header. */
    Map<String, String> row(String line) {
        List<String> cells = cells(line, separator);
        Map<String, String> row = new HashMap<>();
        for (int i = 0; cells.size() == names.size() && i < cells.size(); i++) {
            row.put(names.get(i), cells.get(i));
        }
        return row;
    }

    /** Each line is parsed alone, so that one open quote cannot swallow the rest of a log. */
    private static List<String> cells(String line, char separator) {
        if (line.indexOf('"') < 0) {
            return Stream.of(line.split(String.valueOf(separator), -1))
                    .map(String::strip)
                    .toList();
        }
        CSVFormat format = CSVFormat.RFC4180
                .builder()
                .setDelimiter(separator)
                .setIgnoreSurroundingSpaces(separator != '\t')
                .get();
        try (CSVParser parser = CSVParser.parse(line, format)) {
            return parser.getRecords().get(0).toList();
        } catch (IOException | UncheckedIOException e) {
            return List.of();
        }
    }
}
