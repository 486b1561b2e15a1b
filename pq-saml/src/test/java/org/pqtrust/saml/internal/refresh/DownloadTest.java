package org.pqtrust.saml.internal.refresh;

import static org.assertj.core.api.Assertions.assertThat;
import static org.pqtrust.testing.Refusals.assertRefused;

import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.http.HttpClient;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.pqtrust.core.PqTrustException;
import org.pqtrust.core.Reason;
import org.pqtrust.saml.internal.binding.BackChannel;
import org.pqtrust.testing.Edits;

class DownloadTest {
    @ParameterizedTest
    @CsvSource({"'', false, sent nothing", "abc, false, sent nothing", "abc, true, IOException"})
    void aServerThatFallsSilentOrHangsUpIsGivenUpOn(String body, boolean hangsUp, String cause) throws Exception {
        try (ServerSocket server = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            CompletableFuture<PqTrustException> refusal =
                    CompletableFuture.supplyAsync(() -> assertRefused(Reason.SERVER_UNAVAILABLE, () -> {
                        try (Download download = Download.start(
                                BackChannel.client(HttpClient.Redirect.NEVER),
                                BackChannel.request("http://127.0.0.1:" + server.getLocalPort()),
                                Duration.ofSeconds(hangsUp ? 30 : 1),
                                Duration.ofMinutes(1))) {
                            download.readAllBytes();
                        }
                    }));
            try (Socket socket = server.accept()) {
                if (!body.isEmpty()) {
                    socket.getOutputStream()
                            .write(Edits.bytes("HTTP/1.1 200 OK\r\nContent-Length: 100\r\n\r\n" + body));
                }
                if (hangsUp) {
                    socket.shutdownOutput();
                }
                assertThat(refusal.get()).hasMessageContaining(cause);
            }
        }
    }
}
