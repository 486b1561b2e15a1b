package org.pqtrust.hub.internal.web;

import io.prometheus.metrics.core.metrics.Counter;
import io.prometheus.metrics.core.metrics.CounterWithCallback;
import io.prometheus.metrics.core.metrics.GaugeWithCallback;
import io.prometheus.metrics.core.metrics.Histogram;
import io.prometheus.metrics.expositionformats.PrometheusTextFormatWriter;
import io.prometheus.metrics.model.registry.PrometheusRegistry;
import java.util.List;
import java.util.function.Supplier;
import java.util.function.ToDoubleFunction;

/**
 * One node's Prometheus metrics. Their names, labels and buckets are promised. Label values must come from the
 * configuration or the metadata, never from a request, so that a stranger cannot add series.
 */
public final class Metrics {
    private final PrometheusRegistry registry = new PrometheusRegistry();

    final Counter requests = counter("requests", "HTTP requests.", "path", "status");
    final Counter logins = counter(
            "logins", "Completed logins by identity provider, with the protection of its leg.", "idp", "protection");
    final Counter deliveries = counter(
            "deliveries",
            "Completed logins by service, with the weakest protection on the way.",
            "service",
            "protection");
    final Counter refusals = counter(
            "refusals",
            "Refusals by reason, and by the identity provider or else the service if one was known.",
            "partner",
            "reason");
    private final Counter reloads = counter("reloads", "Attempts to read a changed configuration.", "outcome");
    final Histogram requestSeconds = Histogram.builder()
            .name("pqtrust_hub_request_seconds")
            .help("Time to answer a request.")
            .classicOnly()
            .classicUpperBounds(0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 1, 5)
            .withoutExemplars()
            .register(registry);

    public Metrics(Supplier<List<SourceState>> sources) {
        Runtime runtime = Runtime.getRuntime();
        GaugeWithCallback.builder()
                .name("pqtrust_hub_heap_bytes")
                .help("Heap in use.")
                .callback(gauge -> gauge.call((double) (runtime.totalMemory() - runtime.freeMemory())))
                .register(registry);
        CounterWithCallback.builder()
                .name("process_cpu_seconds_total")
                .help("CPU time of this process.")
                .callback(counter -> ProcessHandle.current()
                        .info()
                        .totalCpuDuration()
                        .ifPresent(cpu -> counter.call(cpu.toMillis() / 1e3)))
                .register(registry);
        sourceGauge(
                "age_seconds", "Time since the source last gave or confirmed the metadata in use.", sources, source ->
                        (double) source.age().toSeconds());
        sourceGauge(
                "expiry_timestamp_seconds",
                "When the metadata in use expires.",
                sources,
                source -> source.expiry() == null
                        ? Double.POSITIVE_INFINITY
                        : (double) source.expiry().getEpochSecond());
        CounterWithCallback.builder()
                .name("pqtrust_hub_source_failures_total")
                .help("Failed reads of the source.")
                .labelNames("source")
                .callback(counter ->
                        sources.get().forEach(source -> counter.call((double) source.failures(), source.name())))
                .register(registry);
    }

    public void countReload(String outcome) {
        reloads.labelValues(outcome).inc();
    }

    /** Returns the answer to {@code /metrics}, in Prometheus's text format. */
    Reply scrape() {
        PrometheusTextFormatWriter writer = PrometheusTextFormatWriter.create();
        return Reply.of(200, writer.getContentType(), writer.toDebugString(registry.scrape()));
    }

    private void sourceGauge(
            String name, String help, Supplier<List<SourceState>> sources, ToDoubleFunction<SourceState> value) {
        GaugeWithCallback.builder()
                .name("pqtrust_hub_source_" + name)
                .help(help)
                .labelNames("source")
                .callback(gauge ->
                        sources.get().forEach(source -> gauge.call(value.applyAsDouble(source), source.name())))
                .register(registry);
    }

    private Counter counter(String name, String help, String... labels) {
        return Counter.builder()
                .name("pqtrust_hub_" + name + "_total")
                .help(help)
                .labelNames(labels)
                .withoutExemplars()
                .register(registry);
    }
}
