package org.pqtrust.saml.internal.refresh;

import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.net.HttpURLConnection;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.pqtrust.core.PqTrustException;
import org.pqtrust.core.Reason;
import org.pqtrust.core.internal.shared.Checks;
import org.pqtrust.core.internal.shared.Gzip;
import org.pqtrust.saml.internal.binding.BackChannel;
import org.pqtrust.xmldsig.SpooledDocument;

/**
 * Metadata at a URL, fetched with conditional requests.
 *
 * @param query whether this is one entity's URL at an MDQ service, where "not found" is an answer and a user may be
 *     waiting
 */
public record WebLocation(HttpClient client, String name, int limit, boolean query) implements MetadataLocation {
    private static final Duration QUERY_TIMEOUT = Duration.ofSeconds(10);
    private static final Duration LONGEST_SILENCE = Duration.ofSeconds(30);
    private static final Duration FEED_TIMEOUT = Duration.ofMinutes(10);
    private static final Map<String, String> CONDITIONS =
            Map.of("ETag", "If-None-Match", "Last-Modified", "If-Modified-Since");

    @Override
    public @Nullable Fetched fetch(Map<String, String> version) {
        HttpRequest.Builder request = BackChannel.request(name)
                .header("Accept", query ? "application/samlmetadata+xml" : "application/samlmetadata+xml, */*;q=0.5")
                .header("Accept-Encoding", "gzip");
        version.forEach(request::header);
        try (Download download = query
                ? Download.start(client, request, QUERY_TIMEOUT, QUERY_TIMEOUT)
                : Download.start(client, request, LONGEST_SILENCE, FEED_TIMEOUT)) {
            HttpResponse<?> answer = download.response();
            if (isHttps(name) && !isHttps(answer.uri().toString())) {
                throw BackChannel.unavailable(answer.uri(), "a redirect left HTTPS", null);
            }
            if (answer.statusCode() == HttpURLConnection.HTTP_NOT_MODIFIED && !version.isEmpty()) {
                return null;
            }
            if (answer.statusCode() == HttpURLConnection.HTTP_NOT_FOUND && query) {
                return GONE;
            }
            if (answer.statusCode() != HttpURLConnection.HTTP_OK) {
                throw BackChannel.unavailable(answer.uri(), "it answered with status " + answer.statusCode(), null);
            }
            Map<String, String> next = new HashMap<>();
            CONDITIONS.forEach(
                    (sent, asked) -> answer.headers().firstValue(sent).ifPresent(value -> next.put(asked, value)));
            return new Fetched(body(download), next);
        }
    }

    @Override
    public boolean isRemote() {
        return true;
    }

    public static boolean isHttps(String url) {
        return url.toLowerCase(Locale.ROOT).startsWith("https:");
    }

    private SpooledDocument body(Download download) {
        HttpResponse<?> answer = download.response();
        InputStream sent = new Limited(download, limit, "bytes in the server's answer");
        if (!answer.headers().firstValue("Content-Encoding").orElse("").equalsIgnoreCase("gzip")) {
            return SpooledDocument.read(sent);
        }
        try (InputStream inflated = new Limited(new Gzip(sent), limit, "bytes in the inflated metadata")) {
            return SpooledDocument.read(inflated);
        } catch (PqTrustException e) {
            // A download reports its own failures, so a stream that cannot be read is the fault of its gzip.
            throw e.reason() == Reason.FILE_UNREADABLE
                    ? BackChannel.unavailable(answer.uri(), "its gzip is broken", e)
                    : e;
        } catch (IOException e) {
            throw BackChannel.unavailable(answer.uri(), "its gzip is broken", e);
        }
    }

    /** A stream that is refused once it has given more than a number of bytes. */
    private static final class Limited extends FilterInputStream {
        private final int limit;
        private final String what;
        private long total;

        Limited(InputStream in, int limit, String what) {
            super(in);
            this.limit = limit;
            this.what = what;
        }

        @Override
        public int read() throws IOException {
            byte[] one = new byte[1];
            return read(one, 0, 1) < 0 ? -1 : Byte.toUnsignedInt(one[0]);
        }

        @Override
        public int read(byte[] into, int offset, int length) throws IOException {
            int count = in.read(into, offset, length);
            total += Math.max(count, 0);
            Checks.limit(total, limit, what);
            return count;
        }
    }
}
