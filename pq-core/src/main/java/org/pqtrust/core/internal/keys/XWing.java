package org.pqtrust.core.internal.keys;

import java.io.IOException;
import org.bouncycastle.asn1.pkcs.PrivateKeyInfo;
import org.bouncycastle.crypto.digests.SHAKEDigest;
import org.pqtrust.core.Algorithm;

/**
 * X-Wing (draft-connolly-cfrg-xwing-kem) is the composite of ML-KEM-768 and X25519, but for its private key, which is one seed. It runs as that composite here, so that
 * each half has its fastest provider: Conscrypt's X25519 takes a third of the time of Bouncy Castle's.
 */
final class XWing {
    static final Algorithm COMPOSITE = Algorithm.MLKEM768_X25519_SHA3_256;

    /** ML-KEM's seed and X25519's scalar. */
    private static final int EXPANDED_BYTES = 64 + 32;

    private XWing() {}

    /** Returns the composite's private key for an X-Wing key. */
    static PrivateKeyInfo expand(PrivateKeyInfo key) throws IOException {
        byte[] seed = key.getPrivateKey().getOctets();
        SHAKEDigest shake = new SHAKEDigest(256);
        shake.update(seed, 0, seed.length);
        byte[] expanded = new byte[EXPANDED_BYTES];
        shake.doFinal(expanded, 0, expanded.length);
        return new PrivateKeyInfo(KeyTypes.identifier(COMPOSITE), expanded);
    }
}
