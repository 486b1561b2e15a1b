package org.pqtrust.saml.internal.partner;

import static org.pqtrust.core.internal.shared.Texts.quote;

import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.pqtrust.core.Limits;
import org.pqtrust.core.PqTrustException;
import org.pqtrust.core.PrivateCredential;
import org.pqtrust.core.Protection;
import org.pqtrust.core.Reason;
import org.pqtrust.saml.Binding;
import org.pqtrust.saml.internal.binding.EncodedMessage;
import org.pqtrust.saml.internal.binding.Endpoint;
import org.pqtrust.saml.internal.binding.PostBinding;
import org.pqtrust.saml.internal.binding.ReceivedMessage;
import org.pqtrust.saml.internal.binding.RedirectBinding;
import org.pqtrust.xmldsig.internal.shared.ElementSigner;
import org.pqtrust.xmldsig.internal.shared.ElementVerifier;
import org.pqtrust.xmldsig.internal.shared.VerifiedSignature;
import org.pqtrust.xmldsig.internal.shared.XmlWriter;
import org.pqtrust.xmlenc.internal.shared.Encryptor;
import org.w3c.dom.Element;

/** How messages between our side and one partner are signed, verified and carried. */
public final class PartnerChannel {
    private static final String ONE_SIGNATURE = "which holds one signature where a separate hybrid has two";

    private final Partner partner;
    private final List<PrivateCredential> signingKeys;
    private final ElementSigner signer;
    private final @Nullable PrivateCredential redirectKey;
    private final @Nullable PrivateCredential lastResortKey;
    private final ElementVerifier verifier;
    private final boolean halfIgnored;

    public PartnerChannel(List<PrivateCredential> ownKeys, Partner partner, Limits limits) {
        SignatureNegotiation negotiation = new SignatureNegotiation(ownKeys, partner);
        this.partner = partner;
        this.signingKeys = negotiation.keys();
        this.signer = Signers.of(signingKeys, partner.carrier(), partner.policy(), partner.wantsCertificates());
        this.redirectKey = negotiation.singleKey().orElse(null);
        this.lastResortKey = negotiation.postQuantumAlone().orElse(null);
        this.halfIgnored = negotiation.ignoresHalf();
        this.verifier = partner.verifier(limits);
    }

    public Partner partner() {
        return partner;
    }

    /** Returns the keys that sign for this partner: one, or the two of a separate hybrid. */
    public List<PrivateCredential> signingKeys() {
        return signingKeys;
    }

    /** Returns the key that signs the URL of a Redirect, and refuses if one key would weaken what the partner can check. */
    public PrivateCredential redirectKey() {
        if (redirectKey == null) {
            throw new PqTrustException(
                    Reason.BINDING_UNUSABLE,
                    "Messages to " + quote(partner.entityId()) + " cannot go by HTTP-Redirect, " + ONE_SIGNATURE
                            + "; send them by HTTP-POST.");
        }
        return redirectKey;
    }

    public ElementSigner signer() {
        return signer;
    }

    /** Returns the protection of our signature as far as the partner is known to check it. */
    public Protection checkedProtection() {
        return halfIgnored ? Protection.CLASSICAL : signer.protection();
    }

    public ElementVerifier verifier() {
        return verifier;
    }

    /** Returns the strongest signature on a message from the partner, if it reaches the floor. */
    public VerifiedSignature authenticate(ReceivedMessage message, String what) {
        RedirectBinding.QuerySignature query = message.querySignature();
        return verifier.strongest(
                what,
                query == null ? null : verifier.verifyOctets(query.method(), query.octets(), query.value()),
                verifier.verifyIfSigned(message.root()));
    }

    /**
     * Returns the encryptor for the NameID of a logout request, or null to send it in the clear. A partner with only
     * classical keys gets it in the clear by default, since many cannot decrypt one.
     */
    public @Nullable Encryptor logoutEncryptor() {
        boolean wanted = partner.encryptNameId()
                || partner.origin().hidesPostQuantumEncryption()
                || partner.policy().requiresEncryption()
                || !partner.encryptionKeys().stream()
                        .allMatch(key -> SignatureNegotiation.isClassical(key.algorithm()));
        return wanted ? EncryptionNegotiation.encryptorFor(partner, partner.encryptionKeys()) : null;
    }

    /**
     * Signs a message and encodes it for the best endpoint that can carry it.
     *
     * @param writer writes the unsigned message for a destination
     */
    public EncodedMessage send(
            List<Endpoint> endpoints, String field, @Nullable String relayState, Function<String, Element> writer) {
        PostBinding.checkRelayState(relayState);
        String obstacle = "has no endpoint for this message";
        for (Endpoint endpoint : partner.ranked(endpoints)) {
            if (endpoint.binding() == Binding.POST) {
                Element message = writer.apply(endpoint.url());
                signer.sign(message);
                return EncodedMessage.post(endpoint.url(), field, XmlWriter.toBytes(message), relayState);
            }
            PrivateCredential key =
                    redirectKey == null && endpoints.stream().noneMatch(other -> other.binding() == Binding.POST)
                            ? lastResortKey
                            : redirectKey;
            if (key == null) {
                obstacle = "takes this message only by HTTP-Redirect, " + ONE_SIGNATURE;
                continue;
            }
            EncodedMessage redirect = RedirectBinding.encode(
                    endpoint.url(), field, XmlWriter.toBytes(writer.apply(endpoint.url())), relayState, key);
            if (redirect.url().length() <= partner.longestUrl()) {
                return redirect;
            }
            obstacle = "takes this message only by HTTP-Redirect, and signed with " + key.algorithm()
                    + " the URL has " + redirect.url().length() + " characters where longestUrl allows "
                    + partner.longestUrl();
        }
        throw new PqTrustException(
                Reason.BINDING_UNUSABLE,
                quote(partner.entityId()) + " " + obstacle + "; have it publish an HTTP-POST endpoint.");
    }
}
