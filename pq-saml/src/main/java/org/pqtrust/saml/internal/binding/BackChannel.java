package org.pqtrust.saml.internal.binding;

import static org.pqtrust.core.internal.shared.Texts.quote;

import java.net.HttpURLConnection;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpHeaders;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;
import org.pqtrust.core.PqTrustException;
import org.pqtrust.core.Reason;
import org.pqtrust.core.internal.shared.Checks;
import org.pqtrust.core.internal.shared.Texts;

/** Requests to another party's server, bounded in size and in time from the first byte to the last. */
public final class BackChannel {
    /** A server's response, read to its end. */
    @SuppressWarnings("ArrayRecordComponent")
    public record Answer(URI uri, int status, HttpHeaders headers, byte[] body) {
        public byte[] okBody() {
            if (status != HttpURLConnection.HTTP_OK) {
                throw unavailable(uri, "it answered with status " + status, null);
            }
            return body;
        }
    }

    private BackChannel() {}

    public static HttpClient client(HttpClient.Redirect redirects) {
        return clientBuilder(redirects).build();
    }

    public static HttpClient.Builder clientBuilder(HttpClient.Redirect redirects) {
        return HttpClient.newBuilder()
                .version(HttpClient.Version.HTTP_1_1)
                .connectTimeout(Duration.ofSeconds(10))
                .followRedirects(redirects);
    }

    public static HttpRequest.Builder request(String url) {
        try {
            return HttpRequest.newBuilder(URI.create(url));
        } catch (IllegalArgumentException e) {
            throw new PqTrustException(
                    Reason.SERVER_UNAVAILABLE,
                    "The URL " + quote(url) + " has no usable host name; have it corrected.");
        }
    }

    public static Answer send(HttpClient client, HttpRequest.Builder builder, int limit, Duration timeout) {
        HttpRequest request = builder.timeout(timeout).build();
        AtomicLong size = new AtomicLong();
        Queue<byte[]> pieces = new ConcurrentLinkedQueue<>();
        CompletableFuture<HttpResponse<Void>> pending = client.sendAsync(
                request,
                HttpResponse.BodyHandlers.ofByteArrayConsumer(piece -> piece.ifPresent(bytes -> {
                    checkSize(size.addAndGet(bytes.length), limit);
                    pieces.add(bytes);
                })));
        try {
            HttpResponse<Void> response = pending.get(timeout.toMillis(), TimeUnit.MILLISECONDS);
            checkSize(size.get(), limit);
            ByteBuffer body = ByteBuffer.allocate(size.intValue());
            pieces.forEach(body::put);
            return new Answer(response.uri(), response.statusCode(), response.headers(), body.array());
        } catch (ExecutionException e) {
            checkSize(size.get(), limit);
            throw unavailable(request.uri(), Texts.printable(String.valueOf(e.getCause())), e.getCause());
        } catch (TimeoutException e) {
            throw unavailable(request.uri(), "it took more than " + timeout.toSeconds() + " seconds", e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw unavailable(request.uri(), "the thread was interrupted", e);
        } finally {
            pending.cancel(true);
            // Free the buffers, because the HTTP client may keep this handler for as long as it keeps the connection.
            pieces.clear();
        }
    }

    /**
     * Returns the refusal for a server that failed. The URL's query and user name are left out, since either may be a
     * secret.
     */
    public static PqTrustException unavailable(URI uri, String why, @Nullable Throwable cause) {
        String shown = uri.getScheme() + "://" + uri.getHost() + (uri.getPort() < 0 ? "" : ":" + uri.getPort())
                + uri.getRawPath();
        return new PqTrustException(
                Reason.SERVER_UNAVAILABLE,
                "No usable answer came from " + quote(shown) + " (" + why + "); check the URL and that server.",
                cause);
    }

    private static void checkSize(long size, int limit) {
        Checks.limit(size, limit, "bytes in the server's answer");
    }
}
