package org.pqtrust.core;

import java.io.IOException;
import java.security.GeneralSecurityException;

/** Signs with a key that pqtrust cannot reach. See {@link PrivateCredential#external}. */
@FunctionalInterface
public interface ExternalSigner {
    /**
     * Signs the whole message, as {@link java.security.Signature} would: ECDSA in DER, ML-DSA and SLH-DSA in pure mode with
     * an empty context.
     *
     * @param scheme the JCA name of the signature, such as {@code SHA256withECDSA} or {@code ML-DSA-65}; PSS has a salt as
     *     long as its digest. TLS with ECDSA asks for {@code NONEwithECDSA}, and the message is then a digest
     */
    byte[] sign(String scheme, byte[] message) throws GeneralSecurityException, IOException;
}
