package org.pqtrust.xmldsig.internal.document;

import static org.assertj.core.api.Assertions.assertThat;
import static org.pqtrust.testing.Refusals.assertRefused;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.pqtrust.core.PqTrustException;
import org.pqtrust.core.Reason;

class SecondThreadTest {
    @Test
    void tasksRunInOrderOnAnotherThreadAndAFailureReachesTheCaller() {
        List<Integer> done = new ArrayList<>();
        Set<Thread> threads = new HashSet<>();
        try (SecondThread second = new SecondThread()) {
            IntStream.range(0, 100)
                    .forEach(number -> second.execute(() -> {
                        done.add(number);
                        threads.add(Thread.currentThread());
                    }));
            second.execute(() -> {
                throw new PqTrustException(Reason.LIMIT_EXCEEDED, "Too much.");
            });

            assertRefused(Reason.LIMIT_EXCEEDED, second::await);
        }
        assertThat(done).hasSize(100).isSorted();
        assertThat(threads).hasSize(1).doesNotContain(Thread.currentThread());
    }
}
