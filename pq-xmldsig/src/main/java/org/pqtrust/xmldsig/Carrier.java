package org.pqtrust.xmldsig;

/** Where a separate hybrid signature keeps its post-quantum half. Verifiers read both. */
public enum Carrier {
    /** As base64 text in an element of our own, which classical verifiers pass over. */
    SEALED,
    /**
     * As a second {@code ds:Signature} in {@code samlp:Extensions}, as Müller and Oupický describe. It fits only a SAML
     * protocol message at the document's root, and OpenSAML and python3-saml refuse it.
     */
    INLINE
}
