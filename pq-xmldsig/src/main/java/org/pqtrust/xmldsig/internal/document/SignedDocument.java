package org.pqtrust.xmldsig.internal.document;

import static java.util.Objects.requireNonNull;

import java.io.OutputStream;
import java.security.DigestOutputStream;
import java.security.MessageDigest;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.pqtrust.core.Limits;
import org.pqtrust.xmldsig.DetachedContent;
import org.pqtrust.xmldsig.internal.enveloped.EnvelopedVerifier;
import org.pqtrust.xmldsig.internal.shared.Ids;
import org.pqtrust.xmldsig.internal.shared.Octets;
import org.pqtrust.xmldsig.internal.shared.ParseListener;
import org.pqtrust.xmldsig.internal.shared.VerifiedSignature;
import org.pqtrust.xmldsig.internal.shared.XmlParser;
import org.pqtrust.xmldsig.internal.signature.Reference;
import org.pqtrust.xmldsig.internal.signature.ReferencedContent;
import org.w3c.dom.Document;
import org.w3c.dom.Element;
import org.w3c.dom.Node;

/**
 * Signed XML that has been parsed and not yet verified. A metadata aggregate is streamed: only its head is kept, with
 * the digests of the whole. Any other spooled document is paged. The same verifier checks all of them.
 */
public final class SignedDocument {
    private static final int BATCH_SIZE = 1 << 16;

    /** The number of batches from which a second thread is worth starting. */
    private static final long MANY_BATCHES = 16;

    private final Document document;
    private final EnvelopedVerifier verifier;
    private final Limits limits;
    private final List<Element> droppedWithIds;

    private SignedDocument(Document document, EnvelopedVerifier verifier, Limits limits, List<Element> droppedWithIds) {
        this.document = document;
        this.verifier = verifier;
        this.limits = limits;
        this.droppedWithIds = droppedWithIds;
    }

    /** Parses a document and keeps all of it: in memory, or in pages if it is spooled. */
    public static SignedDocument whole(Octets xml, EnvelopedVerifier verifier, Limits limits) {
        return new SignedDocument(
                XmlParser.parsePaged(xml, limits, SignaturePaging.NESTED_TOO), verifier, limits, List.of());
    }

    /**
     * Parses a document of which only the root's signature will be verified.
     */
    public static SignedDocument streamed(Octets xml, EnvelopedVerifier verifier, Limits limits) {
        return streamed(xml, verifier, limits, BATCH_SIZE);
    }

    /**
     * Parses like {@link #streamed}, but gets past an entity that exceeds a limit, unless the document has to be paged.
     *
     * @param onlooker is shown each child of the root before it is dropped, and must not change it
     * @param mostBytes how much memory the parse may take; {@link Long#MAX_VALUE} for any
     */
    public static SignedDocument metadata(
            Octets xml, EnvelopedVerifier verifier, Limits limits, ParseListener onlooker, long mostBytes) {
        UnaryOperator<ParseListener> bounded =
                listener -> mostBytes == Long.MAX_VALUE ? listener : new MemoryBound(mostBytes, listener);
        return streamed(
                xml,
                verifier,
                limits,
                BATCH_SIZE,
                listener -> XmlParser.parseMetadata(xml, limits, bounded.apply(listener)),
                () -> XmlParser.parsePaged(xml, limits, SignaturePaging.TOP, bounded),
                onlooker);
    }

    static SignedDocument streamed(Octets xml, EnvelopedVerifier verifier, Limits limits, int batchSize) {
        return streamed(
                xml,
                verifier,
                limits,
                batchSize,
                listener -> XmlParser.parse(xml, limits, listener),
                () -> XmlParser.parsePaged(xml, limits, SignaturePaging.TOP),
                ParseListener.NONE);
    }

    private static SignedDocument streamed(
            Octets xml,
            EnvelopedVerifier verifier,
            Limits limits,
            int batchSize,
            Function<ParseListener, Document> parser,
            Supplier<Document> pager,
            ParseListener onlooker) {
        Map<Reference, MessageDigest> hashes = new HashMap<>();
        Function<Element, Map<Reference, OutputStream>> plan = root -> {
            Map<Reference, OutputStream> outputs = new HashMap<>();
            for (Reference reference : verifier.referencesOf(root)) {
                MessageDigest hash = reference.digest().start(sizeOf(xml));
                hashes.put(reference, hash);
                outputs.put(reference, new DigestOutputStream(OutputStream.nullOutputStream(), hash));
            }
            return outputs;
        };
        boolean parallel =
                xml.length() >= MANY_BATCHES * batchSize && Runtime.getRuntime().availableProcessors() > 1;
        try (SecondThread second = new SecondThread()) {
            AggregateStream stream =
                    new AggregateStream(plan, sizeOf(xml), batchSize, parallel ? second : null, onlooker);
            Document document = parser.apply(stream);
            if (!stream.finish(document)) {
                boolean small = xml.length() <= KeptContent.LARGEST_DOCUMENT;
                return new SignedDocument(
                        document, small ? verifier.with(new KeptContent()) : verifier, limits, List.of());
            }
            second.await();
            onlooker.documentEnded();
            return new SignedDocument(
                    document,
                    verifier.with(new Streamed(xml, limits, batchSize, stream, hashes)),
                    limits,
                    stream.withIds());
        } catch (AggregateStream.NeedsWholeDocument e) {
            return new SignedDocument(
                    xml.isSpooled() ? pager.get() : parser.apply(ParseListener.NONE), verifier, limits, List.of());
        }
    }

    boolean isStreamed() {
        return verifier.content() instanceof Streamed;
    }

    /** Verifies every signature that counts. Only what {@link #whole} parsed may be verified in part. */
    public DocumentVerifier.Outcome verifyDocument(Map<String, DetachedContent> detached, boolean allowPartial) {
        if (allowPartial && isStreamed()) {
            throw new IllegalStateException("The signatures inside an aggregate were not kept");
        }
        Ids ids = Ids.of(document);
        droppedWithIds.forEach(ids::addAll);
        return new DocumentVerifier(verifier, limits, document, ids, detached).verify(allowPartial);
    }

    /** Verifies the root's own signature, by the rules of SAML. */
    public VerifiedSignature verifyRoot(String what) {
        return verifier.strongest(what, verifier.verifyIfSigned(document.getDocumentElement()));
    }

    private static int sizeOf(Octets xml) {
        return (int) Math.min(xml.length(), Integer.MAX_VALUE);
    }

    private record Streamed(
            Octets xml, Limits limits, int batchSize, AggregateStream stream, Map<Reference, MessageDigest> hashes)
            implements ReferencedContent {
        @Override
        public byte[] digest(Reference reference, Node target, Element signature) {
            stream.checkWritten(reference);
            return requireNonNull(hashes.remove(reference), "Each reference is announced, and checked once")
                    .digest();
        }

        @Override
        public void write(Reference reference, Node target, Element signature, OutputStream out) {
            AggregateStream again = new AggregateStream(
                    root -> Map.of(reference, out), sizeOf(xml), batchSize, null, ParseListener.NONE);
            // The first pass has shown that the document can be streamed, so this one is not told of pages or IDs.
            again.finish(XmlParser.parse(xml, limits, new ParseListener() {
                @Override
                public void childEnded(Element child, long size) {
                    again.childEnded(child, size);
                }
            }));
            again.checkWritten(reference);
        }
    }
}
