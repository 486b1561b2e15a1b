package org.pqtrust.hub;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.net.URLEncoder;
import java.net.http.HttpClient;
import java.net.http.HttpHeaders;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jsoup.Jsoup;
import org.jsoup.nodes.Document;
import org.pqtrust.saml.Binding;
import org.pqtrust.saml.BrowserMessage;
import org.pqtrust.saml.Incoming;

/** A browser without scripts, for a hub on loopback. It follows nothing by itself. */
final class Visitor {
    private static final HttpClient CLIENT = HttpClient.newBuilder()
            .version(HttpClient.Version.HTTP_1_1)
            .proxy(HttpClient.Builder.NO_PROXY)
            .build();
    private static final Pattern INPUT = Pattern.compile("<input type=\"hidden\" name=\"(\\w+)\" value=\"([^\"]*)\">");

    final Map<String, String> cookies = new ConcurrentHashMap<>();

    record Answer(int status, HttpHeaders headers, String body) {
        String location() {
            assertThat(status).as(body).isEqualTo(303);
            return headers.firstValue("Location").orElseThrow();
        }

        /** Returns the fields of the form, or of the redirect's query. */
        Map<String, String> fields() {
            if (status == 303) {
                return BrowserMessage.parseBody(URI.create(location()).getRawQuery());
            }
            assertThat(status).as(body).isEqualTo(200);
            return INPUT.matcher(body)
                    .results()
                    .collect(Collectors.toMap(input -> input.group(1), input -> unescape(input.group(2))));
        }

        Document html() {
            return Jsoup.parse(body);
        }

        String heading() {
            return html().select("h1").text();
        }

        /** Returns where the page or the redirect sends the browser. */
        String target() {
            return status == 303 ? location() : html().select("form").attr("action");
        }

        /** Returns the SAML message as its recipient gets it. */
        Incoming incoming() {
            return status == 303 ? Incoming.query(URI.create(location()).getRawQuery()) : Incoming.form(fields());
        }

        JsonObject json() {
            return JsonParser.parseString(body).getAsJsonObject();
        }

        String text(String name) {
            assertThat(json().has(name)).as(body).isTrue();
            return json().get(name).getAsString();
        }
    }

    static String encode(Map<String, String> fields) {
        return fields.entrySet().stream()
                .map(field -> field.getKey() + "=" + URLEncoder.encode(field.getValue(), UTF_8))
                .collect(Collectors.joining("&"));
    }

    private static String unescape(String html) {
        return html.replace("&lt;", "<")
                .replace("&gt;", ">")
                .replace("&quot;", "\"")
                .replace("&#39;", "'")
                .replace("&amp;", "&");
    }

    Answer get(String url, String... headers) {
        return send(HttpRequest.newBuilder(URI.create(url)), headers);
    }

    Answer post(String url, Map<String, String> fields, String... headers) {
        return send(
                HttpRequest.newBuilder(URI.create(url))
                        .header("Content-Type", "application/x-www-form-urlencoded")
                        .POST(HttpRequest.BodyPublishers.ofString(encode(fields))),
                headers);
    }

    Answer deliver(BrowserMessage message) {
        return message.binding() == Binding.POST ? post(message.url(), message.fields()) : get(message.url());
    }

    Answer send(HttpRequest.Builder request, String... headers) {
        if (!cookies.isEmpty()) {
            request.header(
                    "Cookie", cookies.entrySet().stream().map(Object::toString).collect(Collectors.joining("; ")));
        }
        if (headers.length > 0) {
            request.headers(headers);
        }
        try {
            HttpResponse<String> response =
                    CLIENT.send(request.timeout(Duration.ofSeconds(30)).build(), HttpResponse.BodyHandlers.ofString());
            for (String header : response.headers().allValues("Set-Cookie")) {
                String[] pair = header.split(";", 2)[0].split("=", 2);
                cookies.compute(pair[0], (name, old) -> header.contains("Max-Age=0;") ? null : pair[1]);
            }
            return new Answer(response.statusCode(), response.headers(), response.body());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        } catch (InterruptedException e) {
            throw new IllegalStateException(e);
        }
    }
}
