package org.pqtrust.xmldsig.internal.document;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.bouncycastle.util.io.TeeOutputStream;
import org.jspecify.annotations.Nullable;
import org.pqtrust.core.PqTrustException;
import org.pqtrust.xmldsig.internal.canonical.BoundedOutput;
import org.pqtrust.xmldsig.internal.canonical.Canonicalization;
import org.pqtrust.xmldsig.internal.canonical.TrimmedOutput;
import org.pqtrust.xmldsig.internal.carrier.Carriers;
import org.pqtrust.xmldsig.internal.shared.Namespace;
import org.pqtrust.xmldsig.internal.shared.ParseListener;
import org.pqtrust.xmldsig.internal.shared.XmlParser;
import org.pqtrust.xmldsig.internal.signature.Reference;
import org.w3c.dom.Document;
import org.w3c.dom.Element;
import org.w3c.dom.Node;
import org.w3c.dom.ProcessingInstruction;

/**
 * Canonicalises a metadata aggregate while it is parsed, and drops each batch of entities once it is written.
 *
 * <p>An element's canonical form is its start tag, the forms of its children as they read below it, and its end tag. So
 * Santuario is given the root with its head (the signature and the extensions), then a bare copy of the root around
 * each batch, and the tags that this repeats are cut off. What stays in the document is the root and its head.
 *
 * <p>A second thread may write one batch while the next is parsed. Each batch is then a document of its own, because a DOM is not thread-safe.
 */
final class AggregateStream implements ParseListener {
    /** Thrown when a document cannot be streamed, because its head alone does not say what is signed. */
    static final class NeedsWholeDocument extends RuntimeException {
        private static final long serialVersionUID = 1L;

        NeedsWholeDocument() {
            super(null, null, false, false);
        }
    }

    /** How much of a spooled aggregate may wait in memory, as its head, as one child or as IDs. With more, it is paged instead. */
    private static final int MOST_HELD = 2 << 20;

    private static final int MOST_IDS = 50_000;

    private final Function<Element, Map<Reference, OutputStream>> plan;
    private final int sourceBytes;
    private final int batchSize;
    private final @Nullable SecondThread writer;
    private final ParseListener onlooker;
    private final List<Element> withIds = new ArrayList<>();
    private final List<Element> idsSinceLastChild = new ArrayList<>();
    private final Map<Reference, PqTrustException> failures = new HashMap<>();
    private Map<Reference, OutputStream> outputs = Map.of();
    private @Nullable Body body;
    private boolean declined;

    /**
     * Starts a stream. {@code plan} is called with the root and its head, and returns where to write what each
     * reference covers. {@code writer} runs the writing of all that follows the head, in order; null to write on the parser's thread.
     */
    AggregateStream(
            Function<Element, Map<Reference, OutputStream>> plan,
            int sourceBytes,
            int batchSize,
            @Nullable SecondThread writer,
            ParseListener onlooker) {
        this.onlooker = onlooker;
        this.writer = writer;
        this.plan = plan;
        this.sourceBytes = sourceBytes;
        this.batchSize = batchSize;
    }

    @Override
    public void mayHaveId(Element element) {
        if (!declined) {
            idsSinceLastChild.add(element);
        }
    }

    @Override
    public void childEnded(Element child, long size) {
        if (declined) {
            return;
        }
        onlooker.childEnded(child, size);
        Element root = (Element) child.getParentNode();
        if (body == null && !isHead(child) && canStream(root)) {
            body = new Body(root, child);
        }
        if (body == null) {
            declined = !isHead(child);
        } else if (isHead(child)) {
            throw new NeedsWholeDocument();
        } else {
            idsSinceLastChild.forEach(element -> withIds.add((Element) element.cloneNode(false)));
            body.collect(size);
        }
        idsSinceLastChild.clear();
    }

    @Override
    public void pageFilled(Element innermost, long size) {
        if (declined || size - (body == null ? 0 : body.writtenUpTo) > MOST_HELD || withIds.size() > MOST_IDS) {
            throw new NeedsWholeDocument();
        }
    }

    /** Writes what is left, and returns whether anything was taken out of the document. */
    boolean finish(Document document) {
        if (body == null) {
            return false;
        }
        for (Node node = document.getFirstChild(); node != null; node = node.getNextSibling()) {
            if (node instanceof ProcessingInstruction
                    && outputs.keySet().stream()
                            .anyMatch(reference -> reference.uri().isEmpty())) {
                throw new NeedsWholeDocument();
            }
        }
        body.finish();
        return true;
    }

    /** Returns empty copies of the dropped elements that may have an ID. */
    List<Element> withIds() {
        return withIds;
    }

    /**
     * Throws the failure that stopped a reference's output, if any. Failures wait until here so that they come in the
     * same order as without streaming.
     */
    void checkWritten(Reference reference) {
        PqTrustException failure = failures.get(reference);
        if (failure != null) {
            throw failure;
        }
    }

    /**
     * Returns whether a child of the root belongs to the head: the signature and the extensions, which are all that the
     * verifier looks at.
     */
    private static boolean isHead(Element child) {
        return Namespace.DS.is(child, "Signature") || Namespace.MD.is(child, "Extensions") || Carriers.isSealed(child);
    }

    private static boolean canStream(Element root) {
        return Namespace.MD.is(root, "EntitiesDescriptor")
                && !Namespace.DS.children(root, "Signature").isEmpty();
    }

    private interface Writing {
        void to(OutputStream out) throws IOException;
    }

    /** Everything in the root that follows its head. */
    private final class Body {
        private final Element root;
        private final Node endOfHead;
        private final byte[] endTag;
        private final Map<Reference, OutputStream> bounded = new LinkedHashMap<>();
        private final Map<Canonicalization, Integer> startTagBytes = new HashMap<>();
        private Element batch;
        private long writtenUpTo;

        Body(Element root, Element firstChild) {
            this.root = root;
            this.batch = emptyCopy(root);
            this.endOfHead = firstChild.getPreviousSibling();
            this.endTag = ("</" + root.getTagName() + ">").getBytes(UTF_8);
            root.removeChild(firstChild);
            outputs = plan.apply(root);
            Element signature = Namespace.DS.children(root, "Signature").get(0);
            outputs.forEach((reference, target) -> {
                bounded.put(reference, Canonicalization.bounded(target, sourceBytes));
                write(List.of(reference), out -> {
                    reference.write(root, signature, new TrimmedOutput(out, 0, endTag.length));
                    BoundedOutput tags = new BoundedOutput(OutputStream.nullOutputStream(), Integer.MAX_VALUE);
                    reference.form().write(batch, tags);
                    startTagBytes.put(reference.form(), (int) tags.written() - endTag.length);
                });
            });
            add(firstChild);
        }

        private Element emptyCopy(Element root) {
            return (Element)
                    (writer == null
                            ? root.cloneNode(false)
                            : XmlParser.newDocument().importNode(root, false));
        }

        private void add(Node child) {
            batch.appendChild(writer == null ? child : batch.getOwnerDocument().adoptNode(child));
        }

        private void run(Runnable writing) {
            if (writer == null) {
                writing.run();
            } else {
                writer.execute(writing);
            }
        }

        void collect(long size) {
            moveToBatch();
            // A batch grows with the root's start tag, because that tag is canonicalised again for each batch, and a
            // sender could make it long.
            if (size - writtenUpTo
                    >= batchSize
                            + startTagBytes.values().stream().mapToLong(n -> n).sum()) {
                boolean large = size - writtenUpTo > MOST_HELD;
                writtenUpTo = size;
                handOver();
                // Only small batches may wait in memory beside the next.
                if (large && writer != null) {
                    writer.await();
                }
            }
        }

        void finish() {
            moveToBatch();
            handOver();
            run(() -> write(List.copyOf(bounded.keySet()), out -> out.write(endTag)));
        }

        private void handOver() {
            Element full = batch;
            batch = emptyCopy(root);
            run(() -> writeBatch(full));
        }

        private void moveToBatch() {
            while (endOfHead.getNextSibling() != null) {
                add(endOfHead.getNextSibling());
            }
        }

        /**
         * Canonicalises some entities. A hybrid's two halves differ only in the head, so one pass
         * serves both.
         */
        private void writeBatch(Element full) {
            startTagBytes.forEach((form, startTag) -> {
                List<Reference> sharing = bounded.keySet().stream()
                        .filter(reference -> reference.form().equals(form))
                        .toList();
                write(sharing, out -> form.write(full, new TrimmedOutput(out, startTag, endTag.length)));
            });
        }

        private void write(List<Reference> references, Writing writing) {
            try {
                Optional<OutputStream> all = references.stream()
                        .map(reference -> requireNonNull(bounded.get(reference)))
                        .reduce(TeeOutputStream::new);
                if (all.isPresent()) {
                    writing.to(all.get());
                }
            } catch (PqTrustException e) {
                references.forEach(reference -> failures.put(reference, e));
                references.forEach(bounded::remove);
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
    }
}
