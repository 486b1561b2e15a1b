package org.pqtrust.benchmarks.run;

import java.io.IOException;
import java.util.List;
import java.util.Locale;
import org.openjdk.jmh.runner.RunnerException;
import org.pqtrust.benchmarks.logins.Login;
import org.pqtrust.benchmarks.report.Figure;
import org.pqtrust.benchmarks.report.Section;
import org.pqtrust.benchmarks.report.Table;
import org.pqtrust.benchmarks.report.Target;
import org.pqtrust.benchmarks.support.CpuAffinity;
import org.pqtrust.benchmarks.targets.InterleavedBenchmark;
import org.pqtrust.benchmarks.targets.LoginGroup;
import org.pqtrust.benchmarks.targets.ThreadsGroup;
import org.pqtrust.benchmarks.targets.XmlGroup;
import org.pqtrust.benchmarks.xml.BergshamraProcess;

/** The ratios that are measured inside one JVM. */
record TargetsPart(Profile profile, Section section) {
    private static final String TIME = "Time (ms)";
    private static final String SPEED = "Speed-up";

    void run() throws IOException, InterruptedException, RunnerException {
        section.notes()
                .add("Contenders take turns in slices of " + slice()
                        + " ms. After warm-up, all but the two-thread group are pinned to one core.");
        if (CpuAffinity.find().isEmpty()) {
            section.notes().add(CpuAffinity.MISSING);
        }
        BergshamraProcess.isAvailable(section.notes()::add);
        logins(measure(LoginGroup.class, profile.pick(0, 110, 240), profile.pick(1, 22, 50)));
        xml(measure(XmlGroup.class, profile.pick(0, 35, 90), profile.pick(1, 14, 30)));
        threads(measure(ThreadsGroup.class, profile.pick(0, 50, 120), profile.pick(1, 12, 25)));
    }

    private int slice() {
        return profile.pick(1, 50, 50);
    }

    private Jmh.Run measure(Class<?> group, int settleSeconds, int iterations) throws RunnerException {
        Jmh.Run run = Jmh.run(Jmh.options(profile, group, profile.pick(0, 1, 2), iterations, profile.pick(1, 900, 900))
                        .param("sliceMillis", String.valueOf(slice()))
                        .param("settleSeconds", String.valueOf(settleSeconds)))
                .get(0);
        section.notes()
                .add(String.format(
                        Locale.ROOT,
                        "While %s was measured, the compiler worked for %.1f%% of the time.",
                        group.getSimpleName(),
                        100 * run.mean(InterleavedBenchmark.COMPILING).value()));
        return run;
    }

    private void logins(Jmh.Run run) throws IOException {
        String stock = LoginGroup.STOCK_RSA;
        String ours = LoginGroup.POST_QUANTUM;
        Table headline = section.addTable("Time of one SAML login, on one core", Table.Chart.HEADLINE);
        for (String name : List.of(stock, LoginGroup.STOCK_POST_QUANTUM, LoginGroup.SEPARATE, ours)) {
            headline.row(name).with(TIME, millis(run, name)).with(SPEED, ratio(run, stock, name));
        }
        Table all = section.addTable("All logins", Table.Chart.NONE);
        for (String name : List.of(
                stock,
                LoginGroup.STOCK_POST_QUANTUM,
                LoginGroup.RSA,
                LoginGroup.SEPARATE,
                LoginGroup.COMPOSITE,
                ours)) {
            all.row(name)
                    .with(TIME, millis(run, name))
                    .with(SPEED, ratio(run, stock, name))
                    .with("XML (bytes)", run.count(name + LoginGroup.XML))
                    .with("Base64 (bytes)", run.count(name + LoginGroup.BASE64));
        }
        all.row(LoginGroup.BARE).with(TIME, millis(run, LoginGroup.BARE));
        section.notes().add("A hybrid login signs with P-256 and ML-DSA-44.");
        double paperBytes = PaperRow.all().stream()
                .filter(row -> row.suite().equals(Login.POST_QUANTUM))
                .findFirst()
                .orElseThrow()
                .bytes()
                .value();
        section.targets()
                .addAll(List.of(
                        Target.atLeast("Login: speed against stock OpenSAML, RSA-3072", 11, ratio(run, stock, ours)),
                        Target.atLeast(
                                "Login: speed against stock with Bouncy Castle",
                                2,
                                ratio(run, LoginGroup.STOCK_POST_QUANTUM, ours)),
                        Target.atMost(
                                "Login: time against its bare operations", 1.7, ratio(run, ours, LoginGroup.BARE)),
                        Target.atLeast(
                                "Composite hybrid login: speed against stock RSA-3072",
                                5,
                                ratio(run, stock, LoginGroup.COMPOSITE)),
                        Target.atLeast(
                                "Separate hybrid login: speed against stock RSA-3072",
                                5,
                                ratio(run, stock, LoginGroup.SEPARATE)),
                        Target.atMost(
                                "Login: bytes of XML against the paper's",
                                0.5,
                                run.count(ours + LoginGroup.XML).times(1 / paperBytes))));
    }

    private void xml(Jmh.Run run) {
        Table table = section.addTable("Signatures on a response of 1.6 kB", Table.Chart.NONE);
        for (String hints : List.of("", XmlGroup.DEFAULT_HINTS)) {
            String composite = XmlGroup.COMPOSITE + hints;
            String separate = XmlGroup.SEPARATE + hints;
            table.row(composite).with(TIME, millis(run, composite));
            table.row(separate)
                    .with(TIME, millis(run, separate))
                    .with("Against the row above", ratio(run, separate, composite));
        }
        section.targets()
                .add(Target.atMost(
                        "Separate hybrid: time against the composite",
                        1.25,
                        ratio(run, XmlGroup.SEPARATE, XmlGroup.COMPOSITE)));
        for (String name : List.of(XmlGroup.SIGN, XmlGroup.VERIFY)) {
            String peer = name + XmlGroup.PEER;
            table.row(name).with(TIME, millis(run, name));
            Figure speed = run.has(peer) ? ratio(run, peer, name) : null;
            if (speed != null) {
                table.row(peer).with(TIME, millis(run, peer)).with("Against the row above", speed);
            }
            section.targets()
                    .add(Target.atLeast(
                            name + ": speed against pybergshamra", name.equals(XmlGroup.SIGN) ? 2.5 : 1.5, speed));
        }
    }

    private void threads(Jmh.Run run) {
        Table table = section.addTable("Two threads", Table.Chart.NONE);
        for (String name : List.of(ThreadsGroup.LOGINS, ThreadsGroup.BARE)) {
            Figure gain = ratio(run, name + ThreadsGroup.ONE, name + ThreadsGroup.TWO);
            table.row(name)
                    .with("One thread (ms each)", millis(run, name + ThreadsGroup.ONE))
                    .with("Two threads (ms each)", millis(run, name + ThreadsGroup.TWO))
                    .with(SPEED, gain);
            if (name.equals(ThreadsGroup.LOGINS)) {
                section.targets().add(Target.atLeast("Logins: speed on two threads against one", 1.8, gain));
            }
        }
    }

    private static Figure millis(Jmh.Run run, String name) {
        return run.mean(name).times(1e-3);
    }

    private static Figure ratio(Jmh.Run run, String above, String below) {
        return Figure.ratio(run.samples(above), run.samples(below));
    }
}
