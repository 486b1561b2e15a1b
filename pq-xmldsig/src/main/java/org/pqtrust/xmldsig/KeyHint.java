package org.pqtrust.xmldsig;

import org.pqtrust.core.PublicCredential;

/** How a signature names its key in {@code ds:KeyInfo}. A pqtrust verifier needs none of them. */
public enum KeyHint {
    /** The certificate and its chain; as {@link #NAME} for a key without a certificate. */
    CERTIFICATE,
    /** The SHA-256 of the certificate, as {@code X509Digest}; as {@link #NAME} for a key without a certificate. */
    DIGEST,
    /** The public key, as {@code DEREncodedKeyValue}. */
    PUBLIC_KEY,
    /** A {@code KeyName} of {@code sha256:} and the key's {@link PublicCredential#fingerprint()}. */
    NAME,
    /** No {@code KeyInfo}. */
    NONE
}
