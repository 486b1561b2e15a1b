package org.pqtrust.hub.internal.web;

import static java.util.Objects.requireNonNull;

import java.util.Arrays;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLongArray;
import java.util.concurrent.atomic.DoubleAdder;
import java.util.concurrent.atomic.LongAdder;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Counters in Prometheus's text format. Label values come from the configuration, never from a stranger. */
public final class Metrics {
    private static final double[] BUCKETS = {0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 1, 5};

    /** What is counted. */
    public enum Counter {
        REQUESTS("HTTP requests.", "path", "status"),
        LOGINS("Completed logins by identity provider, with the protection of its leg.", "idp", "protection"),
        DELIVERIES("Completed logins by service, with the weakest protection on the way.", "service", "protection"),
        REFUSALS(
                "Refusals by reason, and by the identity provider or else the service if one was known.",
                "partner",
                "reason"),
        RELOADS("Attempts to read a changed configuration.", "outcome");

        private final String help;

        @SuppressWarnings("ImmutableEnumChecker")
        private final List<String> labels;

        Counter(String help, String... labels) {
            this.help = help;
            this.labels = List.of(labels);
        }
    }

    private final Map<Counter, Map<List<String>, LongAdder>> counts = new EnumMap<>(Counter.class);
    private final AtomicLongArray durations = new AtomicLongArray(BUCKETS.length + 1);
    private final DoubleAdder seconds = new DoubleAdder();

    public Metrics() {
        Stream.of(Counter.values()).forEach(counter -> counts.put(counter, new ConcurrentHashMap<>()));
    }

    public void count(Counter counter, String... labels) {
        requireNonNull(counts.get(counter))
                .computeIfAbsent(List.of(labels), absent -> new LongAdder())
                .increment();
    }

    void time(double duration) {
        int bucket = Arrays.binarySearch(BUCKETS, duration);
        durations.incrementAndGet(bucket < 0 ? -bucket - 1 : bucket);
        seconds.add(duration);
    }

    public String text() {
        StringBuilder out = new StringBuilder();
        counts.forEach((counter, series) -> {
            String name = "pqtrust_hub_" + counter.name().toLowerCase(Locale.ROOT) + "_total";
            describe(out, name, "counter", counter.help);
            series.forEach((values, count) -> out.append(name)
                    .append(IntStream.range(0, values.size())
                            .mapToObj(i -> counter.labels.get(i) + "=\"" + escape(values.get(i)) + "\"")
                            .collect(Collectors.joining(",", "{", "} ")))
                    .append(count.sum())
                    .append('\n'));
        });
        String name = "pqtrust_hub_request_seconds";
        describe(out, name, "histogram", "Time to answer a request.");
        long total = 0;
        for (int i = 0; i <= BUCKETS.length; i++) {
            total += durations.get(i);
            out.append(name + "_bucket{le=\"" + (i < BUCKETS.length ? BUCKETS[i] : "+Inf") + "\"} " + total + "\n");
        }
        out.append(name + "_sum " + seconds.sum() + "\n" + name + "_count " + total + "\n");
        describe(out, "pqtrust_hub_heap_bytes", "gauge", "Heap in use.");
        out.append("pqtrust_hub_heap_bytes "
                + (Runtime.getRuntime().totalMemory() - Runtime.getRuntime().freeMemory()) + "\n");
        ProcessHandle.current().info().totalCpuDuration().ifPresent(cpu -> {
            describe(out, "process_cpu_seconds_total", "counter", "CPU time of this process.");
            out.append("process_cpu_seconds_total " + cpu.toMillis() / 1e3 + "\n");
        });
        return out.toString();
    }

    private static void describe(StringBuilder out, String name, String type, String help) {
        out.append("# HELP " + name + " " + help + "\n# TYPE " + name + " " + type + "\n");
    }

    private static String escape(String value) {
        return value.replace("\\", "\\\\").replace("\"", "\\\"").replace("\n", "\\n");
    }
}
