package org.pqtrust.xmldsig.internal.document;

import static org.assertj.core.api.Assertions.assertThat;
import static org.pqtrust.testing.Refusals.assertRefused;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.xml.security.c14n.Canonicalizer;
import org.apache.xml.security.signature.XMLSignatureInput;
import org.apache.xml.security.signature.XMLSignatureNodeInput;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.pqtrust.core.Algorithm;
import org.pqtrust.core.Limits;
import org.pqtrust.core.Policy;
import org.pqtrust.core.PqTrustException;
import org.pqtrust.core.PrivateCredential;
import org.pqtrust.core.Protection;
import org.pqtrust.core.Reason;
import org.pqtrust.core.internal.shared.Digest;
import org.pqtrust.testing.Edits;
import org.pqtrust.testing.RandomXml;
import org.pqtrust.testing.TestKeys;
import org.pqtrust.xmldsig.KeyHint;
import org.pqtrust.xmldsig.SignedPart;
import org.pqtrust.xmldsig.VerifiedXml;
import org.pqtrust.xmldsig.XmlSigner;
import org.pqtrust.xmldsig.XmlVerifier;
import org.pqtrust.xmldsig.internal.canonical.Canonicalization;
import org.pqtrust.xmldsig.internal.carrier.SeparateHybridTransform;
import org.pqtrust.xmldsig.internal.enveloped.EnvelopedVerifier;
import org.pqtrust.xmldsig.internal.shared.Dom;
import org.pqtrust.xmldsig.internal.shared.Octets;
import org.pqtrust.xmldsig.internal.shared.ParseListener;
import org.pqtrust.xmldsig.internal.shared.VerifiedSignature;
import org.pqtrust.xmldsig.internal.shared.XmlParser;
import org.pqtrust.xmldsig.internal.shared.XmlWriter;
import org.pqtrust.xmldsig.internal.signature.ExclusionTransform;
import org.pqtrust.xmldsig.internal.signature.Reference;
import org.w3c.dom.Element;

/** The streamed path must accept and refuse what the DOM does, with the same reason and the same content. */
class StreamedAggregateTest {
    private static final Limits LIMITS = Limits.defaults();
    private static final PrivateCredential POST_QUANTUM = TestKeys.key(Algorithm.ML_DSA_44);
    private static final PrivateCredential CLASSICAL = TestKeys.key(Algorithm.ECDSA_P256);

    /** Pieces to put between two tags: harmless ones, and those that a verifier treats specially. */
    private static final List<String> PIECES = List.of(
            "<!-- note -->",
            " ",
            "caf\u00e9 &amp; \ud83d\ude00&#13;",
            "<![CDATA[<&>]]>",
            "<?target data?>",
            "<plain/>",
            "<a xmlns='urn:default'><b xmlns=''/></a>",
            "<x:a xmlns:x='urn:other' x:b='\"' xml:lang='en'/>",
            "<x:a/>",
            "<a xsi:type='x:T'/>",
            "<md:a xmlns:md='urn:rebound'/>",
            "<a xmlns:r='relative'/>",
            "<a ID='feed'/>",
            "<a ID='e1'/>",
            "<a id='plain'/>",
            "<md:Extensions/>",
            "<md:EntitiesDescriptor><md:EntityDescriptor/></md:EntitiesDescriptor>",
            "<Signature xmlns='http://www.w3.org/2000/09/xmldsig#'/>",
            "<PostQuantumSignature xmlns='urn:pqtrust:xml:1'/>",
            "<unclosed>",
            "<a>".repeat(101) + "</a>".repeat(101));

    private static String aggregate(String id, int entities) {
        return "<md:EntitiesDescriptor xmlns:md='urn:oasis:names:tc:SAML:2.0:metadata' xmlns:x='urn:x'"
                + " xmlns:xsi='http://www.w3.org/2001/XMLSchema-instance' Name='f\u00e9d'" + id + ">\n"
                + IntStream.range(0, entities)
                        .mapToObj(i -> "<md:EntityDescriptor ID='e" + i + "' id='plain'><x:b>" + i
                                + "</x:b></md:EntityDescriptor>\n")
                        .collect(Collectors.joining())
                + "</md:EntitiesDescriptor>\n";
    }

    private static String sign(String xml, PrivateCredential... keys) {
        return Edits.text(
                XmlSigner.builder().signWith(keys).keyHint(KeyHint.NAME).build().sign(Edits.bytes(xml)));
    }

    private static EnvelopedVerifier trusting(PrivateCredential... keys) {
        return new EnvelopedVerifier(
                Stream.of(keys).map(PrivateCredential::publicCredential).toList(),
                Policy.defaults().allowClassical(),
                LIMITS);
    }

    private static SignedDocument streamed(String xml, EnvelopedVerifier verifier, int batchSize) {
        return SignedDocument.streamed(Octets.of(Edits.bytes(xml)), verifier, LIMITS, batchSize);
    }

    private static String outcome(Supplier<VerifiedSignature> verification) {
        try {
            VerifiedSignature result = verification.get();
            ByteArrayOutputStream content = new ByteArrayOutputStream();
            result.content().accept(content);
            return "accepted " + result.protection() + result.signers() + Edits.text(content.toByteArray());
        } catch (PqTrustException e) {
            return e.reason().name();
        }
    }

    private static String assertSame(String xml, EnvelopedVerifier verifier, int batchSize) {
        Supplier<SignedDocument> whole = () -> SignedDocument.whole(Octets.of(Edits.bytes(xml)), verifier, LIMITS);
        Function<SignedDocument, VerifiedSignature> asDocument =
                input -> input.verifyDocument(Map.of(), false).parts().get(0).signature();
        String expected = outcome(() -> asDocument.apply(whole.get()));
        assertThat(outcome(() -> asDocument.apply(streamed(xml, verifier, batchSize))))
                .as(xml)
                .isEqualTo(expected);
        assertThat(outcome(() -> streamed(xml, verifier, batchSize).verifyRoot("feed")))
                .as(xml)
                .isEqualTo(outcome(() -> whole.get().verifyRoot("feed")));
        return expected.split(" ", 2)[0];
    }

    private static String withPiece(String xml, Random random) {
        return RandomXml.withPiece(xml, PIECES.get(random.nextInt(PIECES.size())), random);
    }

    @Test
    void bothPathsAgreeOnDocumentsChangedBeforeAndAfterSigning() {
        Random random = new Random(7);
        List<PrivateCredential[]> keySets = List.of(
                new PrivateCredential[] {POST_QUANTUM},
                new PrivateCredential[] {CLASSICAL},
                new PrivateCredential[] {CLASSICAL, POST_QUANTUM});
        Map<String, Integer> outcomes = new TreeMap<>();
        for (int round = 0; round < 1500; round++) {
            PrivateCredential[] keys = keySets.get(random.nextInt(3));
            String xml = sign(aggregate(random.nextBoolean() ? " ID='feed'" : "", random.nextInt(12)), keys);
            try {
                xml = sign(
                        withPiece(withPiece(aggregate(random.nextBoolean() ? " ID='feed'" : "", 8), random), random),
                        keys);
            } catch (PqTrustException unsignable) {
                assertThat(xml).contains("Signature");
            }
            for (int changes = random.nextInt(3); changes > 0; changes--) {
                xml = withPiece(xml, random);
            }
            EnvelopedVerifier verifier = trusting(random.nextInt(4) == 0 ? keySets.get(random.nextInt(3)) : keys);
            outcomes.merge(assertSame(xml, verifier, random.nextInt(400)), 1, Integer::sum);
        }
        assertThat(outcomes.get("accepted")).isGreaterThan(300);
        assertThat(outcomes)
                .containsKeys(
                        "DIGEST_MISMATCH",
                        "DUPLICATE_ID",
                        "XML_MALFORMED",
                        "LIMIT_EXCEEDED",
                        "KEY_UNTRUSTED",
                        "SIGNATURE_INVALID",
                        "SIGNATURE_MALFORMED",
                        "CARRIER_MALFORMED",
                        "ROOT_NOT_COVERED");
    }

    @Test
    void everyCanonicalFormIsPiecedTogetherAsSantuarioWritesItWhole() {
        String xml = sign(
                aggregate(" xml:lang='en' xmlns='urn:d' ID='feed'", 6)
                        .replace("<x:b>3", "<!--c--><c xmlns=''/><d/><x:b>3"),
                POST_QUANTUM);
        byte[] bytes = Edits.bytes(xml);
        Element root = XmlParser.parse(bytes, bytes.length, LIMITS).getDocumentElement();
        for (String uri : List.of(
                Canonicalizer.ALGO_ID_C14N_EXCL_OMIT_COMMENTS,
                Canonicalizer.ALGO_ID_C14N_EXCL_WITH_COMMENTS,
                Canonicalizer.ALGO_ID_C14N_OMIT_COMMENTS,
                Canonicalizer.ALGO_ID_C14N11_WITH_COMMENTS)) {
            for (String prefixes : List.of("", "x #default")) {
                Reference reference = new Reference(
                        "#feed",
                        List.of(ExclusionTransform.ENVELOPED),
                        new Canonicalization(uri, prefixes),
                        Digest.SHA256);
                ByteArrayOutputStream whole = new ByteArrayOutputStream();
                reference.write(root, Dom.children(root).get(0), whole);
                ByteArrayOutputStream pieces = new ByteArrayOutputStream();
                try (SecondThread second = new SecondThread()) {
                    AggregateStream stream = new AggregateStream(
                            head -> Map.of(reference, pieces), bytes.length, 0, second, ParseListener.NONE);
                    assertThat(stream.finish(XmlParser.parse(bytes, bytes.length, LIMITS, stream)))
                            .isTrue();
                    second.await();
                }
                assertThat(Edits.text(pieces.toByteArray())).isEqualTo(Edits.text(whole.toByteArray()));
            }
        }
    }

    @Test
    void anAggregateIsStreamedAndEntitiesAddedToAnEmptyOneAreSeen() {
        EnvelopedVerifier verifier = trusting(CLASSICAL, POST_QUANTUM);
        assertThat(streamed(sign(aggregate(" ID='feed'", 3), CLASSICAL, POST_QUANTUM), verifier, 0)
                        .isStreamed())
                .isTrue();
        String grown = Edits.replace(
                sign(aggregate(" ID='feed'", 0), CLASSICAL, POST_QUANTUM),
                "</md:EntitiesDescriptor>",
                "<md:EntityDescriptor/>$0");
        assertRefused(Reason.DIGEST_MISMATCH, () -> streamed(grown, verifier, 0).verifyRoot("feed"));
    }

    @Test
    void growthIsBoundedOverAllBatchesTogether() {
        String xml = Edits.replace(
                sign(aggregate(" xmlns:n='urn:" + "n".repeat(900) + "'", 1), POST_QUANTUM),
                "</md:EntitiesDescriptor>",
                "<n:a/>".repeat(5000) + "$0");
        assertThat(assertSame(xml, trusting(POST_QUANTUM), 100)).isEqualTo("LIMIT_EXCEEDED");
    }

    @Test
    void theContentOutlivesTheCallersArrayAndFile(@TempDir Path folder) throws IOException {
        XmlVerifier verifier =
                XmlVerifier.builder().trust(POST_QUANTUM.publicCredential()).build();
        byte[] xml = Edits.bytes(sign(aggregate("", 3), POST_QUANTUM));
        Path file = Files.write(folder.resolve("feed.xml"), xml);
        VerifiedXml fromArray = verifier.verify(xml);
        VerifiedXml fromFile = verifier.verify(file, Map.of());
        Arrays.fill(xml, (byte) 0);
        Files.delete(file);
        assertThat(Edits.text(fromArray.content()))
                .contains("<x:b xmlns:x=\"urn:x\">2</x:b>")
                .doesNotContain("Signature");
        assertThat(fromFile.content()).isEqualTo(fromArray.content());
    }

    @Test
    void theSealedHalfCoversTheSameOctetsWithAndWithoutSantuariosFilters() {
        Random random = new Random(11);
        Reference half = new Reference(
                "#feed", List.of(ExclusionTransform.SEALED_HYBRID), Canonicalization.EXCLUSIVE, Digest.SHA256);
        for (String piece : PIECES.subList(0, 11)) {
            String unsigned = aggregate(" ID='feed'", 1 + random.nextInt(3)).replace("<x:b>", piece + "<x:b>");
            byte[] xml = Edits.bytes(sign(unsigned, CLASSICAL, POST_QUANTUM));
            Element root = XmlParser.parse(xml, xml.length, LIMITS).getDocumentElement();
            byte[] before = XmlWriter.toBytes(root);
            ByteArrayOutputStream quick = new ByteArrayOutputStream();
            half.write(root, root, quick);
            XMLSignatureInput input = new XMLSignatureNodeInput(root);
            input.setExcludeComments(true);
            SeparateHybridTransform.apply(input);
            ByteArrayOutputStream filtered = new ByteArrayOutputStream();
            half.form().write(input, filtered);
            assertThat(Edits.text(quick.toByteArray())).isEqualTo(Edits.text(filtered.toByteArray()));
            assertThat(XmlWriter.toBytes(root)).isEqualTo(before);
        }
    }

    @Test
    void aSignedPartReachesTheFloorBelowAClassicalSignature() {
        String inner = sign("<part ID='part'>text</part>", POST_QUANTUM);
        byte[] xml = Edits.bytes(sign("<doc>" + inner + "</doc>", CLASSICAL));
        XmlVerifier.Builder builder = XmlVerifier.builder()
                .trust(CLASSICAL.publicCredential(), POST_QUANTUM.publicCredential())
                .policy(Policy.defaults().requireSignature(Protection.POST_QUANTUM));
        assertRefused(Reason.CLASSICAL_NOT_ALLOWED, () -> builder.build().verify(xml));
        VerifiedXml partial = builder.allowPartial().build().verify(xml);
        assertThat(partial.isComplete()).isFalse();
        assertThat(partial.parts()).extracting(SignedPart::uri).containsExactly("#part");
    }
}
