package org.pqtrust.store;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.time.Clock;
import java.time.Duration;
import javax.crypto.spec.SecretKeySpec;
import org.junit.jupiter.api.Test;
import org.pqtrust.store.internal.shared.SealingStore;
import org.pqtrust.store.internal.shared.StoreRecords;

class SealingStoreTest {
    private static SealingStore store(String secret, Duration later) {
        return new SealingStore(
                StateStore.inMemory(),
                new SecretKeySpec(secret.getBytes(UTF_8), "HmacSHA256"),
                Clock.offset(Clock.systemUTC(), later));
    }

    @Test
    void aTicketOpensOnlyUnchangedInTimeAndForItsSecretAndContext() {
        SealingStore store = store("secret", Duration.ZERO);
        String ticket = store.seal("context", "value", Duration.ofHours(1));
        assertThat(ticket).isNotEqualTo(store.seal("context", "value", Duration.ofHours(1)));
        assertThat(store("secret", Duration.ofMinutes(50)).open("context", ticket))
                .contains("value");
        assertThat(store("secret", Duration.ofHours(1)).open("context", ticket)).isEmpty();
        assertThat(store("other", Duration.ZERO).open("context", ticket)).isEmpty();
        assertThat(store.open("other", ticket)).isEmpty();
        for (int at = 0; at < ticket.length(); at++) {
            assertThat(store.open("context", ticket.substring(0, at))).isEmpty();
            assertThat(store.open(
                            "context",
                            ticket.substring(0, at)
                                    + (ticket.charAt(at) == 'A' ? 'B' : 'A')
                                    + ticket.substring(at + 1)))
                    .isEmpty();
        }
    }

    @Test
    void aTicketIsForOneOwnerAndOneKind() {
        SealingStore store = store("secret", Duration.ZERO);
        StoreRecords records = new StoreRecords(store, store.clock(), "owner");
        String ticket = records.keep("kind", "value", Duration.ofHours(1), id -> id);
        assertThat(records.retrieve("kind", ticket, id -> id)).contains("value");
        assertThat(records.retrieve("other", ticket, id -> id)).isEmpty();
        assertThat(new StoreRecords(store, store.clock(), "other").retrieve("kind", ticket, id -> id))
                .isEmpty();
    }
}
