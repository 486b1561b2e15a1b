package org.pqtrust.xmlenc.internal.shared;

import java.util.List;
import org.pqtrust.core.Algorithm;
import org.pqtrust.core.Limits;
import org.pqtrust.core.Policy;
import org.pqtrust.core.PqTrustException;
import org.pqtrust.core.PrivateCredential;
import org.pqtrust.core.Protection;
import org.pqtrust.core.Reason;
import org.pqtrust.core.internal.shared.Checks;
import org.pqtrust.core.internal.shared.PolicyChecks;
import org.pqtrust.xmldsig.internal.shared.Octets;
import org.pqtrust.xmldsig.internal.shared.PagingRules;
import org.pqtrust.xmlenc.internal.cipher.Plaintext;
import org.pqtrust.xmlenc.internal.layers.Layer;
import org.pqtrust.xmlenc.internal.layers.LayerOpener;
import org.w3c.dom.Element;
import org.w3c.dom.Node;

/**
 * Decrypts with our own keys. Every failure that depends on a key or on the plaintext has the same reason and message,
 * and no cause. Refusals by policy or limit say more, because they follow only from the structure that the sender
 * chose.
 */
public final class Decryptor {
    /**
     * What an EncryptedData held.
     *
     * @param xml whether it is marked as an element or as content, and not as plain bytes
     * @param algorithms those of the keys that opened it, outermost first
     * @param authenticated false for CBC, where a changed ciphertext still decrypts
     */
    public record Result(
            Octets plaintext, boolean xml, Protection protection, List<Algorithm> algorithms, boolean authenticated) {}

    private final List<PrivateCredential> keys;
    private final Limits limits;

    public Decryptor(List<PrivateCredential> keys, Limits limits) {
        keys.forEach(key -> Checks.canEncrypt(key.algorithm()));
        this.keys = List.copyOf(keys);
        this.limits = limits;
    }

    /** Returns the one refusal for every failure that depends on a key or on the plaintext. */
    public static PqTrustException failed() {
        return Plaintext.failed();
    }

    public Result decrypt(Element encryptedData, Policy policy) {
        return decrypt(List.of(encryptedData), policy).get(0);
    }

    /** Decrypts the parts of one document, in order. */
    public List<Result> decrypt(List<Element> parts, Policy policy) {
        if (keys.isEmpty()) {
            throw new PqTrustException(
                    Reason.DECRYPTION_KEY_MISSING,
                    "The content is encrypted and no decryption key is configured; give one with decryptWith().");
        }
        return parts.stream()
                .map(new LayerOpener(usableKeys(policy), policy, limits)::open)
                .map(Decryptor::describe)
                .toList();
    }

    private static Result describe(LayerOpener.Result result) {
        Layer layer = result.innermost();
        LayerOpener.Opened opened = result.opened();
        return new Result(
                opened.bytes(),
                layer.type.equals(Layer.ELEMENT) || layer.type.equals(Layer.CONTENT),
                opened.protection(),
                opened.algorithms(),
                layer.cipher.authenticated());
    }

    /** Parses decrypted XML as it reads under {@code parent}. The nodes are not yet placed there. In a paged document, they are not complete. */
    public List<Node> nodes(Result result, Node parent) {
        return Plaintext.parse(result.plaintext(), parent, limits, PagingRules.CHECK_ONLY);
    }

    /**
     * Returns the keys that the policy allows. Legacy keys are left out beforehand, because a refusal after the attempt
     * would show which key fitted.
     */
    private List<PrivateCredential> usableKeys(Policy policy) {
        List<PrivateCredential> usable = keys.stream()
                .filter(key -> PolicyChecks.isStrongEnough(policy, key.algorithm()))
                .toList();
        if (usable.isEmpty()) {
            PolicyChecks.keyStrength(policy, keys.get(0).algorithm());
        }
        return usable;
    }
}
