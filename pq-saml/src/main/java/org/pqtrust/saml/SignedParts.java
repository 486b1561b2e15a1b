package org.pqtrust.saml;

/** What an identity provider signs. Each choice covers the assertion. */
public enum SignedParts {
    /** The response as a whole, so that an encrypted assertion is verified before it is decrypted. */
    RESPONSE,
    /** The assertion only. */
    ASSERTION,
    /** The assertion, and then the response around it. */
    BOTH
}
