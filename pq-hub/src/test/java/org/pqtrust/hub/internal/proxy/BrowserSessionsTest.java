package org.pqtrust.hub.internal.proxy;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Clock;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.pqtrust.hub.internal.web.Cookies;
import org.pqtrust.store.StateStore;

class BrowserSessionsTest {
    @Test
    void aLoginThatHasExpiredFromTheStoreIsMissedUnlessALogoutEndedIt() {
        Duration hour = Duration.ofHours(1);
        SharedRecords records = new SharedRecords(StateStore.inMemory(), Clock.systemUTC(), "https://hub.example");
        BrowserSessions sessions = new BrowserSessions(records, Cookies.of("https://hub.example"), hour);
        BrowserSessions.State active = BrowserSessions.State.ACTIVE;
        records.put("s", new BrowserSessions.Count(2), hour);
        sessions.update(
                "s",
                new BrowserSessions.Login(
                        1, PendingProxyLogin.Protocol.OIDC, "app", "", "", active, "idp", "", active));

        assertThat(sessions.loginsOf("s").latestFirst()).hasSize(1);
        assertThat(sessions.loginsOf("s").complete()).isFalse();
        sessions.noteAllEnded("s", 0);
        assertThat(sessions.loginsOf("s").complete()).isTrue();
    }
}
