package org.pqtrust.cli.capacity;

import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** Chooses round times in UTC for a chart's horizontal axis, few enough that their labels fit on a phone. */
final class TimeAxis {
    private static final int MOST_STEPS = 4;
    private static final long MINUTE = 60;
    private static final long HOUR = Duration.ofHours(1).toSeconds();
    private static final long DAY = Duration.ofDays(1).toSeconds();

    /**
     * A labelled time.
     *
     * @param position the distance from the left, in percent
     * @param context the day of a time, or the year of a day; empty if it is that of the tick before
     */
    record Tick(String position, String label, String context) {}

    private TimeAxis() {}

    static List<Tick> ticks(Instant from, long seconds) {
        long step = roundStep(seconds);
        DateTimeFormatter label = formatter(step < MINUTE ? "HH:mm:ss" : step < DAY ? "HH:mm" : "d MMM");
        DateTimeFormatter context = formatter(step < DAY ? "d MMM" : "uuuu");
        List<Tick> ticks = new ArrayList<>();
        String previous = "";
        for (long offset = Math.floorMod(-from.getEpochSecond(), step); offset <= seconds; offset += step) {
            Instant time = from.plusSeconds(offset);
            String current = context.format(time);
            ticks.add(new Tick(
                    CapacityPlan.format("%.1f", 100.0 * offset / seconds),
                    label.format(time),
                    current.equals(previous) ? "" : current));
            previous = current;
        }
        return ticks;
    }

    static DateTimeFormatter formatter(String pattern) {
        return DateTimeFormatter.ofPattern(pattern, Locale.ENGLISH).withZone(ZoneOffset.UTC);
    }

    /** Returns the shortest round step, in seconds, that leaves few enough ticks. */
    private static long roundStep(long seconds) {
        return Stream.of(
                        LongStream.of(1, 2, 3, 5, 10, 20, 30),
                        LongStream.of(1, 2, 3, 5, 10, 15, 30).map(minutes -> minutes * MINUTE),
                        LongStream.of(1, 2, 3, 6, 12).map(hours -> hours * HOUR))
                .flatMapToLong(steps -> steps)
                .filter(step -> step * MOST_STEPS >= seconds)
                .findFirst()
                .orElse(((seconds - 1) / (MOST_STEPS * DAY) + 1) * DAY);
    }
}
