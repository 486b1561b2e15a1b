package org.pqtrust.benchmarks;

import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import org.openjdk.jmh.results.RunResult;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.options.CommandLineOptions;
import org.openjdk.jmh.runner.options.OptionsBuilder;

/** Runs JMH, and then prints each login's speed as a ratio to the baseline of the same run. */
public final class Main {
    private Main() {}

    public static void main(String[] args) throws Exception {
        CommandLineOptions options = new CommandLineOptions(args);
        if (options.shouldHelp()) {
            options.showHelp();
            return;
        }
        Map<String, Double> scores = new LinkedHashMap<>();
        for (RunResult result : new Runner(new OptionsBuilder()
                        .parent(options)
                        .shouldFailOnError(true)
                        .build())
                .run()) {
            scores.put(
                    result.getParams().getParam("suite"),
                    result.getPrimaryResult().getScore());
        }
        Double baseline = scores.remove(LoginBenchmark.BASELINE);
        if (baseline != null) {
            scores.forEach((suite, score) -> System.out.printf(
                    Locale.ROOT, "%s: %.1f times as fast as %s%n", suite, baseline / score, LoginBenchmark.BASELINE));
        }
    }
}
