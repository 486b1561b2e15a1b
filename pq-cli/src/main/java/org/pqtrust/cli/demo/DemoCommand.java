package org.pqtrust.cli.demo;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.CountDownLatch;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.pqtrust.cli.common.Action;
import org.pqtrust.cli.common.Report;
import org.pqtrust.cli.common.Terminal;
import org.pqtrust.cli.common.Usage;
import org.pqtrust.core.Protection;
import org.pqtrust.saml.VerifiedLogin;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(name = "demo", description = "Run a login between a real IdP and SP over loopback HTTP, and show each step.")
public final class DemoCommand extends Action {
    /** One step in the JSON report. */
    record StepEntry(List<String> algorithms, int bytes, long micros, String step) {}

    @Option(names = "--mode", paramLabel = "MODE", description = "pure (default), composite, separate or classical.")
    DemoMode mode = DemoMode.PURE;

    @Option(
            names = "--out",
            paramLabel = "DIR",
            description = "Keep the keys, certificates and messages in this folder.")
    @Nullable
    Path out;

    @Option(names = "--serve", description = "Keep running, so that you can log in with a browser.")
    boolean serve;

    @Option(names = "--port", paramLabel = "N", description = "The loopback port for --serve; a free one by default.")
    @Nullable
    Integer port;

    @Override
    public void run(Terminal terminal) {
        if (serve ? out != null : port != null) {
            throw Usage.error("--port goes only with --serve, and --out only without it; leave one out.");
        }
        if (serve) {
            serve(terminal, port == null ? 0 : port);
        } else {
            logInOnce(terminal);
        }
    }

    private void serve(Terminal terminal, int number) {
        if (number < 0 || number > 65_535) {
            throw Usage.error("There is no port " + number + "; give 1 to 65535.");
        }
        try (DemoSite site =
                new DemoSite(number, mode, problem -> terminal.note(problem.reason() + ": " + problem.getMessage()))) {
            // Ctrl-C ends the process without leaving this block, and the hub's temporary folder must still be deleted.
            Runtime.getRuntime().addShutdownHook(new Thread(site::close));
            terminal.report(new Report()
                    .add("sp", "SP", site.spUrl())
                    .add("idp", "IdP", site.idpUrl())
                    .add("hub", "Hub", site.hubUrl())
                    .line("")
                    .line("Open " + site.spUrl() + "/ in a browser. Ctrl-C stops the demo."));
            terminal.checkWritten();
            new CountDownLatch(1).await();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private void logInOnce(Terminal terminal) {
        DemoKeys keys = DemoKeys.generate(mode);
        ScriptedLogin login = ScriptedLogin.run(keys);
        if (out != null) {
            login.save(out, keys);
        }
        List<List<String>> rows = new ArrayList<>();
        rows.add(List.of("STEP", "ALGORITHMS", "BYTES", "TIME"));
        List<StepEntry> steps = new ArrayList<>();
        for (ScriptedLogin.Step step : login.steps()) {
            rows.add(List.of(
                    rows.size() + ". " + step.name(),
                    String.join(", ", step.algorithms()),
                    String.valueOf(step.message().bytes()),
                    String.format(Locale.ROOT, "%.1f ms", step.nanos() / 1e6)));
            steps.add(new StepEntry(step.algorithms(), step.message().bytes(), step.nanos() / 1000, step.name()));
        }
        Map<String, String> providers = keys.providers();
        VerifiedLogin result = login.result();
        Report report = new Report()
                .add("mode", "Mode", mode.label())
                .add("idp", "IdP", result.issuer())
                .add("sp", "SP", login.audience())
                .add("recipient", "Consumer URL", login.recipient())
                .add("inResponseTo", "Request ID", login.requestId())
                .field("providers", providers)
                .line(
                        "Providers",
                        providers.entrySet().stream()
                                .map(entry -> entry.getKey() + " on " + entry.getValue())
                                .collect(Collectors.joining(", ")))
                .line("")
                .table(rows)
                .field("steps", steps)
                .line("")
                .add("nameId", "Logged in", result.nameId())
                .add("protection", "Signature", result.signatureProtection().label())
                .add(
                        "encryption",
                        "Encryption",
                        result.encryptionProtection().map(Protection::label).orElse("none"))
                .add("out", "Files in", out == null ? null : out.toString())
                .line("")
                .line("Times are those of a second login in a new JVM; a warm server is several times faster.");
        terminal.report(report);
    }
}
