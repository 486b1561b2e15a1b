package org.pqtrust.release;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.net.URLEncoder;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.pqtrust.core.KeyFiles;
import org.pqtrust.core.PqTrustException;
import org.pqtrust.hub.Hub;
import org.pqtrust.saml.BrowserMessage;
import org.pqtrust.saml.Metadata;
import org.pqtrust.testing.Ports;

/** The stored hub folder, copied and running on a free loopback port, with a browser that keeps its cookie. */
public final class SampleHub implements AutoCloseable {
    private static final Pattern INPUT = Pattern.compile("name=\"(\\w+)\" value=\"([^\"]*)\"");

    public final List<PqTrustException> problems = new CopyOnWriteArrayList<>();
    private final Hub hub;
    private String cookie = "none=none";

    public SampleHub(Path scratch) {
        Path file = Samples.copy("hub", scratch).resolve("hub.yaml");
        try {
            Files.writeString(file, Files.readString(file).replace("8080", String.valueOf(Ports.reserve())));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        hub = Hub.start(file, problems::add);
    }

    /** Sends a GET, or a POST if there is a body. */
    public HttpResponse<String> send(String path, String body, String... headers) {
        HttpRequest.Builder request = HttpRequest.newBuilder(URI.create(hub.url() + path))
                .header("Cookie", cookie)
                .timeout(Duration.ofSeconds(20));
        if (body != null) {
            request.header("Content-Type", "application/x-www-form-urlencoded")
                    .POST(HttpRequest.BodyPublishers.ofString(body));
        }
        if (headers.length > 0) {
            request.headers(headers);
        }
        HttpResponse<String> answer = Peer.CLIENT
                .sendAsync(request.build(), HttpResponse.BodyHandlers.ofString())
                .join();
        answer.headers().firstValue("Set-Cookie").ifPresent(value -> cookie = value.split(";", 2)[0]);
        return answer;
    }

    /** Takes a message to the hub, and returns the fields of the form with which it answers. */
    public Map<String, String> deliver(BrowserMessage message) {
        HttpResponse<String> page = send(URI.create(message.url()).getPath(), encode(message.fields()));
        assertThat(page.statusCode()).as(page.body()).isEqualTo(200);
        return INPUT.matcher(page.body())
                .results()
                .collect(Collectors.toMap(input -> input.group(1), input -> input.group(2)));
    }

    public Metadata metadata(String face) {
        return Metadata.loader()
                .signedBy(
                        KeyFiles.parsePublic(Samples.bytes("hub/signing-rsa.crt")),
                        KeyFiles.parsePublic(Samples.bytes("hub/signing-ml-dsa.crt")))
                .parse(send("/" + face + "/metadata", null).body().getBytes(UTF_8));
    }

    public static String encode(Map<String, String> fields) {
        return fields.entrySet().stream()
                .map(field -> field.getKey() + "=" + URLEncoder.encode(field.getValue(), UTF_8))
                .collect(Collectors.joining("&"));
    }

    @Override
    public void close() {
        hub.close();
    }
}
