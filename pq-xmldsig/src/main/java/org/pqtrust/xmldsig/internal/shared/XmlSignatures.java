package org.pqtrust.xmldsig.internal.shared;

import java.lang.invoke.MethodHandles;
import java.security.cert.X509Certificate;
import java.util.Collection;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.pqtrust.core.Limits;
import org.pqtrust.core.Policy;
import org.pqtrust.core.PrivateCredential;
import org.pqtrust.core.PublicCredential;
import org.pqtrust.core.internal.shared.Bridge;
import org.pqtrust.xmldsig.SpooledDocument;
import org.w3c.dom.Document;
import org.w3c.dom.Element;

/** Makes signers and verifiers for the other modules. Implemented by {@code SignatureBridge}. */
public interface XmlSignatures {
    XmlSignatures INSTANCE =
            Bridge.load(MethodHandles.lookup(), XmlSignatures.class, "org.pqtrust.xmldsig.SignatureBridge");

    /** An element as its document spells it, in UTF-8. An empty-element tag has an empty content and end tag. */
    record Spelling(Octets startTag, Octets content, Octets endTag) {
        public Octets whole() {
            return Octets.join(List.of(startTag, content, endTag));
        }

        /** Returns the element with other content. */
        public Octets around(String name, Octets newContent) {
            return Octets.join(
                    endTag.length() == 0
                            ? List.of(
                                    startTag.slice(0, startTag.length() - 2),
                                    Octets.utf8(">"),
                                    newContent,
                                    Octets.utf8("</" + name + ">"))
                            : List.of(startTag, newContent, endTag));
        }
    }

    ElementSigner signer(List<PrivateCredential> keys, SigningStyle style);

    /**
     * Returns a verifier for these pinned keys.
     *
     * @param byPath validates the certificates of a signature by no pinned key and returns their key; null to trust pinned keys only
     */
    ElementVerifier verifier(
            List<PublicCredential> pinned,
            @Nullable Function<List<X509Certificate>, PublicCredential> byPath,
            Policy policy,
            Limits limits);

    /** Verifies the signature on the root of SAML metadata, without holding an aggregate's entities in memory. It refuses a document that would take more than {@code mostBytes} there. */
    VerifiedSignature verifyMetadata(
            Octets xml,
            List<PublicCredential> signers,
            Policy policy,
            Limits limits,
            ParseListener onlooker,
            long mostBytes);

    /** Returns an element as Exclusive XML Canonicalization writes it: without comments, and with only the namespaces that it uses. It stops at the limit. */
    byte[] exclusiveForm(Element element, long mostBytes);

    /** Takes an element's own signature out, with the carrier of its post-quantum half, and returns whether it had one. */
    boolean removeSignature(Element element);

    /** Returns the bytes of a spooled document. */
    Octets octetsOf(SpooledDocument document);

    /** Returns a result as a spooled document, which lasts as long as the document that it was made from. */
    SpooledDocument asResult(Octets octets);

    /** Replaces elements of a document, none inside another, with the UTF-8 markup that {@code rewriter} gives. Every other byte stays. */
    Octets rewrite(
            Octets original,
            Document document,
            Collection<Element> chosen,
            BiFunction<Element, Spelling, Octets> rewriter);
}
