package org.pqtrust.hub;

import java.time.Duration;
import java.util.UUID;
import org.pqtrust.core.PqTrustException;
import org.pqtrust.store.StateStore;

/** Tests the store now and then. {@code /ready} reports the last result, so that its callers put no load on the store. */
final class StoreProbe implements Runnable {
    private final StateStore store;
    private volatile boolean works = true;

    StoreProbe(StateStore store) {
        this.store = store;
    }

    /** Claims a new key, since only that shows that the store has room and that its replicas follow. */
    static void test(StateStore store) {
        store.claim("pqtrust:1:probe:" + UUID.randomUUID(), Duration.ofSeconds(1));
    }

    boolean works() {
        return works;
    }

    /** Tests the store, and throws if it has begun to fail. */
    @Override
    public void run() {
        try {
            test(store);
            works = true;
        } catch (PqTrustException e) {
            if (works) {
                works = false;
                throw new PqTrustException(
                        e.reason(), "Logins are refused until the store works again. " + e.getMessage(), e);
            }
        }
    }
}
