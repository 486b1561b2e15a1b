package org.pqtrust.benchmarks;

import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Warmup;
import org.pqtrust.core.Algorithm;

/** Times a whole login. */
@State(Scope.Thread)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.MICROSECONDS)
@Warmup(iterations = 6, time = 4)
@Measurement(iterations = 5, time = 2)
@Fork(2)
public class LoginBenchmark {
    static final String BASELINE = "stock-opensaml-rsa-3072";

    /** The baseline, or a signature algorithm and an encryption algorithm for pqtrust. */
    @Param({BASELINE, "rsa-3072+rsa-3072", "ml-dsa-44+ml-kem-512", "ml-dsa-65+ml-kem-768"})
    public String suite = BASELINE;

    private Login login;

    @Setup
    public void setUp() throws Exception {
        String[] names = suite.split("\\+", 2);
        login = suite.equals(BASELINE)
                ? new StockLogin()
                : new PqTrustLogin(Algorithm.named(names[0]), Algorithm.named(names[1]));
        Login.Outcome outcome = login.run();
        if (!Login.USER.equals(outcome.nameId())
                || !Login.ATTRIBUTES.keySet().equals(outcome.attributes().keySet())) {
            throw new IllegalStateException("The login did not deliver the user: " + outcome.nameId());
        }
        System.out.printf("%n# %s: %s; %d bytes of XML%n", suite, login.providers(), outcome.xmlBytes());
    }

    @Benchmark
    public Object login() throws Exception {
        return login.run();
    }
}
