package org.pqtrust.benchmarks.run;

import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.util.ArrayList;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.pqtrust.benchmarks.hub.Federation;
import org.pqtrust.benchmarks.hub.HubProcess;
import org.pqtrust.benchmarks.hub.LoadRun;
import org.pqtrust.benchmarks.hub.Setup;
import org.pqtrust.benchmarks.logins.Login;
import org.pqtrust.benchmarks.report.Figure;
import org.pqtrust.benchmarks.report.Section;
import org.pqtrust.benchmarks.report.Table;
import org.pqtrust.benchmarks.report.Target;
import org.pqtrust.benchmarks.support.CpuAffinity;
import org.pqtrust.benchmarks.support.ExternalPrograms;

/** The part {@code hub}: a hub under the load of the peak hour in the SURFconext study. */
record HubPart(Profile profile, Section section) {
    private static final double PEAK_REQUESTS_PER_SECOND = 579_266 / 3600.0;
    private static final double PEAK_LOGINS = PEAK_REQUESTS_PER_SECOND / Federation.REQUESTS_PER_LOGIN;
    private static final String VALUE = "Measured";

    /** The library's login with the hub's algorithms. It has the same signatures and encryption as the hub's share of a login. */
    private static final String LIBRARY_SUITE = "ecdsa-p256/ml-dsa-44+x-wing";

    void run() throws Exception {
        section.notes()
                .add(
                        size(Setup.HYBRID, 200) + " identity providers and " + size(Setup.HYBRID, 3000)
                                + " service providers, on loopback with the audit log on. SATOSA has one of each."
                                + " The hub has a heap of 512 MiB. After warm-up it is pinned to one core. This process plays all the parties.");
        if (CpuAffinity.find().isEmpty()) {
            section.notes().add(CpuAffinity.MISSING);
        }
        Table peak = section.addTable("A hub at the peak hour, in hybrid mode", Table.Chart.NONE);
        Table others = section.addTable("CPU for a login, in turns with that hub", Table.Chart.NONE);
        try (Federation hybrid = warm(Setup.HYBRID, profile.pick(0.1, 115.0, 240.0))) {
            compareWithLibrary(hybrid, peak);
            measurePeakHour(hybrid, peak);
            section.targets()
                    .add(Target.atMost(
                            "Hub: CPU for a hybrid login against RSA-3072", 0.5, compare(hybrid, Setup.RSA, others)));
            boolean satosa = ExternalPrograms.hasPeer("python/bin/gunicorn", section.notes()::add);
            section.targets()
                    .add(Target.atMost(
                            "Hub: CPU for a hybrid login against SATOSA's with RSA-3072",
                            0.05,
                            satosa ? compare(hybrid, Setup.SATOSA, others) : null));
            compare(hybrid, Setup.TLS, others);
            if (ExternalPrograms.hasPeer("valkey/bin/valkey-server", section.notes()::add)) {
                compare(hybrid, Setup.VALKEY, others);
            }
        }
    }

    private int size(Setup setup, int parties) {
        return setup == Setup.SATOSA ? 1 : profile.pick(2, parties, parties);
    }

    private Federation warm(Setup setup, double seconds) throws IOException, InterruptedException {
        Federation federation = new Federation(setup, size(setup, 200), size(setup, 3000));
        try {
            LoadRun.run(federation, Double.POSITIVE_INFINITY, seconds);
            CpuAffinity cores = CpuAffinity.find().orElse(null);
            if (cores != null) {
                cores.pin(federation.hub().pid());
            }
            // Pauses between requests take paths that full load does not, and the JIT compiler then works again.
            LoadRun.run(federation, PEAK_LOGINS / 2, Math.min(seconds, 4) / 2);
            LoadRun.run(federation, Double.POSITIVE_INFINITY, Math.min(seconds, 8));
            return federation;
        } catch (IOException | InterruptedException | RuntimeException e) {
            federation.close();
            throw e;
        }
    }

    /** Compares the hub, at the peak hour's rate and at its highest, with the library's logins one after another. */
    private void compareWithLibrary(Federation hybrid, Table table) throws Exception {
        Login library = Login.of(LIBRARY_SUITE);
        cpuMillis(library, profile.pick(0.0, 4.0, 15.0), 0);
        int turns = profile.pick(1, 8, 16);
        double[] atPeak = new double[turns];
        double[] alone = new double[turns];
        double[] paced = new double[turns];
        List<LoadRun> flatOut = new ArrayList<>();
        for (int turn = 0; turn < turns; turn++) {
            atPeak[turn] = LoadRun.run(hybrid, PEAK_LOGINS, profile.pick(0.2, 2.5, 3.0))
                    .cpuMillisPerLogin();
            alone[turn] = cpuMillis(library, profile.pick(0.0, 1.0, 2.0), 0);
            paced[turn] = cpuMillis(library, profile.pick(0.0, 1.5, 3.0), (long) (1e9 / PEAK_LOGINS));
            flatOut.add(LoadRun.run(hybrid, Double.POSITIVE_INFINITY, profile.pick(0.2, 1.5, 3.0)));
        }
        double[] busy = flatOut.stream().mapToDouble(LoadRun::cpuMillisPerLogin).toArray();
        table.row("CPU for a login (ms)").with(VALUE, Figure.mean(atPeak));
        table.row("The same at the highest rate (ms)").with(VALUE, Figure.mean(busy));
        table.row("The same in the library (ms)").with(VALUE, Figure.mean(alone));
        table.row("The same in the library, with the peak hour's pauses (ms)").with(VALUE, Figure.mean(paced));
        table.row("Highest rate (requests a second)")
                .with(
                        VALUE,
                        Figure.mean(flatOut.stream()
                                .mapToDouble(LoadRun::requestsPerSecond)
                                .toArray()));
        String name = "Hub: CPU for a hybrid login against the library's";
        section.targets().add(Target.atMost(name + ", at the peak hour", 1.6, Figure.ratio(atPeak, alone)));
        section.targets().add(Target.atMost(name + ", at the highest rate", 1.6, Figure.ratio(busy, alone)));
    }

    private static double cpuMillis(Login login, double seconds, long pauseNanos) throws Exception {
        long end = System.nanoTime() + (long) (seconds * 1e9);
        ThreadMXBean threads = ManagementFactory.getThreadMXBean();
        long start = threads.getCurrentThreadCpuTime();
        int logins = 0;
        do {
            login.run();
            logins++;
            TimeUnit.NANOSECONDS.sleep(pauseNanos);
        } while (System.nanoTime() < end);
        return (threads.getCurrentThreadCpuTime() - start) / 1e6 / logins;
    }

    private void measurePeakHour(Federation hybrid, Table table) throws IOException, InterruptedException {
        DoubleSummaryStatistics heap = new DoubleSummaryStatistics();
        List<LoadRun> stretches = repeat(
                () -> {
                    heap.accept(((HubProcess) hybrid.hub()).heapMegabytes());
                    return LoadRun.run(hybrid, PEAK_LOGINS, profile.pick(0.1, 5.0, 5.0));
                },
                profile.pick(1, 5, 120));

        long[] latencies = stretches.stream()
                .flatMap(load -> load.latencies().stream())
                .mapToLong(nanos -> nanos)
                .sorted()
                .toArray();
        Figure share = Figure.mean(stretches.stream()
                .mapToDouble(load -> load.hubCpuSeconds() / load.seconds())
                .toArray());
        table.row("Time (s)")
                .with(
                        VALUE,
                        Figure.exact(
                                stretches.stream().mapToDouble(LoadRun::seconds).sum()));
        table.row("Requests a second")
                .with(
                        VALUE,
                        Figure.mean(stretches.stream()
                                .mapToDouble(LoadRun::requestsPerSecond)
                                .toArray()));
        table.row("Share of one core (%)").with(VALUE, share.times(100));
        table.row("Median latency (ms)").with(VALUE, Figure.exact(latencies[latencies.length / 2] / 1e6));
        table.row("99th percentile (ms)").with(VALUE, Figure.exact(latencies[(int) (latencies.length * 0.99)] / 1e6));
        table.row("Heap in use, lowest (MB)").with(VALUE, Figure.exact(heap.getMin()));
        table.row("Heap in use, highest (MB)").with(VALUE, Figure.exact(heap.getMax()));
        section.targets().add(Target.atMost("Hub: share of one core at the peak hour", 0.6, share));
    }

    /**
     * Adds a row for another setup, and returns the hybrid hub's processor time against that one's. They take turns at half the peak rate, so that
     * the RSA parties keep up. SATOSA runs as fast as it can, which is slower.
     */
    private Figure compare(Federation hybrid, Setup setup, Table table) throws IOException, InterruptedException {
        boolean satosa = setup == Setup.SATOSA;
        int turns = profile.pick(1, 5, 10);
        double[] ours = new double[turns];
        double[] theirs = new double[turns];
        try (Federation other = warm(setup, satosa ? profile.pick(0.1, 2.0, 5.0) : profile.pick(0.1, 90.0, 240.0))) {
            double seconds = profile.pick(0.2, 2.5, 3.0);
            for (int turn = 0; turn < turns; turn++) {
                ours[turn] = LoadRun.run(hybrid, PEAK_LOGINS / 2, seconds).cpuMillisPerLogin();
                theirs[turn] = LoadRun.run(other, satosa ? Double.POSITIVE_INFINITY : PEAK_LOGINS / 2, seconds)
                        .cpuMillisPerLogin();
            }
        }
        table.row(setup.name())
                .with("CPU (ms)", Figure.mean(theirs))
                .with("Against the hybrid hub", Figure.ratio(theirs, ours));
        return Figure.ratio(ours, theirs);
    }

    private interface Stretch {
        LoadRun run() throws IOException, InterruptedException;
    }

    private static List<LoadRun> repeat(Stretch stretch, int times) throws IOException, InterruptedException {
        List<LoadRun> loads = new ArrayList<>();
        for (int i = 0; i < times; i++) {
            loads.add(stretch.run());
        }
        return loads;
    }
}
