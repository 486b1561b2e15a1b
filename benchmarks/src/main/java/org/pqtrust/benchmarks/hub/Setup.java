package org.pqtrust.benchmarks.hub;

/** What stands in the middle of a {@link Federation}. */
public enum Setup {
    /** A hub with hybrid keys, over plain HTTP and with its store in memory. */
    HYBRID,
    /** The same hub with TLS: X25519MLKEM768 and a P-256 certificate, in one full handshake for each login. */
    TLS,
    /** The same hub with its store in Valkey. */
    VALKEY,
    /** A hub with RSA-3072 keys. */
    RSA,
    /** SATOSA with RSA-3072 keys. */
    SATOSA;

    boolean isHybrid() {
        return this != RSA && this != SATOSA;
    }
}
