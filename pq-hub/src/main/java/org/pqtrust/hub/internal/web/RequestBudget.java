package org.pqtrust.hub.internal.web;

import java.util.HashMap;
import java.util.Map;

/**
 * Bounds the memory of the requests that are arriving or waiting for their answer, and gives each client address a share of it.
 *
 * <p>A login's messages are small, so the first bytes of each request come from a pool of their own. Large uploads that stall
 * use up only the other pool.
 */
final class RequestBudget {
    /** The result of asking for memory. */
    enum Outcome {
        GRANTED,
        SHARE_USED,
        BUDGET_USED
    }

    /** How much of a request comes from the first pool. A request within this size counts as small. */
    static final int FIRST_BYTES = 96 << 10;

    private static final int SHARES = 8;

    private final long poolBytes;
    private final Pool first = new Pool();
    private final Pool rest = new Pool();

    RequestBudget(long poolBytes) {
        this.poolBytes = poolBytes;
    }

    /** The memory that one request holds. */
    final class Account {
        private final String client;
        private final int largestBody;
        private long ofFirst;
        private long ofRest;

        /** A share always has room for one body of {@code largestBody} bytes, and a pool for two. */
        Account(String client, int largestBody) {
            this.client = client;
            this.largestBody = largestBody;
        }

        Outcome take(long bytes) {
            synchronized (RequestBudget.this) {
                long small = Math.min(bytes, FIRST_BYTES - ofFirst);
                long large = bytes - small;
                ofFirst += small;
                ofRest += large;
                Outcome one = first.add(client, small, poolBytes / SHARES, poolBytes);
                Outcome other = rest.add(
                        client,
                        large,
                        Math.max(poolBytes / SHARES, largestBody),
                        Math.max(poolBytes, 2L * largestBody));
                return one == Outcome.GRANTED ? other : one;
            }
        }

        /** Gives back all that was asked for, whether it was granted or not. */
        void release() {
            synchronized (RequestBudget.this) {
                first.add(client, -ofFirst, 0, 0);
                rest.add(client, -ofRest, 0, 0);
                ofFirst = 0;
                ofRest = 0;
            }
        }
    }

    private static final class Pool {
        private final Map<String, Long> byClient = new HashMap<>();
        private long total;

        Outcome add(String client, long bytes, long share, long size) {
            total += bytes;
            long held = byClient.merge(client, bytes, Long::sum);
            byClient.remove(client, 0L);
            if (bytes <= 0 || (held <= share && total <= size)) {
                return Outcome.GRANTED;
            }
            return held > share ? Outcome.SHARE_USED : Outcome.BUDGET_USED;
        }
    }
}
