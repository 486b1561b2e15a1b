package org.pqtrust.release;

import static org.pqtrust.release.PastLimits.numbered;
import static org.pqtrust.release.PastLimits.past;

import java.io.ByteArrayInputStream;
import java.net.URI;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.util.Collections;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.pqtrust.cli.capacity.CostMapping;
import org.pqtrust.cli.capacity.Traffic;
import org.pqtrust.core.Reason;
import org.pqtrust.core.internal.shared.Der;
import org.pqtrust.hub.Hub;
import org.pqtrust.saml.Metadata;
import org.pqtrust.saml.ServiceProvider;
import org.pqtrust.saml.TrustedIdp;
import org.pqtrust.saml.internal.artifact.Artifact;
import org.pqtrust.testing.Edits;
import org.pqtrust.xmldsig.XmlSigner;

/** The cases of {@link PastLimits} that need a server: ours, or a partner's. */
final class PastServerLimits {
    private static final int MIB = 1 << 20;

    private PastServerLimits() {}

    static void answers(Path scratch) {
        try (Peer peer = new Peer()) {
            Metadata.Loader loader =
                    Metadata.loader().signedBy(Samples.certificate("ml-dsa-44")).httpClient(Peer.CLIENT);
            Consumer<String> lookUp = entityId -> {
                try (Metadata metadata = loader.query(peer.url(), scratch.resolve("mdq"))) {
                    metadata.identityProvider(entityId);
                }
            };
            peer.answer(Map.of(), asked -> new byte[4 * MIB + 1]);
            past("MDQ answer", Samples.IDP, lookUp);
            ServiceProvider sp = Samples.serviceProvider()
                    .acceptArtifacts(Peer.CLIENT)
                    .trust(TrustedIdp.builder(Samples.IDP)
                            .loginUrl(Samples.IDP + "/login")
                            .artifactUrl(peer.url().toString())
                            .signingKeys(Samples.certificate("ml-dsa-44"))
                            .build())
                    .build();
            past(
                    "artifact answer",
                    sp.startLogin(Samples.IDP).state(),
                    state -> sp.finishLogin(Map.of("SAMLart", Artifact.create(Samples.IDP)), state));
            byte[] member = Edits.gzip(new byte[MIB]);
            peer.answer(
                    Map.of("Content-Encoding", "gzip"),
                    asked -> Der.concat(Collections.nCopies(513, member).toArray(byte[][]::new)));
            past("inflated MDQ answer", Samples.IDP, lookUp);
            past(
                    "inflated feed",
                    peer.url(),
                    url -> loader.follow(url, scratch.resolve("feed")).close());
            feedsThatWouldFillTheHeap(
                    peer, url -> loader.follow(url, scratch.resolve("feed")).close());
        }
    }

    /** Each feed has a genuine signature, around content that streaming and paging cannot drop. */
    private static void feedsThatWouldFillTheHeap(Peer peer, Consumer<URI> follow) {
        String signed = Edits.text(
                XmlSigner.builder()
                        .signWith(Samples.key("ml-dsa-44"))
                        .build()
                        .sign(
                                Edits.bytes(
                                        "<EntitiesDescriptor xmlns='urn:oasis:names:tc:SAML:2.0:metadata' ID='a'><EntityDescriptor/></EntitiesDescriptor>")));
        String head = signed.substring(0, signed.indexOf("<EntityDescriptor"));
        String text = "x".repeat(MIB);
        Map<String, IntFunction<String>> pieces = new TreeMap<>(Map.of(
                "one attribute", i -> i == 0 ? "<a b='" : text,
                "one comment", i -> i == 0 ? "<!--" : text,
                "white space", i -> " ".repeat(MIB),
                "open tags", i -> "<a b='" + text + text + text + "'>",
                "tags with IDs", i -> "<a ID='" + i + text + "'/>",
                "names", i -> numbered("<n" + i + "_%d/>", 50_000),
                "a signature",
                        i -> i == 0
                                ? "<Signature xmlns='http://www.w3.org/2000/09/xmldsig#'>"
                                : "<a/>".repeat(MIB / 4)));
        pieces.forEach((kind, piece) -> {
            byte[] feed = Der.concat(IntStream.range(-1, 90)
                    .mapToObj(i -> Edits.gzip(Edits.bytes(i < 0 ? head : piece.apply(i))))
                    .toArray(byte[][]::new));
            peer.answer(Map.of("Content-Encoding", "gzip"), asked -> feed);
            past("feed of " + kind, peer.url(), follow);
        });
        peer.answer(Map.of(), asked -> Edits.bytes(head + "<a>" + "<a/>x".repeat(MIB)));
        past("small feed of tiny elements", peer.url(), follow);
    }

    static void hub(Path scratch) {
        try (SampleHub hub = new SampleHub(scratch)) {
            status(413, "hub's request", () -> hub.send("/sp/consume-assertion", "a".repeat(MIB + 1)));
            status(413, "client's call", () -> hub.send("/oidc/token", "a".repeat(32 * 1024 + 1)));
            status(431, "hub's headers", () -> hub.send("/health", null, "X-Long", "a".repeat(32 * 1024)));
        }
        past(
                "hub's file",
                Samples.write(scratch.resolve("long.yaml"), new byte[16 * MIB + 1]),
                file -> Hub.start(file, problem -> {}));
        byte[] log = Edits.bytes(IntStream.rangeClosed(0, 500_000)
                .mapToObj(second -> "/a," + (1_700_000_000 + second) + "\n")
                .collect(Collectors.joining("", "path,time\n", "")));
        past(
                "planner's windows",
                new ByteArrayInputStream(log),
                in -> Traffic.read(in, "log", CostMapping.read(null), 1));
        past(
                "planner's line",
                Reason.MESSAGE_MALFORMED,
                new ByteArrayInputStream(Edits.bytes("{\"path\":\"/" + "a".repeat(16 * MIB) + "\"}")),
                in -> Traffic.read(in, "log", CostMapping.read(null), 1));
    }

    private static void status(int expected, String limit, Supplier<HttpResponse<String>> request) {
        long start = System.nanoTime();
        PastLimits.report(limit, expected, request.get().statusCode(), start);
    }
}
