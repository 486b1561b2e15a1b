package org.pqtrust.xmldsig;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.List;
import org.pqtrust.core.Limits;
import org.pqtrust.core.Policy;
import org.pqtrust.core.PqTrustException;
import org.pqtrust.core.PublicCredential;
import org.pqtrust.core.internal.Checks;
import org.pqtrust.xmldsig.internal.EnvelopedVerifier;
import org.pqtrust.xmldsig.internal.xml.Ids;
import org.pqtrust.xmldsig.internal.xml.XmlParser;
import org.w3c.dom.Document;

/** Verifies signed XML documents with configured keys only. Immutable and thread-safe. */
public final class XmlVerifier {
    private final EnvelopedVerifier verifier;
    private final Limits limits;

    private XmlVerifier(Builder builder) {
        this.verifier = new EnvelopedVerifier(Checks.required(builder.keys, "trust"), builder.policy, builder.limits);
        this.limits = builder.limits;
    }

    /** Starts a verifier. */
    public static Builder builder() {
        return new Builder();
    }

    /**
     * Verifies the enveloped signature over the document's root. Use the result's content, not the input.
     *
     * @throws PqTrustException if the document is malformed, unsigned, changed, or below the policy's floor
     */
    public VerifiedXml verify(byte[] xml) {
        Document document = XmlParser.parse(xml, limits.documentBytes(), limits);
        Ids.of(document);
        return new VerifiedXml(verifier.strongest("document", verifier.verifyIfSigned(document.getDocumentElement())));
    }

    /** Collects the settings of an {@link XmlVerifier}. */
    public static final class Builder {
        private final List<PublicCredential> keys = new ArrayList<>();
        private Policy policy = Policy.defaults();
        private Limits limits = Limits.defaults();

        private Builder() {}

        /** Adds keys whose signatures count. At least one is required. */
        public Builder trust(PublicCredential... values) {
            keys.addAll(List.of(values));
            return this;
        }

        /** Sets the policy: {@link Policy#defaults()} by default. */
        public Builder policy(Policy value) {
            policy = requireNonNull(value);
            return this;
        }

        /** Sets the bounds on input. */
        public Builder limits(Limits value) {
            limits = requireNonNull(value);
            return this;
        }

        /** Checks the settings and builds the verifier. */
        public XmlVerifier build() {
            return new XmlVerifier(this);
        }
    }
}
