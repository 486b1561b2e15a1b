package org.pqtrust.store.internal.shared;

import static org.pqtrust.core.internal.shared.Texts.quote;

import java.time.Clock;
import java.time.Duration;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import org.pqtrust.core.PqTrustException;
import org.pqtrust.core.Reason;
import org.pqtrust.core.internal.shared.Checks;
import org.pqtrust.core.internal.shared.Digest;
import org.pqtrust.core.internal.shared.Providers;
import org.pqtrust.store.StateStore;

/** One party's records in a {@link StateStore}. A store that fails refuses the login. */
public final class StoreRecords {
    private final StateStore store;
    private final String owner;

    public StoreRecords(@Nullable StateStore store, Clock clock, String owner) {
        this.store = store != null ? store : new MemoryStore(clock, MemoryStore.DEFAULT_CAPACITY);
        this.owner = owner;
    }

    public void put(String kind, String id, String value, Duration lifetime) {
        guarded(() -> {
            store.put(key(kind, "", id), value, lifetime);
            return value;
        });
    }

    /**
     * Keeps a value that a stranger can cause, and returns the ticket for {@link #retrieve}. With a {@link SealingStore}, the ticket holds the value.
     *
     * @param idOf gives the ID under which any other store keeps a ticket's value
     */
    public String keep(String kind, String value, Duration lifetime, UnaryOperator<String> idOf) {
        if (store instanceof SealingStore sealing) {
            return sealing.seal(kind + '\0' + owner, value, lifetime);
        }
        String ticket = Providers.randomToken();
        put(kind, idOf.apply(ticket), value, lifetime);
        return ticket;
    }

    public Optional<String> retrieve(String kind, String ticket, UnaryOperator<String> idOf) {
        return store instanceof SealingStore sealing
                ? sealing.open(kind + '\0' + owner, ticket)
                : get(kind, idOf.apply(ticket));
    }

    public Optional<String> get(String kind, String id) {
        return guarded(() -> store.get(key(kind, "", id)));
    }

    /**
     * Records that an ID was used, and refuses if it was used before. Each partner has its own IDs, so it cannot block
     * another's.
     */
    public void useOnce(String kind, String partner, String id, Duration lifetime) {
        if (!isFirstUse(kind, partner, id, lifetime)) {
            throw new PqTrustException(
                    Reason.REPLAYED, "The " + kind + " " + quote(id) + " was used before; start a new login.");
        }
    }

    public boolean isFirstUse(String kind, String partner, String id, Duration lifetime) {
        return guarded(() -> store.claim(key("used-" + kind, partner, id), lifetime));
    }

    /**
     * Returns the key in the store. The ID is hashed, so that keys have one length and alphabet whatever a sender
     * wrote. The zero between the parts cannot occur in an owner or a partner.
     */
    private String key(String kind, String partner, String id) {
        return "pqtrust:1:" + kind + ":" + Digest.SHA256.hex(owner + '\0' + partner + '\0' + id);
    }

    private static <T> T guarded(Supplier<T> operation) {
        return Checks.guarded(
                operation,
                Reason.STORE_UNAVAILABLE,
                "The state store failed, so replay cannot be ruled out; logins are refused until it works again.");
    }
}
