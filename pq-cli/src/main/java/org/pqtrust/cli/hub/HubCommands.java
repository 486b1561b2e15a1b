package org.pqtrust.cli.hub;

import static org.pqtrust.core.internal.shared.Texts.quote;

import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.pqtrust.cli.common.Action;
import org.pqtrust.cli.common.Report;
import org.pqtrust.cli.common.Terminal;
import org.pqtrust.core.PqTrustException;
import org.pqtrust.core.Reason;
import org.pqtrust.hub.Hub;
import org.pqtrust.hub.HubCheck;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        name = "hub",
        description = "Run a federation hub.",
        subcommands = {HubCommands.Init.class, HubCommands.Check.class, HubCommands.Serve.class})
public final class HubCommands {
    @Command(
            name = "init",
            description = "Make a folder with keys and a working configuration.",
            footer = {"%nExample:", "  pqtrust hub init --out hub --url https://hub.example.org"})
    static final class Init extends Action {
        @Option(names = "--out", paramLabel = "DIR", description = "A new folder: hub by default.")
        Path out = Path.of("hub");

        @Option(
                names = "--url",
                paramLabel = "URL",
                description = "The address that browsers use: http://127.0.0.1:8080 by default.")
        String url = "http://127.0.0.1:8080";

        @Override
        public void run(Terminal terminal) {
            Path file = terminal.whileShowing("making keys", () -> Hub.init(out, url));
            terminal.report(new Report()
                    .add("config", "Configuration", file.toString())
                    .line("Put your partners' metadata into " + out.resolve("partners")
                            + ", and run `pqtrust hub serve --config " + file + "`."));
        }
    }

    @Command(
            name = "check",
            description = "Test a configuration, its store, its metadata sources and its partners, without serving.",
            footer = {"%nExample:", "  pqtrust hub check --config hub/hub.yaml"})
    static final class Check extends Action {
        @Option(names = "--config", required = true, paramLabel = "FILE", description = "The YAML file.")
        Path config;

        @Option(names = "--strict", description = "Also fail on a warning, or a partner that the hub would refuse.")
        boolean strict;

        @Override
        public void run(Terminal terminal) {
            HubCheck check = terminal.whileShowing("loading metadata", () -> HubCheck.run(config));
            List<Finding> unusable = check.unusablePartners().entrySet().stream()
                    .map(partner -> new Finding(partner.getKey(), partner.getValue()))
                    .toList();
            List<Finding> warnings = check.warnings().stream()
                    .map(warning -> new Finding(null, warning))
                    .toList();
            List<Finding> all =
                    Stream.concat(unusable.stream(), warnings.stream()).toList();
            if (strict && !all.isEmpty()) {
                throw new PqTrustException(
                        all.get(0).reason(),
                        all.get(0).text() + " This is finding 1 of " + all.size()
                                + "; leave out --strict to list them.");
            }
            Report report = new Report()
                    .line("The hub can start.")
                    .add("partners", "Partners", check.partners())
                    .field("unusablePartners", unusable)
                    .field("warnings", warnings);
            unusable.forEach(finding -> report.line("Unusable", finding.reason() + ": " + finding.text()));
            warnings.forEach(finding -> report.line("Warning", finding.reason() + ": " + finding.text()));
            terminal.report(report);
        }

        /** A problem as the JSON report gives it. {@code entityId} is null for a warning. */
        private record Finding(@Nullable String entityId, Reason reason, String message) {
            Finding(@Nullable String entityId, PqTrustException problem) {
                this(entityId, problem.reason(), problem.getMessage());
            }

            String text() {
                return (entityId == null ? "" : quote(entityId) + ": ") + message;
            }
        }
    }

    @Command(
            name = "serve",
            description = "Run a node until it is stopped. It reads changed files again by itself.",
            footer = {"%nExample:", "  pqtrust hub serve --config hub/hub.yaml"})
    static final class Serve extends Action {
        /** The exit status that Java itself gives under -XX:+ExitOnOutOfMemoryError. */
        private static final int OUT_OF_MEMORY = 3;

        @Option(names = "--config", required = true, paramLabel = "FILE", description = "The YAML file.")
        Path config;

        @Override
        public void run(Terminal terminal) {
            Thread.setDefaultUncaughtExceptionHandler((thread, failure) -> {
                exitIfOutOfMemory(failure, terminal);
                terminal.note(
                        "The thread " + thread.getName() + " failed with " + quote(failure) + "; please report it.");
            });
            Hub hub = terminal.whileShowing(
                    "loading metadata",
                    () -> Hub.start(config, problem -> {
                        exitIfOutOfMemory(problem, terminal);
                        terminal.note(problem.reason() + ": " + problem.getMessage());
                    }));
            Runtime.getRuntime().addShutdownHook(new Thread(hub::close));
            terminal.report(new Report().add("url", "Serving", hub.url()).add("port", "On port", hub.port()));
            try {
                Thread.currentThread().join();
            } catch (InterruptedException e) {
                hub.close();
                Thread.currentThread().interrupt();
            }
        }

        /** Ends the process at once, so that its supervisor starts a sound one. An orderly stop would need memory. */
        private static void exitIfOutOfMemory(Throwable failure, Terminal terminal) {
            for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
                if (cause instanceof OutOfMemoryError) {
                    try {
                        terminal.note(
                                "LIMIT_EXCEEDED: The hub ran out of memory; allow more, as in PQTRUST_JAVA_OPTS=-Xmx1g.");
                    } finally {
                        Runtime.getRuntime().halt(OUT_OF_MEMORY);
                    }
                }
            }
        }
    }
}
