package org.pqtrust.saml;

/** What an identity provider encrypts for a service provider that has an encryption key. */
public enum EncryptedPart {
    /** The whole assertion. */
    ASSERTION,
    /** The NameID, in assertions and in logout requests. */
    NAME_ID,
    /** Each attribute. */
    ATTRIBUTES
}
