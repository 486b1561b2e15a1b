package org.pqtrust.cli.capacity;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jsoup.Jsoup;
import org.jsoup.nodes.Document;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.pqtrust.testing.Chromium;
import org.pqtrust.testing.Edits;
import org.pqtrust.testing.Interop;

class CapacityPageTest {
    private static final Instant MIDNIGHT = Instant.parse("2024-09-16T00:00:00Z");

    /** A day of logins, which rise to 9,000 a minute at noon. */
    private static final String DAY = IntStream.range(0, 1440)
            .mapToObj(minute -> MIDNIGHT.plusSeconds(60L * minute) + ",/sp/consume-assertion,"
                    + (int) (100 + 8900 * Math.pow(Math.sin(Math.PI * minute / 1440), 4)))
            .collect(Collectors.joining("\n", "time,path,count\n", ""));

    private static String page(String log) {
        CostMapping mapping = CostMapping.read(null);
        Traffic traffic = Traffic.read(new ByteArrayInputStream(Edits.bytes(log)), "log", mapping, 60);
        return CapacityPage.of(CapacityPlan.of(traffic, mapping, AlgorithmRates.surfconext(), 86_400, 0), "day.csv");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            1000     | 1 core with the suite “Today”, and no other suite needs more.
            4000000  | 1 core with the suite “Today”, and only “SLH-DSA, HQC” needs more: 2 cores.
            """)
    void thePageOpensWithItsFindingAndNamesItsInput(int requests, String finding) {
        Document page = Jsoup.parse(page("path,requests\n/sp/consume-assertion," + requests));
        assertThat(page.select("h1 + p").text()).isEqualTo("On average, this traffic's cryptography needs " + finding);
        assertThat(page.text()).contains("The traffic is that of day.csv.");
    }

    @Test
    void theFindingNamesTheHeaviestOfSeveralSuitesThatNeedMore() {
        List<CapacityPlan.Load> loads = Stream.of(2, 7, 1, 3)
                .map(cores -> new CapacityPlan.Load("s" + cores, 0.1, 0.2, cores, 0, List.of()))
                .toList();
        CapacityPlan plan = new CapacityPlan(
                OperationCounts.NONE, 1, null, 1, 0, 0, 0, List.of(), AlgorithmRates.surfconext(), loads, List.of());
        assertThat(plan.finding())
                .endsWith("2 cores with the suite “s2”, and 2 suites need more, up to 7 cores with “s7”.");
    }

    @Test
    void theChartsShareTheirAxes() {
        Document page = Jsoup.parse(page(DAY));
        assertThat(page.select(".plot").eachText())
                .hasSize(6)
                .containsOnly("0.1% 1% 10% 100% 1000% 00:0016 Sep 06:00 12:00 18:00 00:0017 Sep");
        assertThat(page.select(".load").eachAttr("d")).doesNotHaveDuplicates();
        assertThat(List.of(10.0, 0.1, 0.001, 0.0))
                .map(new LoadAxis(-3, 1)::position)
                .containsExactly("0.0", "50.0", "100.0", "100.0");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            PT0S    | PT1M    | 0.0 00:00:00 16 Sep, 33.3 00:00:20, 66.7 00:00:40, 100.0 00:01:00
            PT7H10M | PT100M  | 20.0 07:30 16 Sep, 50.0 08:00, 80.0 08:30
            PT20H   | PT10H   | 10.0 21:00 16 Sep, 40.0 00:00 17 Sep, 70.0 03:00, 100.0 06:00
            P105D   | P4D     | 0.0 30 Dec 2024, 25.0 31 Dec, 50.0 1 Jan 2025, 75.0 2 Jan, 100.0 3 Jan
            """)
    void theTimeAxisHasAFewRoundTimes(Duration start, Duration length, String ticks) {
        assertThat(TimeAxis.ticks(MIDNIGHT.plus(start), length.toSeconds()))
                .map(tick -> String.join(" ", tick.position(), tick.label(), tick.context())
                        .strip())
                .containsExactly(ticks.split(", "));
    }

    @Test
    @Interop
    void thePageIsAccessibleAndItsLabelsKeepTheirSizeOnAPhone(@TempDir Path folder) throws IOException {
        try (Chromium browser = new Chromium(folder)) {
            browser.open(Files.writeString(folder.resolve("plan.html"), page(DAY))
                    .toUri()
                    .toString());
            browser.awaitText("At its peak");
            browser.assertAccessible();
            browser.resize(320, 800);
            assertThat(Double.parseDouble(
                            browser.evaluate("document.querySelector('text').getBoundingClientRect().height")))
                    .isGreaterThanOrEqualTo(12);
        }
    }
}
