package org.pqtrust.xmldsig.internal.document;

import static java.util.Objects.requireNonNull;
import static org.pqtrust.core.internal.shared.Texts.quote;

import java.io.OutputStream;
import java.security.DigestOutputStream;
import java.security.MessageDigest;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.pqtrust.core.Limits;
import org.pqtrust.core.PqTrustException;
import org.pqtrust.core.PublicCredential;
import org.pqtrust.core.Reason;
import org.pqtrust.core.internal.shared.Checks;
import org.pqtrust.core.internal.shared.Digest;
import org.pqtrust.xmldsig.DetachedContent;
import org.pqtrust.xmldsig.internal.carrier.Carriers;
import org.pqtrust.xmldsig.internal.carrier.SignaturePlacement;
import org.pqtrust.xmldsig.internal.enveloped.EnvelopedVerifier;
import org.pqtrust.xmldsig.internal.shared.Dom;
import org.pqtrust.xmldsig.internal.shared.Ids;
import org.pqtrust.xmldsig.internal.shared.Namespace;
import org.pqtrust.xmldsig.internal.shared.VerifiedSignature;
import org.pqtrust.xmldsig.internal.signature.AuthenticSignature;
import org.pqtrust.xmldsig.internal.signature.CoSignatures;
import org.pqtrust.xmldsig.internal.signature.ExclusionTransform;
import org.pqtrust.xmldsig.internal.signature.Reference;
import org.pqtrust.xmldsig.internal.signature.SecurityTokens;
import org.pqtrust.xmldsig.internal.signature.SignatureShape;
import org.pqtrust.xmldsig.internal.signature.UnverifiedSignature;
import org.w3c.dom.Document;
import org.w3c.dom.Element;
import org.w3c.dom.Node;
import org.w3c.dom.Text;

/** Verifies the signatures of one document in any form, and works out what they cover. Used once. */
public final class DocumentVerifier {
    /**
     * Something that trusted keys signed.
     *
     * @param target null for detached content
     * @param unchecked the URIs in this part's Manifest whose content was not checked
     */
    public record Part(String uri, @Nullable Element target, VerifiedSignature signature, List<String> unchecked) {
        Part(String uri, @Nullable Element target, VerifiedSignature signature) {
            this(uri, target, signature, List.of());
        }
    }

    /**
     * The parts that reach the floor.
     *
     * @param complete whether they leave nothing of the document or of the detached content unsigned
     */
    public record Outcome(List<Part> parts, boolean complete) {}

    private final EnvelopedVerifier enveloped;
    private final Limits limits;
    private final Document document;
    private final Ids ids;
    private final Map<String, DetachedContent> detached;
    private final List<Part> found = new ArrayList<>();
    private final List<Element> signedOwnParts = new ArrayList<>();
    private @Nullable PqTrustException untrusted;
    private int seen;

    DocumentVerifier(
            EnvelopedVerifier enveloped,
            Limits limits,
            Document document,
            Ids ids,
            Map<String, DetachedContent> detached) {
        this.enveloped = enveloped;
        this.limits = limits;
        this.document = document;
        this.ids = ids;
        this.detached = detached;
    }

    static Node resolve(String uri, Document document, Ids ids) {
        Node target = uri.isEmpty() ? document : ids.find(uri.substring(1));
        if (target == null) {
            throw new PqTrustException(
                    Reason.REFERENCE_REFUSED,
                    "No element has the ID that " + quote(uri) + " refers to; check that the document is complete.");
        }
        return target;
    }

    static DetachedContent supplied(String uri, Map<String, DetachedContent> contents) {
        DetachedContent content = contents.get(uri);
        if (content == null) {
            throw new PqTrustException(
                    Reason.REFERENCE_REFUSED,
                    "The signature refers to " + quote(uri)
                            + ", which is never fetched; supply that content yourself, as DetachedContent.");
        }
        return content;
    }

    Outcome verify(boolean allowPartial) {
        Element root = document.getDocumentElement();
        List<Element> top = CoSignatures.topSignatures(root);
        if (top.isEmpty() && Carriers.find(root) != null) {
            throw Carriers.incomplete();
        }
        top.forEach(this::verifySignature);
        List<Part> parts = atFloor();
        if (!parts.isEmpty() && isComplete(parts, top)) {
            return new Outcome(parts, true);
        }
        List<Element> nested = Dom.outermost(root, element -> Namespace.DS.is(element, "Signature")).stream()
                .filter(signature -> !top.contains(signature) && !isInlineHalf(signature))
                .toList();
        if (allowPartial) {
            nested.forEach(this::verifySignature);
        }
        if (found.isEmpty() && (allowPartial || !top.isEmpty() || nested.isEmpty())) {
            throw untrusted != null
                    ? untrusted
                    : new PqTrustException(
                            Reason.SIGNATURE_MISSING, "The document has no signature; have the sender sign it.");
        }
        if (!found.isEmpty()) {
            enveloped.strongest("document", found.stream().map(Part::signature).toArray(VerifiedSignature[]::new));
        }
        if (!allowPartial) {
            throw new PqTrustException(
                    Reason.ROOT_NOT_COVERED,
                    "The signatures leave part of the document or of the given content unsigned; have all of it signed, or take only the signed parts with allowPartial().");
        }
        return new Outcome(nested.isEmpty() ? parts : atFloor(), false);
    }

    /**
     * Verifies one signature. A signature by a key that is not trusted is passed over; any other failure refuses the
     * document.
     */
    private void verifySignature(Element signature) {
        Checks.limit(++seen, limits.signatures(), "signatures");
        try {
            if (signature.getParentNode() instanceof Element parent
                    && (SignaturePlacement.isSaml(parent) || Carriers.find(parent) != null)) {
                String id = Ids.idOf(parent);
                found.add(
                        new Part(id == null ? "" : "#" + id, parent, requireNonNull(enveloped.verifyIfSigned(parent))));
            } else {
                AuthenticSignature authentic = enveloped.authenticate(new UnverifiedSignature(signature));
                for (int i = 0; i < authentic.references().size(); i++) {
                    addWithManifest(verifyReference(authentic, i), authentic);
                }
                if (authentic.protection().isAtLeast(enveloped.floor())) {
                    signedOwnParts.addAll(authentic.ownParts());
                }
            }
        } catch (PqTrustException e) {
            if (e.reason() != Reason.KEY_UNTRUSTED) {
                throw e;
            }
            untrusted = Objects.requireNonNullElse(untrusted, e);
        }
    }

    /** Adds a part, and the detached content that its Manifest lists and that the caller has supplied. */
    private void addWithManifest(Part part, AuthenticSignature signature) {
        Map<Boolean, List<Element>> bySupplied = Manifests.referencesIn(part.target()).stream()
                .collect(Collectors.partitioningBy(reference -> Manifests.isSupplied(reference, detached.keySet())));
        found.add(new Part(
                part.uri(),
                part.target(),
                part.signature(),
                bySupplied.getOrDefault(false, List.of()).stream()
                        .map(Manifests::uri)
                        .toList()));
        AuthenticSignature listed = signature.throughManifest(bySupplied.getOrDefault(true, List.of()), limits);
        listed.checkStrength(enveloped.policy());
        for (int i = 0; i < listed.references().size(); i++) {
            found.add(verifyReference(listed, i));
        }
    }

    private Part verifyReference(AuthenticSignature signature, int index) {
        Reference reference = signature.references().get(index);
        if (reference.filters().stream().anyMatch(ExclusionTransform::marksHalf)) {
            throw Carriers.incomplete();
        }
        if (reference.isExternal()) {
            return new Part(reference.uri(), null, signature.check(index, supplied(reference.uri(), detached), limits));
        }
        String uri = reference.throughToken()
                ? SecurityTokens.uriOfToken(Dom.elementOf(resolve(reference.uri(), document, ids)))
                : reference.uri();
        Node target = resolve(uri, document, ids);
        Element element = Dom.elementOf(target);
        if (reference.filters().contains(ExclusionTransform.ALL_SIGNATURES)
                && CoSignatures.hasNestedSignature(element)) {
            throw new PqTrustException(
                    Reason.REFERENCE_REFUSED,
                    "A Signature element stands deep inside content whose reference leaves all signatures out, so it is unsigned; have the message sent again.");
        }
        if (isInSignature(element)) {
            reference.requireUnfiltered();
        }
        return new Part(uri, element, signature.check(index, target, enveloped.content()));
    }

    /** Merges the signers of the same octets, and drops signatures below the floor. */
    private List<Part> atFloor() {
        Map<String, Part> byContent = new LinkedHashMap<>();
        found.stream()
                .filter(part -> part.signature().protection().isAtLeast(enveloped.floor()))
                .forEach(part -> byContent.merge(identity(part), part, DocumentVerifier::merge));
        return List.copyOf(byContent.values());
    }

    /**
     * Returns a key that is equal for parts with the same signed octets. The URI is not enough, because two references
     * with one URI can have different transforms.
     */
    private String identity(Part part) {
        if (part.target() == null
                || found.stream()
                                .filter(other -> other.uri().equals(part.uri()))
                                .count()
                        == 1) {
            return part.uri();
        }
        MessageDigest hash = Digest.SHA512.start();
        part.signature().content().accept(new DigestOutputStream(OutputStream.nullOutputStream(), hash));
        return part.uri() + '\0' + HexFormat.of().formatHex(hash.digest());
    }

    private static Part merge(Part first, Part second) {
        VerifiedSignature stronger =
                first.signature().protection().isAtLeast(second.signature().protection())
                        ? first.signature()
                        : second.signature();
        List<PublicCredential> signers = Stream.of(first, second)
                .flatMap(part -> part.signature().signers().stream())
                .distinct()
                .toList();
        Instant latest = Stream.of(first, second)
                .map(part -> part.signature().signingTime())
                .filter(Objects::nonNull)
                .max(Comparator.naturalOrder())
                .orElse(null);
        return new Part(
                first.uri(),
                first.target(),
                new VerifiedSignature(signers, stronger.protection(), stronger.content(), latest),
                first.unchecked());
    }

    private boolean isComplete(List<Part> parts, List<Element> top) {
        Element root = document.getDocumentElement();
        List<@Nullable Element> targets = new ArrayList<>();
        Set<String> uris = new HashSet<>();
        for (Part part : parts) {
            targets.add(part.target());
            uris.add(part.uri());
        }
        Predicate<Element> signed = targets::contains;
        boolean onlySignatures =
                top.contains(root) || (Namespace.PQ.is(root, CoSignatures.GROUP) && holdsOnly(root, top));
        return (onlySignatures || signed.test(root))
                && top.stream()
                        .allMatch(signature -> SignatureShape.isBare(signature, signed.or(signedOwnParts::contains)))
                && uris.containsAll(detached.keySet());
    }

    private static boolean holdsOnly(Element group, List<Element> signatures) {
        for (Node child = group.getFirstChild(); child != null; child = child.getNextSibling()) {
            if (!(child instanceof Element element
                    ? signatures.contains(element)
                    : child instanceof Text text && text.getData().isBlank())) {
                return false;
            }
        }
        return Dom.attributes(group).stream().allMatch(Dom::isDeclaration);
    }

    private static boolean isInlineHalf(Element signature) {
        return Namespace.SAMLP.is(signature.getParentNode(), "Extensions");
    }

    private static boolean isInSignature(Element element) {
        Node node = element;
        while (node != null && !Namespace.DS.is(node, "Signature")) {
            node = node.getParentNode();
        }
        return node != null;
    }
}
