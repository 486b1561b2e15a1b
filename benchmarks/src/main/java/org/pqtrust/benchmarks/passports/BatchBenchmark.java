package org.pqtrust.benchmarks.passports;

import java.io.IOException;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.AuxCounters;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Warmup;
import org.openjdk.jmh.infra.Blackhole;
import org.pqtrust.benchmarks.support.ScratchFolder;
import org.pqtrust.core.Algorithm;
import org.pqtrust.core.PrivateCredential;
import org.pqtrust.core.internal.shared.Der;
import org.pqtrust.core.internal.shared.Digest;
import org.pqtrust.core.internal.shared.Handles;
import org.pqtrust.core.internal.shared.SignatureScheme;
import org.pqtrust.emrtd.PassportIssuer;
import org.pqtrust.emrtd.internal.shared.Specimen;

/** Issues many ML-DSA-44 passports in a small heap, from holder data to the chip's files in memory, against their bare cryptography. */
@BenchmarkMode(Mode.SingleShotTime)
@OutputTimeUnit(TimeUnit.MILLISECONDS)
@State(Scope.Thread)
@Fork(value = 1, jvmArgsAppend = "-Xmx256m")
@Warmup(iterations = 1)
@Measurement(iterations = 4)
public class BatchBenchmark {
    @Param("100")
    public int passports = 100;

    private PrivateCredential key;
    private PassportIssuer issuer;
    private byte[] photo;
    private List<byte[]> groups;

    @Setup
    public void setUp() throws IOException {
        Specimen state = ScratchFolder.withSpecimenState(
                List.of(List.of(Algorithm.ML_DSA_87, Algorithm.ML_DSA_44)), made -> made);
        key = state.signers().get(0);
        issuer = PassportIssuer.of(state.signer());
        photo = Specimen.photo();
        groups = List.copyOf(
                issuer.issue(Specimen.holder(photo).build()).dataGroups().values());
    }

    /** The time of each side in one iteration, which JMH prints as counters. */
    @AuxCounters(AuxCounters.Type.EVENTS)
    @State(Scope.Thread)
    public static class Times {
        public double issuingSeconds;
        public double bareSeconds;

        @Setup(Level.Iteration)
        public void reset() {
            issuingSeconds = 0;
            bareSeconds = 0;
        }
    }

    /** Takes turns, passport by passport, so that a machine whose speed drifts slows both sides alike. */
    @Benchmark
    public void issueAndBare(Times times, Blackhole sink) {
        SignatureScheme scheme = SignatureScheme.of(key.algorithm());
        for (int i = 0; i < passports; i++) {
            long start = System.nanoTime();
            sink.consume(issuer.issue(Specimen.holder(photo)
                    .documentNumber("N" + i)
                    .name("Größe", "Test Case")
                    .build()));
            long issued = System.nanoTime();
            byte[] hashes = Der.concat(Digest.SHA512.of(groups.get(0)), Digest.SHA512.of(groups.get(1)));
            sink.consume(Handles.of(key).sign(scheme, Digest.SHA512.of(hashes)));
            times.issuingSeconds += (issued - start) / 1e9;
            times.bareSeconds += (System.nanoTime() - issued) / 1e9;
        }
    }
}
