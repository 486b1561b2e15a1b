package org.pqtrust.xmldsig;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.List;
import org.pqtrust.core.Limits;
import org.pqtrust.core.Policy;
import org.pqtrust.core.PrivateCredential;
import org.pqtrust.core.internal.Checks;
import org.pqtrust.xmldsig.internal.EnvelopedSigner;
import org.pqtrust.xmldsig.internal.xml.Ids;
import org.pqtrust.xmldsig.internal.xml.Splicer;
import org.pqtrust.xmldsig.internal.xml.XmlParser;
import org.w3c.dom.Document;

/** Signs XML documents. Immutable and thread-safe. */
public final class XmlSigner {
    private final EnvelopedSigner signer;
    private final Limits limits;

    private XmlSigner(Builder builder) {
        Checks.required(builder.keys, "signWith").forEach(key -> Checks.keyStrength(builder.policy, key.algorithm()));
        this.signer = new EnvelopedSigner(builder.keys, builder.hint);
        this.limits = builder.limits;
    }

    /** Starts a signer. */
    public static Builder builder() {
        return new Builder();
    }

    /** Returns the document with an enveloped signature over its root. Every other byte stays as it was. */
    public byte[] sign(byte[] xml) {
        Document document = XmlParser.parse(xml, limits.documentBytes(), limits);
        Ids.of(document);
        return Splicer.insert(xml, document, signer.sign(document.getDocumentElement()));
    }

    /** Collects the settings of an {@link XmlSigner}. */
    public static final class Builder {
        private final List<PrivateCredential> keys = new ArrayList<>();
        private KeyHint hint = KeyHint.CERTIFICATE;
        private Policy policy = Policy.defaults();
        private Limits limits = Limits.defaults();

        private Builder() {}

        /** Adds the signing key. Required. */
        public Builder signWith(PrivateCredential... values) {
            keys.addAll(List.of(values));
            return this;
        }

        /** Sets how the signature names its key: by certificate by default. */
        public Builder keyHint(KeyHint value) {
            hint = requireNonNull(value);
            return this;
        }

        /** Sets the policy, which decides whether a legacy key may sign. */
        public Builder policy(Policy value) {
            policy = requireNonNull(value);
            return this;
        }

        /** Sets the bounds on input. */
        public Builder limits(Limits value) {
            limits = requireNonNull(value);
            return this;
        }

        /** Checks the settings and builds the signer. */
        public XmlSigner build() {
            return new XmlSigner(this);
        }
    }
}
