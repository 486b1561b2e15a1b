package org.pqtrust.cli.capacity;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayInputStream;
import java.nio.file.Path;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.pqtrust.cli.common.Action;
import org.pqtrust.cli.common.Report;
import org.pqtrust.cli.common.Terminal;
import org.pqtrust.cli.common.Usage;
import org.pqtrust.core.internal.shared.SafeFiles;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "capacity",
        description = "Work out what a federation's traffic costs under each algorithm suite.",
        footer = {"%nExample:", "  pqtrust capacity access.log.gz --html plan.html"})
public final class CapacityCommand extends Action {
    private static final int LARGEST_RATES = 1 << 20;

    @Parameters(
            paramLabel = "FILE",
            description = "A request log or a table of counts, gzipped or not; - for standard input.")
    Path file;

    @Option(
            names = "--rates",
            paramLabel = "F",
            description =
                    "A table of algorithm,sign,verify in operations a second, or surfconext for that study's. By default this machine is measured.")
    @Nullable
    Path rates;

    @Option(
            names = "--mapping",
            paramLabel = "F",
            description = "A YAML file with your own costs of requests, or your own suites.")
    @Nullable
    Path mappingFile;

    @Option(
            names = "--window",
            paramLabel = "SECONDS",
            description = "The time over which a peak is taken: 60 by default.")
    int window = 60;

    @Option(
            names = "--period",
            paramLabel = "SECONDS",
            description = "The time that counts without times cover: a day by default.")
    long period = 86_400;

    @Option(
            names = "--peak-hour",
            paramLabel = "N",
            description = "The requests in the busiest hour, for counts without times.")
    long peakHour;

    @Option(names = "--html", paramLabel = "F", description = "Also write a page with the load over time.")
    @Nullable
    Path html;

    @Override
    public void run(Terminal terminal) {
        if (window < 1 || period < 1 || peakHour < 0) {
            throw Usage.error("A window, period or peak hour is too small; give a whole number above zero.");
        }
        Stream.of(file, rates, mappingFile).filter(Objects::nonNull).forEach(terminal::keep);
        CostMapping mapping = CostMapping.read(mappingFile);
        AlgorithmRates given = rates == null ? null : table(terminal, rates);
        Traffic traffic = terminal.whileShowing(
                "reading the log",
                () -> terminal.stream(file, in -> Traffic.read(in, file.toString(), mapping, window)));
        CapacityPlan plan = CapacityPlan.of(
                traffic,
                mapping,
                given != null
                        ? given
                        : terminal.whileShowing("measuring this machine", () -> RateBenchmark.run(mapping)),
                period,
                peakHour);
        Report report = new Report()
                .field("work", plan.work())
                .field("seconds", plan.seconds())
                .field("from", plan.from() == null ? null : plan.from().toString())
                .field("windowSeconds", plan.windowSeconds())
                .field("failed", plan.failed())
                .field("unmapped", plan.unmapped())
                .field("unparsed", plan.unparsed())
                .field("firstUnparsed", plan.firstUnparsed())
                .field("rates", plan.rates().byName())
                .field("suites", plan.loads())
                .field("withoutRates", plan.withoutRates());
        plan.summary().forEach(report::line);
        report.line("").table(plan.table());
        if (html == null) {
            terminal.report(report);
        } else {
            terminal.deliver(
                    CapacityPage.of(plan, Terminal.inputName(file)).getBytes(UTF_8),
                    html,
                    SafeFiles.Access.DEFAULT,
                    report);
        }
    }

    private static AlgorithmRates table(Terminal terminal, Path file) {
        return file.toString().equals("surfconext")
                ? AlgorithmRates.surfconext()
                : AlgorithmRates.read(new ByteArrayInputStream(terminal.read(file, LARGEST_RATES)), file.toString());
    }
}
