package org.pqtrust.release.fuzz;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.pqtrust.cli.capacity.AlgorithmRates;
import org.pqtrust.cli.capacity.CapacityPage;
import org.pqtrust.cli.capacity.CapacityPlan;
import org.pqtrust.cli.capacity.CostMapping;
import org.pqtrust.cli.capacity.Traffic;
import org.pqtrust.core.internal.shared.Texts;
import org.pqtrust.hub.internal.config.ConfigReader;
import org.pqtrust.release.SampleHub;
import org.pqtrust.release.Samples;

final class HubTargets {
    private HubTargets() {}

    static List<Entry> files(Path scratch) {
        Path folder = Samples.copy("hub", scratch);
        CostMapping mapping = CostMapping.read(null);
        AlgorithmRates rates = AlgorithmRates.surfconext();
        BiConsumer<String, CostMapping> plan = (log, with) -> CapacityPage.of(
                CapacityPlan.of(
                        Traffic.read(new ByteArrayInputStream(log.getBytes(UTF_8)), "log", with, 60),
                        with,
                        rates,
                        86_400,
                        0),
                "log");
        String counts = "path;requests;status\n/idp/single-sign-on;2.356;200\n/oidc/token;13;400\n";
        return List.of(
                Entry.ofSamples("hub/hub.yaml", bytes -> {
                    // A configuration names files and servers, and the fuzzer is to reach none outside its folder.
                    if (!Pattern.compile("\\.\\.|\\\\|[\\s\"'\\[{,]/|[\\s{,\"']url[\"']?\\s*:")
                            .matcher(Texts.decode(bytes).replaceAll("#.*", "").replace("\nurl:", ""))
                            .find()) {
                        ConfigReader.read(Samples.write(folder.resolve("hub.yaml"), bytes), file -> {}, problem -> {});
                    }
                }),
                Entry.ofText(
                        List.of(
                                counts,
                                "{\"time\":\"2026-01-01T00:00:00Z\",\"path\":\"/oidc/token\",\"status\":200}\n{\"timestamp\":1767225660.5,\"path\":\"/sp/consume-assertion\"}\n",
                                "192.0.2.1 - - [01/Jan/2026:00:00:00 +0100] \"GET /idp/single-sign-on?a HTTP/1.1\" 200 1\n"),
                        log -> plan.accept(log, mapping)),
                Entry.ofText(
                        List.of("algorithm,sign,verify\nrsa-2048,1000.5,20000\n"),
                        table -> AlgorithmRates.read(new ByteArrayInputStream(table.getBytes(UTF_8)), "rates")),
                Entry.ofText(
                        List.of(
                                "keyExchange: server\nrequests:\n  - {path: /oidc/token, samlVerify: 2, failed: {jwtSign: 1}}\nsuites:\n  Next: {saml: rsa-2048+ml-dsa-44, jwt: ml-dsa-44, tls: ecdsa-p256, keyExchange: x25519}\n"),
                        yaml -> CostMapping.read(
                                Samples.write(scratch.resolve("mapping.yaml"), yaml.getBytes(UTF_8)))));
    }

    /** A hub of our own on loopback. It answers a fault of its own with status 500. */
    static List<Entry> http(Scratch scratch) {
        SampleHub hub = scratch.keep(new SampleHub(scratch.folder()));
        String client = "&client_id=my-app&client_secret="
                + Samples.lines("hub/app.secret").get(0);
        String token = "eyJhbGciOiJNTC1EU0EtNDQiLCJ0eXAiOiJhdCtqd3QifQ.eyJzdWIiOiJhIn0.AAAA";
        String authorize =
                "response_type=code&scope=openid&client_id=my-app&redirect_uri=https://app.example.org/callback&state=s&nonce=n&code_challenge_method=S256&code_challenge="
                        + "A".repeat(43);
        Map<String, List<String>> bodies = new TreeMap<>(Map.of(
                "/oidc/authorize",
                List.of(
                        authorize,
                        authorize + "&prompt=login&max_age=5&idp_hint=" + Samples.IDP + "&id_token_hint=" + token
                                + "&acr_values=urn:a+b&login_hint=a@example.org&claims={\"id_token\":{}}&ui_locales=en"),
                "/oidc/token",
                List.of(
                        "grant_type=authorization_code&code=c&code_verifier=v&redirect_uri=r" + client,
                        "grant_type=refresh_token&refresh_token=a.b" + client),
                "/oidc/introspect",
                List.of("token=" + token + client),
                "/oidc/userinfo",
                List.of("access_token=" + token),
                "/choose",
                List.of("journey=j&idp=" + Samples.IDP),
                "/login",
                List.of("journey=" + "A".repeat(80) + "&idp=" + Samples.IDP),
                "/consent",
                List.of("id=i&answer=accept"),
                "/idp/unsolicited-single-sign-on",
                List.of("sp=" + Samples.SP + "&providerId=" + Samples.SP),
                "/sp/consume-assertion",
                List.of("RelayState=r&SAMLResponse=PGEvPg%3D%3D")));
        Consumer<HttpResponse<String>> sound =
                answer -> assertThat(answer.statusCode()).isLessThan(500);
        List<Entry> entries = new ArrayList<>();
        bodies.forEach((path, seeds) -> entries.add(Entry.ofText(seeds, body -> {
            sound.accept(hub.send(path, body));
            sound.accept(hub.send(path + "?" + body.replaceAll("[^\\w=&.:/+-]", ""), null));
        })));
        entries.add(Entry.ofText(
                List.of("Bearer " + token, "Basic bXktYXBwOnNlY3JldA=="),
                header -> Stream.of("/oidc/userinfo", "/oidc/token")
                        .forEach(path -> sound.accept(hub.send(
                                path, "grant_type=refresh_token", "Authorization", header.replaceAll("[^ -~]", ""))))));
        entries.add(Entry.ofText(
                List.of(
                        "de-CH, en;q=0.5, *",
                        "pqtrust-hub-login-a.b.0=AAAA; pqtrust-hub-session=s; pqtrust-hub-chosen=0123456789abcdef"),
                header -> sound.accept(hub.send(
                        "/oidc/authorize",
                        authorize + "&idp_hint=x",
                        "Accept-Language",
                        header.replaceAll("[^ -~]", ""),
                        "Cookie",
                        header.replaceAll("[^ -~]", "")))));
        return entries;
    }
}
