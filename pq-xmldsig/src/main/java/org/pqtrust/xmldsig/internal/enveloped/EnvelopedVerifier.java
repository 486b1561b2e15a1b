package org.pqtrust.xmldsig.internal.enveloped;

import java.security.cert.X509Certificate;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.pqtrust.core.Limits;
import org.pqtrust.core.Policy;
import org.pqtrust.core.PqTrustException;
import org.pqtrust.core.Protection;
import org.pqtrust.core.PublicCredential;
import org.pqtrust.core.Reason;
import org.pqtrust.core.internal.shared.Checks;
import org.pqtrust.core.internal.shared.PolicyChecks;
import org.pqtrust.xmldsig.internal.carrier.Carriers;
import org.pqtrust.xmldsig.internal.carrier.SignaturePlacement;
import org.pqtrust.xmldsig.internal.hybrid.HybridBinding;
import org.pqtrust.xmldsig.internal.shared.ElementVerifier;
import org.pqtrust.xmldsig.internal.shared.Namespace;
import org.pqtrust.xmldsig.internal.shared.SignatureMethod;
import org.pqtrust.xmldsig.internal.shared.VerifiedSignature;
import org.pqtrust.xmldsig.internal.signature.AuthenticSignature;
import org.pqtrust.xmldsig.internal.signature.ExclusionTransform;
import org.pqtrust.xmldsig.internal.signature.Reference;
import org.pqtrust.xmldsig.internal.signature.ReferencedContent;
import org.pqtrust.xmldsig.internal.signature.SignatureShape;
import org.pqtrust.xmldsig.internal.signature.UnverifiedSignature;
import org.w3c.dom.Element;

/**
 * Verifies the signature of one given element, by the rules of SAML core 5.4: it is the element's child, and its one
 * reference is to that element. Nothing is looked up by ID, so a signature elsewhere cannot stand in for it.
 */
public final class EnvelopedVerifier implements ElementVerifier {

    private final List<PublicCredential> trusted;
    private final Policy policy;
    private final Limits limits;
    private final Protection floor;
    private final ReferencedContent content;

    private final @Nullable Function<List<X509Certificate>, PublicCredential> byPath;

    public EnvelopedVerifier(List<PublicCredential> trusted, Policy policy, Limits limits) {
        this(trusted, null, policy, limits);
    }

    /**
     * Makes a verifier.
     *
     * @param byPath validates the certificates of a signature by no pinned key and returns their key; null to trust
     *     pinned keys only
     */
    public EnvelopedVerifier(
            List<PublicCredential> trusted,
            @Nullable Function<List<X509Certificate>, PublicCredential> byPath,
            Policy policy,
            Limits limits) {
        this.content = ReferencedContent.IN_DOM;
        this.byPath = byPath;
        trusted.forEach(key -> Checks.canSign(key.algorithm()));
        this.trusted = List.copyOf(trusted);
        this.policy = policy;
        this.limits = limits;
        this.floor = policy.signatureFloor(trusted);
    }

    private EnvelopedVerifier(EnvelopedVerifier original, ReferencedContent content) {
        this.trusted = original.trusted;
        this.byPath = original.byPath;
        this.policy = original.policy;
        this.limits = original.limits;
        this.floor = original.floor;
        this.content = content;
    }

    @Override
    public @Nullable VerifiedSignature verifyIfSigned(Element element) {
        Element signature = Namespace.DS.optional(element, "Signature", Reason.SIGNATURE_MALFORMED);
        Element carrier = Carriers.find(element);
        if (signature == null) {
            if (carrier != null) {
                throw Carriers.incomplete();
            }
            return null;
        }
        // Only a hybrid outside SAML may have an Object, and HybridBinding limits what is in it.
        if (carrier == null || SignaturePlacement.isSaml(element)) {
            SignatureShape.requireNoObject(signature);
        }
        UnverifiedSignature unverified = new UnverifiedSignature(signature);
        if (carrier != null) {
            HybridBinding.checkClassicalHalf(unverified, signature);
        }
        AuthenticSignature outer = authenticate(unverified);
        VerifiedSignature result = outer.checkCovers(element, List.of(ExclusionTransform.ENVELOPED), content);
        // A verifier that trusts only classical keys reads a hybrid as a classical library does.
        boolean wantsHalf = byPath != null
                || trusted.stream().anyMatch(key -> key.algorithm().protection() != Protection.CLASSICAL);
        if (carrier == null || !wantsHalf) {
            return result;
        }
        AuthenticSignature half = authenticateHalf(HybridBinding.readPostQuantumHalf(element, carrier, limits));
        return half == null ? result : HybridBinding.verify(element, carrier, outer, half, content);
    }

    @Override
    public VerifiedSignature verifyOctets(String methodUri, byte[] octets, byte[] value) {
        SignatureMethod method = SignatureMethod.forUri(methodUri);
        PublicCredential signer = method.signerOfQuery(trusted, octets, value);
        PolicyChecks.keyStrength(policy, signer.algorithm());
        if (method.legacy()) {
            PolicyChecks.sha1(policy);
        }
        return new VerifiedSignature(List.of(signer), signer.algorithm().protection(), out -> {
            throw new IllegalStateException("The caller holds the octets");
        });
    }

    @Override
    public VerifiedSignature strongest(String content, @Nullable VerifiedSignature... signatures) {
        VerifiedSignature strongest = Stream.of(signatures)
                .filter(Objects::nonNull)
                .max(Comparator.comparing(VerifiedSignature::protection))
                .orElseThrow(() -> new PqTrustException(
                        Reason.SIGNATURE_MISSING, "No signature covers the " + content + "; have the sender sign it."));
        PolicyChecks.floor("signature", strongest.protection(), floor);
        return strongest;
    }

    @Override
    public Protection floor() {
        return floor;
    }

    public ReferencedContent content() {
        return content;
    }

    public EnvelopedVerifier with(ReferencedContent other) {
        return new EnvelopedVerifier(this, other);
    }

    /**
     * Returns the references whose digests {@link #verifyIfSigned} will need, so that they can be computed while
     * streaming. Only references that a trusted key has signed are returned.
     */
    public List<Reference> referencesOf(Element element) {
        List<Reference> references = new ArrayList<>();
        try {
            Element signature = Namespace.DS.required(element, "Signature", Reason.SIGNATURE_MALFORMED);
            references.add(authenticate(new UnverifiedSignature(signature))
                    .references()
                    .get(0));
            Element carrier = Carriers.find(element);
            if (carrier != null) {
                references.add(authenticate(new UnverifiedSignature(Carriers.open(carrier, limits)))
                        .references()
                        .get(0));
            }
        } catch (PqTrustException e) {
            // The failure is not lost: verifyIfSigned meets it again, before it needs the missing digest.
            return references;
        }
        return references;
    }

    public Policy policy() {
        return policy;
    }

    public AuthenticSignature authenticate(UnverifiedSignature signature) {
        AuthenticSignature authentic =
                signature.verify(byPath == null ? trusted : signature.keysAmong(trusted, byPath), limits);
        authentic.checkStrength(policy);
        return authentic;
    }

    /** Returns null for a half by an untrusted key where classical signatures are allowed, so that a partner can sign before it is trusted. */
    private @Nullable AuthenticSignature authenticateHalf(UnverifiedSignature half) {
        try {
            return authenticate(half);
        } catch (PqTrustException e) {
            if (e.reason() == Reason.KEY_UNTRUSTED && floor == Protection.CLASSICAL) {
                return null;
            }
            throw e;
        }
    }
}
