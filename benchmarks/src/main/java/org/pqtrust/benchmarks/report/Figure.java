package org.pqtrust.benchmarks.report;

import java.util.Locale;
import java.util.stream.IntStream;
import org.apache.commons.math3.distribution.TDistribution;
import org.apache.commons.math3.stat.descriptive.DescriptiveStatistics;
import org.jspecify.annotations.Nullable;

/**
 * A measured value.
 *
 * @param error half of its 95% interval, or for a paper's figure its standard deviation; null for a count or one sample
 */
public record Figure(double value, @Nullable Double error) {
    public static Figure exact(double value) {
        return new Figure(value, null);
    }

    public static Figure mean(double... samples) {
        DescriptiveStatistics statistics = new DescriptiveStatistics(samples);
        int count = samples.length;
        if (count == 0) {
            throw new IllegalArgumentException("There are no samples.");
        }
        if (count == 1) {
            return exact(samples[0]);
        }
        double t = new TDistribution(count - 1).inverseCumulativeProbability(0.975);
        return new Figure(statistics.getMean(), t * statistics.getStandardDeviation() / Math.sqrt(count));
    }

    /**
     * Returns the geometric mean of paired ratios. The mean's interval is asymmetric, and the error is its wider side.
     */
    public static Figure ratio(double[] above, double[] below) {
        if (above.length != below.length) {
            throw new IllegalArgumentException("The samples are not paired.");
        }
        Figure log = mean(IntStream.range(0, above.length)
                .mapToDouble(i -> Math.log(above[i] / below[i]))
                .toArray());
        double value = Math.exp(log.value);
        return new Figure(value, log.error == null ? null : value * Math.expm1(log.error));
    }

    public Figure times(double factor) {
        return new Figure(value * factor, error == null ? null : error * factor);
    }

    /** Adds a figure that was measured apart from this one. */
    public Figure plus(Figure other) {
        return new Figure(
                value + other.value, error == null || other.error == null ? null : Math.hypot(error, other.error));
    }

    /** Divides by a figure that was measured apart from this one. */
    public Figure over(Figure other) {
        double quotient = value / other.value;
        return new Figure(
                quotient,
                error == null || other.error == null
                        ? null
                        : quotient * Math.hypot(error / value, other.error / other.value));
    }

    double margin() {
        return error == null ? 0 : error;
    }

    /**
     * Formats the value with three significant digits, or all digits before the point, and the error to the same
     * decimal place.
     */
    public String text() {
        int decimals = value == 0 ? 0 : Math.max(0, 2 - (int) Math.floor(Math.log10(Math.abs(value))));
        String format = "%,." + decimals + "f";
        return String.format(Locale.ROOT, format, value)
                + (error == null ? "" : " ± " + String.format(Locale.ROOT, format, error));
    }
}
