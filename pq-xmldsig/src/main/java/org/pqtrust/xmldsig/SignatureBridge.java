package org.pqtrust.xmldsig;

import java.io.ByteArrayOutputStream;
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
import org.pqtrust.xmldsig.internal.canonical.BoundedOutput;
import org.pqtrust.xmldsig.internal.canonical.Canonicalization;
import org.pqtrust.xmldsig.internal.carrier.Carriers;
import org.pqtrust.xmldsig.internal.document.SignedDocument;
import org.pqtrust.xmldsig.internal.enveloped.EnvelopedSigner;
import org.pqtrust.xmldsig.internal.enveloped.EnvelopedVerifier;
import org.pqtrust.xmldsig.internal.shared.Dom;
import org.pqtrust.xmldsig.internal.shared.ElementSigner;
import org.pqtrust.xmldsig.internal.shared.ElementVerifier;
import org.pqtrust.xmldsig.internal.shared.Namespace;
import org.pqtrust.xmldsig.internal.shared.Octets;
import org.pqtrust.xmldsig.internal.shared.ParseListener;
import org.pqtrust.xmldsig.internal.shared.SigningStyle;
import org.pqtrust.xmldsig.internal.shared.VerifiedSignature;
import org.pqtrust.xmldsig.internal.shared.XmlSignatures;
import org.pqtrust.xmldsig.internal.shared.XmlSignatures.Spelling;
import org.pqtrust.xmldsig.internal.splice.Splicer;
import org.w3c.dom.Document;
import org.w3c.dom.Element;

/** Serves {@link XmlSignatures} from this module's feature packages. */
final class SignatureBridge implements XmlSignatures {
    @Override
    public ElementSigner signer(List<PrivateCredential> keys, SigningStyle style) {
        return new EnvelopedSigner(keys, style);
    }

    @Override
    public ElementVerifier verifier(
            List<PublicCredential> pinned,
            @Nullable Function<List<X509Certificate>, PublicCredential> byPath,
            Policy policy,
            Limits limits) {
        return new EnvelopedVerifier(pinned, byPath, policy, limits);
    }

    @Override
    public VerifiedSignature verifyMetadata(
            Octets xml,
            List<PublicCredential> signers,
            Policy policy,
            Limits limits,
            ParseListener onlooker,
            long mostBytes) {
        return SignedDocument.metadata(xml, new EnvelopedVerifier(signers, policy, limits), limits, onlooker, mostBytes)
                .verifyRoot("metadata");
    }

    @Override
    public byte[] exclusiveForm(Element element, long mostBytes) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        Canonicalization.EXCLUSIVE.write(element, new BoundedOutput(out, mostBytes));
        return out.toByteArray();
    }

    @Override
    public boolean removeSignature(Element element) {
        Carriers.remove(element);
        List<Element> signatures = Namespace.DS.children(element, "Signature");
        signatures.forEach(Dom::remove);
        return !signatures.isEmpty();
    }

    @Override
    public Octets octetsOf(SpooledDocument document) {
        return document.octets();
    }

    @Override
    public SpooledDocument asResult(Octets octets) {
        return new SpooledDocument(octets, null);
    }

    @Override
    public Octets rewrite(
            Octets original,
            Document document,
            Collection<Element> chosen,
            BiFunction<Element, Spelling, Octets> rewriter) {
        return Splicer.rewrite(original, document, chosen, rewriter);
    }
}
