package org.pqtrust.benchmarks;

import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import org.openjdk.jmh.results.RunResult;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.options.CommandLineOptions;
import org.openjdk.jmh.runner.options.OptionsBuilder;

/** Runs JMH, and then prints each login's speed as a ratio to the baseline, and each aggregate's time per MB. */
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
            double score = result.getPrimaryResult().getScore();
            String entities = result.getParams().getParam("entities");
            String suite = result.getParams().getParam("suite");
            if (suite != null) {
                scores.put(suite, score);
            } else if (entities != null) {
                double megabytes = Integer.parseInt(entities) * (Aggregate.ENTITY_BYTES / 1e6);
                System.out.printf(
                        Locale.ROOT,
                        "%s entities, %.0f MB: %.1f %s per MB%n",
                        entities,
                        megabytes,
                        score / megabytes,
                        result.getPrimaryResult().getScoreUnit());
            }
        }
        Double baseline = scores.remove(LoginBenchmark.BASELINE);
        if (baseline != null) {
            scores.forEach((suite, score) -> System.out.printf(
                    Locale.ROOT, "%s: %.1f times as fast as %s%n", suite, baseline / score, LoginBenchmark.BASELINE));
        }
    }
}
