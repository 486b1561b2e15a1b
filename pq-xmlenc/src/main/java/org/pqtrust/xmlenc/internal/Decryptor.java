package org.pqtrust.xmlenc.internal;

import java.util.List;
import org.pqtrust.core.Algorithm;
import org.pqtrust.core.Limits;
import org.pqtrust.core.Policy;
import org.pqtrust.core.PqTrustException;
import org.pqtrust.core.PrivateCredential;
import org.pqtrust.core.Protection;
import org.pqtrust.core.Reason;
import org.pqtrust.core.internal.Checks;
import org.pqtrust.xmldsig.internal.xml.XmlParser;
import org.w3c.dom.Document;
import org.w3c.dom.Element;
import org.w3c.dom.Node;
import org.w3c.dom.Text;

/**
 * Decrypts with our own keys. Whatever depends on a key or on the plaintext fails with one reason, one message and no
 * cause. Refusals by policy or limit say more, because they follow from what the sender wrote in the clear.
 */
public final class Decryptor {
    /**
     * Decrypted XML.
     *
     * @param authenticated false for CBC, where a changed ciphertext still decrypts
     */
    public record Result(List<Node> nodes, Protection protection, List<Algorithm> algorithms, boolean authenticated) {}

    private final List<PrivateCredential> keys;
    private final Limits limits;

    public Decryptor(List<PrivateCredential> keys, Limits limits) {
        keys.forEach(key -> Checks.canEncrypt(key.algorithm()));
        this.keys = List.copyOf(keys);
        this.limits = limits;
    }

    public static PqTrustException failed() {
        PqTrustException failure = new PqTrustException(
                Reason.DECRYPTION_FAILED,
                "Decryption failed; check that the message is undamaged and was encrypted to one of the configured keys.");
        // A stack trace would tell one kind of failure from another.
        failure.setStackTrace(new StackTraceElement[0]);
        return failure;
    }

    /** Replaces an {@code xenc:EncryptedData} with the XML that it holds. */
    public Result decryptInPlace(Element encryptedData, Policy policy) {
        if (keys.isEmpty()) {
            throw new PqTrustException(
                    Reason.DECRYPTION_KEY_MISSING,
                    "The content is encrypted and no decryption key is configured; give one (decryptWith, --key).");
        }
        Layer layer = read(encryptedData);
        Checks.floor("encryption", layer.protection(), policy.encryptionFloor());
        if (!layer.authenticated()) {
            Checks.legacy(policy, "AES-CBC");
        }
        Layer.Opened opened = layer.open(usableKeys(policy));
        Node parent = encryptedData.getParentNode();
        List<Node> nodes = parse(opened.plaintext(), parent);
        Node next = encryptedData.getNextSibling();
        parent.removeChild(encryptedData);
        nodes.forEach(node -> parent.insertBefore(node, next));
        return new Result(nodes, layer.protection(), List.of(opened.key().algorithm()), layer.authenticated());
    }

    /** Leaves out legacy keys that the policy forbids; checking after the attempt would show which key fitted. */
    private List<PrivateCredential> usableKeys(Policy policy) {
        List<PrivateCredential> usable = keys.stream()
                .filter(key -> policy.allowsLegacy() || key.algorithm().status() != Algorithm.Status.LEGACY)
                .toList();
        if (usable.isEmpty()) {
            Checks.keyStrength(policy, keys.get(0).algorithm());
        }
        return usable;
    }

    private Layer read(Element encryptedData) {
        try {
            return new Layer(encryptedData, limits);
        } catch (PqTrustException e) {
            throw e.reason() == Reason.DECRYPTION_FAILED ? failed() : e;
        }
    }

    private List<Node> parse(byte[] plaintext, Node parent) {
        List<Node> nodes;
        try {
            nodes = XmlParser.parseInContext(plaintext, parent, limits);
        } catch (PqTrustException e) {
            throw failed();
        }
        if (parent instanceof Document) {
            nodes.removeIf(node -> node instanceof Text text && text.getData().isBlank());
            if (nodes.stream().filter(Element.class::isInstance).count() != 1
                    || nodes.stream().anyMatch(Text.class::isInstance)) {
                throw failed();
            }
        }
        return nodes;
    }
}
