package org.pqtrust.xmldsig.internal.document;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import org.jspecify.annotations.Nullable;
import org.pqtrust.xmldsig.internal.signature.Reference;
import org.pqtrust.xmldsig.internal.signature.ReferencedContent;
import org.w3c.dom.Element;
import org.w3c.dom.Node;

/** Keeps the last octets that are hashed, so that a caller who reads a small document's signed content does not have it canonicalised twice. */
final class KeptContent implements ReferencedContent {
    /** The size of the largest document for which this is worth the memory. */
    static final int LARGEST_DOCUMENT = 1 << 16;

    private @Nullable Reference last;
    private byte[] octets = new byte[0];

    @Override
    public byte[] digest(Reference reference, Node target, Element signature) {

        ByteArrayOutputStream out = new ByteArrayOutputStream();
        IN_DOM.write(reference, target, signature, out);
        last = reference;
        octets = out.toByteArray();
        return reference.digest().of(octets);
    }

    @Override
    @SuppressWarnings("ReferenceEquality") // An equal reference in another signature leaves out other content.
    public void write(Reference reference, Node target, Element signature, OutputStream out) {
        if (reference != last) {
            IN_DOM.write(reference, target, signature, out);
            return;
        }
        try {
            out.write(octets.clone());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
