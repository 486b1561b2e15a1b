package org.pqtrust.cli.capacity;

import java.math.BigDecimal;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.stream.IntStream;

/**
 * The vertical scale that all charts of a plan share. It is logarithmic, because the suites' loads differ a hundredfold.
 *
 * @param bottom the load at the bottom, as a power of ten
 * @param top the load at the top, as a power of ten
 */
record LoadAxis(int bottom, int top) {
    private static final int MOST_DECADES = 6;

    /** A labelled line. {@code position} is in percent from the top. */
    record Tick(String position, String label) {}

    /** Returns a scale that holds the highest peak, and reaches down to a tenth of the lowest peak if there is room. */
    static LoadAxis covering(DoubleSummaryStatistics peaks) {
        int top = (int) Math.ceil(Math.log10(peaks.getMax()));
        int bottom = (int) Math.floor(Math.log10(peaks.getMin())) - 1;
        return new LoadAxis(Math.max(bottom, top - MOST_DECADES), top);
    }

    boolean shows(double load) {
        return Math.log10(load) >= bottom && Math.log10(load) <= top;
    }

    /** Returns a load's distance from the top, in percent. A load below the scale lies at the bottom. */
    String position(double load) {
        return CapacityPlan.format("%.1f", Math.min(100, 100 * (top - Math.log10(load)) / (top - bottom)));
    }

    List<Tick> ticks() {
        return IntStream.rangeClosed(bottom, top)
                .mapToObj(power -> new Tick(
                        position(Math.pow(10, power)),
                        BigDecimal.ONE.scaleByPowerOfTen(power + 2).toPlainString() + "%"))
                .toList();
    }
}
