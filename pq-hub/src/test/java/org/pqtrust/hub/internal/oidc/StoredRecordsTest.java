package org.pqtrust.hub.internal.oidc;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Clock;
import java.time.Duration;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.pqtrust.core.internal.shared.Digest;
import org.pqtrust.hub.internal.proxy.SharedRecords;
import org.pqtrust.hub.internal.web.Json;
import org.pqtrust.store.StateStore;

/** Nodes of two releases share one store during an upgrade, so each must read what the first release wrote. */
class StoredRecordsTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            grant   | oidc.Grant | {"client":"c","idp":"i","subject":"s","claims":{"email":["e"]},"way":{"protection":"HYBRID","encryption":"CLASSICAL"},"contextClass":"c","authTime":1,"end":2}
            code    | oidc.Grant$Code | {"grantId":"g","ask":{"redirectUri":"r","state":"s","nonce":"n","challenge":"c","subject":"s","since":1}}
            refresh | oidc.Grant$Refresh | {"grantId":"g","earlier":1}
            """)
    void aRecordKeepsItsKeyAndItsMembers(String kind, String typeName, String json) throws ClassNotFoundException {
        StateStore store = StateStore.inMemory();
        String owner = "hub 1 https://hub.example";
        store.put("pqtrust:1:" + kind + ":" + Digest.SHA256.hex(owner + "\0\0id"), json, Duration.ofMinutes(1));
        Class<? extends Record> type =
                Class.forName("org.pqtrust.hub.internal." + typeName).asSubclass(Record.class);
        SharedRecords records = new SharedRecords(store, Clock.systemUTC(), "https://hub.example");
        assertThat(Json.write(records.get("id", type).orElseThrow())).isEqualTo(json);
    }
}
