package org.pqtrust.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.pqtrust.testing.Refusals.assertRefused;

import java.time.Duration;
import java.time.Instant;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.pqtrust.core.Reason;
import org.pqtrust.testing.TestClock;

class StateStoreTest {
    @Test
    void recordsInMemoryExpireByTheGivenClock() {
        TestClock clock = new TestClock(Instant.parse("2040-01-01T00:00:00Z"));
        StateStore store = StateStore.inMemory(10, clock);
        store.put("login", "pending", Duration.ofHours(1));
        assertThat(store.claim("assertion", Duration.ofHours(1))).isTrue();

        clock.advance(Duration.ofMinutes(59));
        assertThat(store.get("login")).contains("pending");
        assertThat(store.claim("assertion", Duration.ofHours(1))).isFalse();

        clock.advance(Duration.ofMinutes(2));
        assertThat(store.get("login")).isEmpty();
        assertThat(store.claim("assertion", Duration.ofHours(1))).isTrue();
    }

    @Test
    void aFullStoreDropsExpiredValuesAndThenTheOldestButNeverTheNewest() {
        TestClock clock = new TestClock(Instant.parse("2040-01-01T00:00:00Z"));
        StateStore store = StateStore.inMemory(100, clock);
        store.put("session", "old", Duration.ofHours(8));
        IntStream.range(0, 99).forEach(i -> store.put("code" + i, "", Duration.ofMinutes(1)));
        clock.advance(Duration.ofMinutes(1));
        IntStream.range(0, 99).forEach(i -> store.put("login" + i, "", Duration.ofHours(1)));
        assertThat(store.get("session")).contains("old");

        IntStream.range(99, 1000).forEach(i -> store.put("login" + i, "", Duration.ofHours(1)));
        assertThat(IntStream.range(0, 1000).filter(i -> store.get("login" + i).isPresent()))
                .isEqualTo(IntStream.range(900, 1000).boxed().toList());
        store.put("large", "x".repeat(100_000), Duration.ofHours(1));
        assertThat(store.get("large")).isPresent();
        assertThat(store.get("login999")).isEmpty();
    }

    @Test
    void aFullStoreRefusesNewClaimsAndForgetsNoneUntilTheyExpire() {
        TestClock clock = new TestClock(Instant.parse("2040-01-01T00:00:00Z"));
        StateStore store = StateStore.inMemory(5000, clock);
        IntPredicate claim = i -> store.claim("request" + i, Duration.ofMinutes(i % 2 == 0 ? 7 : 60));
        assertThat(IntStream.range(0, 5000).filter(claim)).hasSize(5000);
        assertRefused(Reason.STORE_UNAVAILABLE, () -> claim.test(5000));
        assertThat(IntStream.range(0, 5000).filter(claim)).isEmpty();

        clock.advance(Duration.ofMinutes(7));
        assertThat(IntStream.range(5000, 7500).filter(claim)).hasSize(2500);
        assertThat(IntStream.range(0, 2500).map(i -> 2 * i + 1).filter(claim)).isEmpty();
        assertRefused(Reason.STORE_UNAVAILABLE, () -> claim.test(0));
    }
}
