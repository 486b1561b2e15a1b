package org.pqtrust.xmlenc;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.List;
import org.pqtrust.core.Limits;
import org.pqtrust.core.Policy;
import org.pqtrust.core.Protection;
import org.pqtrust.core.PublicCredential;
import org.pqtrust.core.internal.Checks;
import org.pqtrust.xmldsig.internal.xml.XmlParser;
import org.pqtrust.xmldsig.internal.xml.XmlWriter;
import org.pqtrust.xmlenc.internal.Encryptor;
import org.w3c.dom.Document;
import org.w3c.dom.Element;

/** Encrypts XML documents with AES-256-GCM. Immutable and thread-safe. Encryption does not say who sent them. */
public final class XmlEncrypter {
    private final Encryptor encryptor;
    private final Limits limits;

    private XmlEncrypter(Builder builder) {
        this.encryptor = new Encryptor(Checks.required(builder.keys, "encryptTo"), builder.policy);
        this.limits = builder.limits;
    }

    /** Starts an encrypter. */
    public static Builder builder() {
        return new Builder();
    }

    /** Encrypts the root element, and returns a document whose root is {@code xenc:EncryptedData}. */
    public byte[] encrypt(byte[] xml) {
        Document document = XmlParser.parse(xml, limits.documentBytes(), limits);
        Element root = document.getDocumentElement();
        document.replaceChild(encryptor.encrypt(root, document), root);
        return XmlWriter.toBytes(document);
    }

    /** Returns the protection of what this encrypter writes. */
    public Protection protection() {
        return encryptor.protection();
    }

    /** Collects the settings of an {@link XmlEncrypter}. */
    public static final class Builder {
        private final List<PublicCredential> keys = new ArrayList<>();
        private Policy policy = Policy.defaults();
        private Limits limits = Limits.defaults();

        private Builder() {}

        /** Adds the recipient's keys. Required. */
        public Builder encryptTo(PublicCredential... values) {
            keys.addAll(List.of(values));
            return this;
        }

        /** Sets the policy: by default, classical-only encryption is refused. */
        public Builder policy(Policy value) {
            policy = requireNonNull(value);
            return this;
        }

        /** Sets the bounds on input. */
        public Builder limits(Limits value) {
            limits = requireNonNull(value);
            return this;
        }

        /** Checks the keys against the policy and builds the encrypter. */
        public XmlEncrypter build() {
            return new XmlEncrypter(this);
        }
    }
}
