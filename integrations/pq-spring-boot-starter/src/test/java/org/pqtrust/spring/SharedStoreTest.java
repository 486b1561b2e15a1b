package org.pqtrust.spring;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import javax.sql.DataSource;
import org.h2.jdbcx.JdbcDataSource;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.pqtrust.core.Reason;
import org.pqtrust.testing.Interop;
import org.pqtrust.testing.Outside;
import org.pqtrust.testing.Ports;
import org.pqtrust.testing.TestBrowser;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.data.redis.connection.lettuce.LettuceConnectionFactory;

/** Two nodes that share the application's database or Redis. */
class SharedStoreTest {
    private static int valkeyPort;

    @Configuration(proxyBeanMethods = false)
    static class Database {
        @Bean
        DataSource dataSource() {
            JdbcDataSource source = new JdbcDataSource();
            source.setURL("jdbc:h2:mem:shared;MODE=PostgreSQL;DB_CLOSE_DELAY=-1");
            return source;
        }
    }

    @Configuration(proxyBeanMethods = false)
    static class Redis {
        @Bean
        LettuceConnectionFactory redis() {
            return new LettuceConnectionFactory("127.0.0.1", valkeyPort);
        }
    }

    @Test
    void nodesShareADataSource() {
        assertShared(Database.class, "jdbc");
    }

    @Test
    @Interop
    void nodesShareRedis(@TempDir Path folder) throws IOException, InterruptedException {
        valkeyPort = Ports.reserve();
        Process server = new ProcessBuilder(
                        Outside.peerProgram("valkey/bin/valkey-server"),
                        "--bind",
                        "127.0.0.1",
                        "--port",
                        String.valueOf(valkeyPort),
                        "--save",
                        "")
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .start();
        try {
            assertThat(server.inputReader().lines().anyMatch(line -> line.contains("Ready to accept")))
                    .isTrue();
            assertShared(Redis.class, "redis");
        } finally {
            server.destroyForcibly().waitFor();
        }
    }

    private static void assertShared(Class<?> beans, String type) {
        try (LoopbackIdp idp = new LoopbackIdp("idp");
                TestApplication first = node(beans, type, idp, "spring.application.name=first");
                TestApplication second = node(beans, type, idp, ".base-url=" + first.url)) {
            idp.learn(first.url + "/saml/metadata");
            TestBrowser browser = new TestBrowser();
            String response = TestBrowser.form(browser.step(browser.get(first.url + "/")));
            TestBrowser copy = new TestBrowser();
            copy.cookies.putAll(browser.cookies);
            assertThat(browser.send("POST", second.url + "/saml/acs", response).statusCode())
                    .isEqualTo(303);
            assertThat(browser.status(second.url + "/")).isEqualTo(200);

            assertThat(copy.send("POST", first.url + "/saml/acs", response).statusCode())
                    .isEqualTo(403);
            assertThat(first.lastRefusal()).isEqualTo(Reason.REPLAYED);

            assertThat(new TestBrowser().visit(idp.url + "/end").body()).isEqualTo("Logout COMPLETE");
            assertThat(browser.status(second.url + "/")).isEqualTo(401);
        }
    }

    private static TestApplication node(Class<?> beans, String type, LoopbackIdp idp, String property) {
        return new TestApplication(
                "",
                List.of(beans),
                TestApplication.trust("a", idp),
                ".store.type=" + type,
                ".store.create-table=true",
                property);
    }
}
