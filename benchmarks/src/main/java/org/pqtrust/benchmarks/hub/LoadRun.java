package org.pqtrust.benchmarks.hub;

import java.io.IOException;
import java.util.Collections;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.LongAdder;

/**
 * The measurements from running logins against a hub for some time. A login that fails ends the benchmark.
 *
 * @param latencies the latency of each request, in nanoseconds
 */
public record LoadRun(long logins, double seconds, double hubCpuSeconds, List<Long> latencies) {
    private static final int USERS = 4;

    /** Starts logins at a fixed rate whether or not earlier ones have ended; at an infinite rate, as fast as they end. */
    public static LoadRun run(Federation federation, double loginsPerSecond, double seconds)
            throws IOException, InterruptedException {
        boolean paced = Double.isFinite(loginsPerSecond);
        Queue<Long> latencies = new ConcurrentLinkedQueue<>();
        AtomicLong next = new AtomicLong();
        LongAdder done = new LongAdder();
        double cpu = federation.hub().cpuSeconds();
        long start = System.nanoTime();
        Callable<Boolean> user = () -> {
            while (true) {
                long due = paced ? (long) (next.getAndIncrement() * 1e9 / loginsPerSecond) : System.nanoTime() - start;
                if (due >= seconds * 1e9) {
                    return true;
                }
                TimeUnit.NANOSECONDS.sleep(start + due - System.nanoTime());
                federation.login(
                        federation.hub().browser(latencies::add, Math.max(0, System.nanoTime() - start - due)));
                done.increment();
            }
        };
        ExecutorService threads = Executors.newFixedThreadPool(USERS);
        try {
            for (Future<Boolean> result : threads.invokeAll(Collections.nCopies(USERS, user))) {
                result.get();
            }
        } catch (ExecutionException e) {
            throw new IllegalStateException("A login failed.", e);
        } finally {
            threads.shutdownNow();
        }
        return new LoadRun(
                done.sum(),
                (System.nanoTime() - start) / 1e9,
                federation.hub().cpuSeconds() - cpu,
                List.copyOf(latencies));
    }

    public double requestsPerSecond() {
        return latencies.size() / seconds;
    }

    public double cpuMillisPerLogin() {
        return 1e3 * hubCpuSeconds / logins;
    }
}
