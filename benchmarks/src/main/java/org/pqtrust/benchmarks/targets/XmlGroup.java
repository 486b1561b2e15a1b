package org.pqtrust.benchmarks.targets;

import java.io.IOException;
import org.jspecify.annotations.Nullable;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.TearDown;
import org.pqtrust.benchmarks.support.PartyKeys;
import org.pqtrust.benchmarks.xml.BergshamraProcess;
import org.pqtrust.benchmarks.xml.ResponseSigning;
import org.pqtrust.xmldsig.KeyHint;

/** Compares ways of signing and verifying one response, on one core. */
@Fork(
        value = 1,
        jvmArgsAppend = {"-XX:+UseSerialGC", "-Xms512m", InterleavedBenchmark.EARLY_COMPILATION})
public class XmlGroup extends InterleavedBenchmark {
    public static final String SEPARATE = "Separate hybrid, sign and verify";
    public static final String COMPOSITE = "Composite, sign and verify";
    public static final String DEFAULT_HINTS = ", default key hints";
    public static final String SIGN = "ML-DSA-44, sign";
    public static final String VERIFY = "ML-DSA-44, verify";
    public static final String PEER = ", pybergshamra";

    private @Nullable BergshamraProcess peer;

    @Setup
    public void setUp() throws IOException, InterruptedException {
        addHybrid(SEPARATE, "ecdsa-p256/ml-dsa-44");
        addHybrid(COMPOSITE, "mldsa44-ecdsa-p256-sha256");
        PartyKeys keys = PartyKeys.signing("ml-dsa-44", "IdP");
        if (BergshamraProcess.isAvailable(note -> {})) {
            peer = new BergshamraProcess(keys);
            addPeer(SIGN, peer, "sign");
            addPeer(VERIFY, peer, "verify");
            pinLater(peer.pid());
        }
        ResponseSigning ours = peer == null ? new ResponseSigning(keys, KeyHint.NONE) : peer.ours();
        add(SIGN, 1, Contender.of(ours::sign));
        add(VERIFY, 1, Contender.of(() -> ours.verify(ours.sample())));
        pinLater(ProcessHandle.current().pid());
    }

    private void addHybrid(String name, String algorithms) {
        ResponseSigning digest = new ResponseSigning(PartyKeys.signing(algorithms, "IdP"), KeyHint.DIGEST);
        ResponseSigning defaults = new ResponseSigning(PartyKeys.signing(algorithms, "IdP"), null);
        add(name, 1, Contender.of(() -> digest.verify(digest.sign())));
        add(name + DEFAULT_HINTS, 1, Contender.of(() -> defaults.verify(defaults.sign())));
    }

    private void addPeer(String name, BergshamraProcess process, String action) {
        add(name + PEER, 0.1, nanos -> {
            long[] answer = process.repeat(action, nanos);
            return new Contender.Slice(answer[0], answer[1]);
        });
    }

    @Benchmark
    public void round() throws Exception {
        takeTurns();
    }

    @TearDown
    public void stopPeer() {
        if (peer != null) {
            peer.close();
        }
    }
}
