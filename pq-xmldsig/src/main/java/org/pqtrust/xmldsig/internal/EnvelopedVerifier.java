package org.pqtrust.xmldsig.internal;

import static org.pqtrust.core.internal.Texts.quote;

import java.io.OutputStream;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.pqtrust.core.Limits;
import org.pqtrust.core.Policy;
import org.pqtrust.core.PqTrustException;
import org.pqtrust.core.Protection;
import org.pqtrust.core.PublicCredential;
import org.pqtrust.core.Reason;
import org.pqtrust.core.internal.Checks;
import org.pqtrust.xmldsig.internal.xml.Ids;
import org.pqtrust.xmldsig.internal.xml.Namespace;
import org.w3c.dom.Document;
import org.w3c.dom.Element;
import org.w3c.dom.Node;

/**
 * Verifies the signature of one given element, by the rules of SAML core 5.4: it is the element's child, and its one
 * reference is to that element. Nothing is looked up by ID, so a signature elsewhere cannot stand in for it.
 */
public final class EnvelopedVerifier {
    /**
     * A signature that verified.
     *
     * @param content writes the octets that were signed
     */
    public record Result(List<PublicCredential> signers, Protection protection, Consumer<OutputStream> content) {}

    private final List<PublicCredential> trusted;
    private final Policy policy;
    private final Limits limits;
    private final Protection floor;

    public EnvelopedVerifier(List<PublicCredential> trusted, Policy policy, Limits limits) {
        trusted.forEach(key -> Checks.canSign(key.algorithm()));
        this.trusted = List.copyOf(trusted);
        this.policy = policy;
        this.limits = limits;
        this.floor = policy.signatureFloor(trusted);
    }

    /**
     * Returns null for an element without a signature, and throws for one whose signature fails. The floor is left to
     * {@link #strongest}, because a stronger signature may cover the same content.
     */
    public @Nullable Result verifyIfSigned(Element element) {
        Element signature = Namespace.DS.optional(element, "Signature", Reason.SIGNATURE_MALFORMED);
        if (signature == null) {
            return null;
        }
        if (!Namespace.DS.children(signature, "Object").isEmpty()) {
            throw new PqTrustException(
                    Reason.SIGNATURE_MALFORMED,
                    "The signature holds an Object, in which unsigned content could hide; have the sender leave it out.");
        }
        AuthenticSignature authentic = new UnverifiedSignature(signature).verify(trusted, limits);
        Reference reference = authentic.references().get(0);
        Node target = target(element, reference.uri());
        if (target == null
                || authentic.references().size() > 1
                || !reference.filters().contains(Filter.ENVELOPED)) {
            throw new PqTrustException(
                    Reason.REFERENCE_REFUSED,
                    "The signature inside " + quote(element.getLocalName())
                            + " must have one enveloped reference, to that element; have the message sent again.");
        }
        authentic.checkDigest(0, reference.digestOf(target, signature));
        authentic.checkStrength(policy);
        return new Result(
                List.of(authentic.signer()), authentic.protection(), out -> reference.write(target, signature, out));
    }

    /** Returns the strongest of the signatures that cover some content, if it reaches the floor. */
    public Result strongest(String content, @Nullable Result... signatures) {
        Result strongest = Stream.of(signatures)
                .filter(Objects::nonNull)
                .max(Comparator.comparing(Result::protection))
                .orElseThrow(() -> new PqTrustException(
                        Reason.SIGNATURE_MISSING, "No signature covers the " + content + "; have the sender sign it."));
        Checks.floor("signature", strongest.protection(), floor);
        return strongest;
    }

    private static @Nullable Node target(Element element, String uri) {
        if (uri.isEmpty()) {
            return element.getParentNode() instanceof Document document ? document : null;
        }
        String id = Ids.idOf(element);
        return id != null && uri.equals("#" + id) ? element : null;
    }
}
