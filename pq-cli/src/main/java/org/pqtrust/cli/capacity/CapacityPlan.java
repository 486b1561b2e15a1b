package org.pqtrust.cli.capacity;

import static org.pqtrust.core.internal.shared.Texts.quote;

import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import org.jspecify.annotations.Nullable;
import org.pqtrust.cli.common.Usage;

/**
 * The processor load that some traffic causes under each algorithm suite. A load is a share of one core.
 *
 * @param from the start of the first window of time; null for counts without times
 * @param withoutRates the suites that were left out, because the rates lack one of their algorithms
 */
public record CapacityPlan(
        OperationCounts work,
        long seconds,
        @Nullable Instant from,
        int windowSeconds,
        long failed,
        long unmapped,
        long unparsed,
        List<Long> firstUnparsed,
        AlgorithmRates rates,
        List<Load> loads,
        List<String> withoutRates) {
    /** The highest load that a core should carry. The number of cores is chosen to stay below it. */
    public static final double THRESHOLD = 0.6;

    private static final int MOST_POINTS = 720;

    /**
     * The figures for one suite. The components' names are members of the command's JSON.
     *
     * @param peak the highest load; null if the input shows none, and {@code cores} is then for the average load
     * @param addedBytesPerSecond the average bandwidth that this suite needs beyond that of the first suite
     * @param overTime the highest load in each of up to 720 equal stretches of the time
     */
    public record Load(
            String suite,
            double average,
            @Nullable Double peak,
            long cores,
            double addedBytesPerSecond,
            List<Double> overTime) {}

    /**
     * Works out the loads. The last two parameters apply only to a table of counts without times.
     *
     * @param periodSeconds the time that the counts cover
     * @param peakHour the number of requests in the busiest hour, or zero if that is not known
     */
    public static CapacityPlan of(
            Traffic traffic, CostMapping mapping, AlgorithmRates rates, long periodSeconds, long peakHour) {
        NavigableMap<Long, OperationCounts> windows = traffic.windows;
        long span = windows.isEmpty() ? 0 : windows.lastKey() - windows.firstKey() + 1;
        long seconds = windows.isEmpty() ? periodSeconds : span * traffic.windowSeconds;
        List<Load> loads = new ArrayList<>();
        List<String> withoutRates = new ArrayList<>();
        for (CostMapping.Suite suite : mapping.suites()) {
            if (!suite.algorithms().allMatch(rates.byName()::containsKey)) {
                withoutRates.add(suite.name());
                continue;
            }
            OperationCosts time = OperationCosts.inSeconds(suite, rates, mapping.decapsulates());
            double[] points = new double[(int) Math.min(span, MOST_POINTS)];
            windows.forEach((window, work) -> {
                int point = (int) ((double) (window - windows.firstKey()) / span * points.length + 1e-9);
                points[point] = Math.max(points[point], time.of(work) / traffic.windowSeconds);
            });
            double average = time.of(traffic.total) / seconds;
            double peak = DoubleStream.of(points)
                    .max()
                    .orElse(time.of(traffic.total) / traffic.total.requests() * peakHour / 3600);
            double added = OperationCosts.inBytes(suite).of(traffic.total)
                    - OperationCosts.inBytes(mapping.suites().get(0)).of(traffic.total);
            loads.add(new Load(
                    suite.name(),
                    average,
                    peak > 0 ? peak : null,
                    (long) Math.ceil(Math.max(peak, average) / THRESHOLD),
                    added / seconds,
                    DoubleStream.of(points).boxed().toList()));
        }
        if (loads.isEmpty()) {
            Optional<String> missing = mapping.suites().stream()
                    .flatMap(CostMapping.Suite::algorithms)
                    .filter(name -> !rates.byName().containsKey(name))
                    .findFirst();
            throw Usage.error(missing.map(name -> "No suite has all of its rates, and the first that is missing is "
                            + quote(name) + "; add it to the table, or leave --rates out.")
                    .orElse("The mapping's suites are empty; name some, or remove that setting."));
        }
        return new CapacityPlan(
                traffic.total,
                seconds,
                windows.isEmpty() ? null : Instant.ofEpochSecond(windows.firstKey() * traffic.windowSeconds),
                traffic.windowSeconds,
                traffic.failed,
                traffic.unmapped,
                traffic.unparsed,
                List.copyOf(traffic.firstUnparsed),
                rates,
                loads,
                withoutRates);
    }

    /** Returns the result in one sentence: the cores that the first suite needs, and how the others compare. */
    String finding() {
        Load first = loads.get(0);
        String opening = format(
                "%s, this traffic's cryptography needs %,d %s with the suite “%s”",
                first.peak() == null ? "On average" : "At its peak",
                first.cores(),
                first.cores() == 1 ? "core" : "cores",
                first.suite());
        List<Load> heavier =
                loads.stream().filter(load -> load.cores() > first.cores()).toList();
        if (heavier.isEmpty()) {
            return opening + (loads.size() == 1 ? "." : ", and no other suite needs more.");
        }
        Load heaviest = Collections.max(heavier, Comparator.comparingLong(Load::cores));
        return opening
                + (heavier.size() == 1
                        ? format(", and only “%s” needs more: %,d cores.", heaviest.suite(), heaviest.cores())
                        : format(
                                ", and %,d suites need more, up to %,d cores with “%s”.",
                                heavier.size(), heaviest.cores(), heaviest.suite()));
    }

    /** Returns the sentences that introduce the table of loads. */
    public List<String> summary() {
        List<String> lines = new ArrayList<>();
        lines.add(format(
                "%,d requests in %,d seconds%s, of which %,d failed.",
                work.requests(), seconds, from == null ? "" : " from " + from, failed));
        lines.add(format(
                "They need %,d signatures and %,d verifications, and a TLS handshake each.",
                work.samlSign() + work.jwtSign(), work.samlVerify() + work.jwtVerify()));
        lines.add("The rates are those of " + rates.source()
                + ". A load is a share of one core, and each core is kept below 60%.");
        if (from != null) {
            lines.add(format("The peak is the busiest window of %,d seconds.", windowSeconds));
        } else if (loads.get(0).peak() == null) {
            lines.add("The counts have no times, so the cores are for the average; give --peak-hour for the peak.");
        }
        if (unmapped > 0) {
            lines.add(format("%,d requests fit no rule, and count as a handshake only.", unmapped));
        }
        if (unparsed > 0) {
            lines.add(format(
                    "Lines that could not be parsed: %,d. The first are %s.",
                    unparsed, firstUnparsed.stream().map(String::valueOf).collect(Collectors.joining(", "))));
        }
        withoutRates.forEach(suite -> lines.add("The suite " + quote(suite) + " is left out for want of rates."));
        return lines;
    }

    /** Returns the table of loads as text, with the headings in its first row. */
    public List<List<String>> table() {
        List<List<String>> rows =
                new ArrayList<>(List.of(List.of("Suite", "Average", "Peak", "Cores", "Added Mbit/s")));
        loads.forEach(load -> rows.add(List.of(
                load.suite(),
                percent(load.average()),
                load.peak() == null ? "-" : percent(load.peak()),
                String.valueOf(load.cores()),
                format("%.2f", load.addedBytesPerSecond() * 8 / 1e6))));
        return rows;
    }

    static String percent(double load) {
        return format("%.2f%%", 100 * load);
    }

    @SuppressWarnings("AnnotateFormatMethod")
    static String format(String pattern, Object... values) {
        return String.format(Locale.ROOT, pattern, values);
    }
}
