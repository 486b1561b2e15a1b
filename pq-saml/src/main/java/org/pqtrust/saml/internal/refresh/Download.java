package org.pqtrust.saml.internal.refresh;

import static java.util.Objects.requireNonNull;

import java.io.InputStream;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Flow;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;
import org.pqtrust.core.PqTrustException;
import org.pqtrust.core.internal.shared.Texts;
import org.pqtrust.saml.internal.binding.BackChannel;

/**
 * A response whose body is read as it arrives. Unlike the stream of Java's HTTP client, it has time limits and obeys an interrupt.
 * Every failure is a {@link PqTrustException}.
 */
final class Download extends InputStream {
    private final URI uri;
    private final Duration longestSilence;
    private final Duration longestTime;

    /** Completes when the time for the whole download is over. */
    private final CompletableFuture<Boolean> overdue;

    /** Completes when the body has ended or failed. */
    private final CompletableFuture<Boolean> ended = new CompletableFuture<>();

    private final CompletableFuture<Flow.Subscription> subscription = new CompletableFuture<>();
    private final Deque<ByteBuffer> unread = new ArrayDeque<>();

    /** Receives the buffers that were last asked for, or none once the body has ended. */
    private volatile CompletableFuture<List<ByteBuffer>> requested = new CompletableFuture<>();

    private @Nullable HttpResponse<?> response;

    private Download(URI uri, Duration longestSilence, Duration longestTime) {
        this.uri = uri;
        this.longestSilence = longestSilence;
        this.longestTime = longestTime;
        this.overdue =
                new CompletableFuture<Boolean>().completeOnTimeout(true, longestTime.toMillis(), TimeUnit.MILLISECONDS);
    }

    /** Sends a request, and returns once the response's headers have come. */
    static Download start(
            HttpClient client, HttpRequest.Builder builder, Duration longestSilence, Duration longestTime) {
        HttpRequest request = builder.build();
        Download download = new Download(request.uri(), longestSilence, longestTime);
        CompletableFuture<HttpResponse<Flow.Publisher<List<ByteBuffer>>>> pending =
                client.sendAsync(request, HttpResponse.BodyHandlers.ofPublisher());
        try {
            HttpResponse<Flow.Publisher<List<ByteBuffer>>> response = download.await(pending);
            download.response = response;
            response.body().subscribe(download.new Receiver());
            return download;
        } catch (PqTrustException e) {
            pending.cancel(true);
            download.close();
            throw e;
        }
    }

    HttpResponse<?> response() {
        return requireNonNull(response);
    }

    @Override
    public int read() {
        return available() == 0 ? -1 : Byte.toUnsignedInt(unread.getFirst().get());
    }

    @Override
    public int read(byte[] into, int offset, int length) {
        if (length == 0) {
            return 0;
        }
        int count = Math.min(length, available());
        if (count == 0) {
            return -1;
        }
        unread.getFirst().get(into, offset, count);
        return count;
    }

    /** Waits for more bytes, and returns zero only at the end. Java's gzip reader takes zero to mean that no member follows. */
    @Override
    public int available() {
        while (unread.isEmpty() || !unread.getFirst().hasRemaining()) {
            if (unread.poll() == null && !receive()) {
                return 0;
            }
        }
        return unread.getFirst().remaining();
    }

    /** Drops the connection, unless the body has been read to its end. */
    @Override
    @SuppressWarnings("FutureReturnValueIgnored")
    public void close() {
        overdue.complete(true);
        subscription.thenAccept(Flow.Subscription::cancel);
    }

    /** Asks for the next buffers, and returns false if the body has ended. */
    private boolean receive() {
        if (overdue.isDone()) {
            throw BackChannel.unavailable(uri, "it took more than " + longestTime.toSeconds() + " seconds", null);
        }
        CompletableFuture<List<ByteBuffer>> next = new CompletableFuture<>();
        requested = next;
        if (ended.isDone()) {
            return !await(ended);
        }
        await(subscription).request(1);
        unread.addAll(await(next));
        return true;
    }

    private <T> T await(CompletableFuture<T> pending) {
        try {
            return pending.get(longestSilence.toMillis(), TimeUnit.MILLISECONDS);
        } catch (ExecutionException e) {
            throw BackChannel.unavailable(uri, Texts.printable(String.valueOf(e.getCause())), e.getCause());
        } catch (TimeoutException e) {
            throw BackChannel.unavailable(uri, "it sent nothing for " + longestSilence.toSeconds() + " seconds", e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw BackChannel.unavailable(uri, "the thread was interrupted", e);
        }
    }

    private final class Receiver implements Flow.Subscriber<List<ByteBuffer>> {
        @Override
        public void onSubscribe(Flow.Subscription given) {
            subscription.complete(given);
        }

        @Override
        public void onNext(List<ByteBuffer> buffers) {
            requested.complete(buffers);
        }

        @Override
        public void onError(Throwable failure) {
            ended.completeExceptionally(failure);
            requested.complete(List.of());
        }

        @Override
        public void onComplete() {
            ended.complete(true);
            requested.complete(List.of());
        }
    }
}
