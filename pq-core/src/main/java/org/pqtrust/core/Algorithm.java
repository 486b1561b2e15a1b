package org.pqtrust.core;

import static org.pqtrust.core.internal.Texts.quote;

import java.util.Optional;
import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;

/**
 * The catalogue: one entry for each kind of key, with its identifiers and sizes. Later releases add entries, in any
 * position, so store {@link #label()} and never the ordinal.
 */
public enum Algorithm {
    /** FIPS 204, category 2. */
    ML_DSA_44(mlDsa("44", 17, -48).level(2).sizes(1312, 2420)),
    /** FIPS 204, category 3. */
    ML_DSA_65(mlDsa("65", 18, -49).level(3).sizes(1952, 3309)),
    /** FIPS 204, category 5. */
    ML_DSA_87(mlDsa("87", 19, -50).level(5).sizes(2592, 4627)),

    /** FIPS 203, category 1. */
    ML_KEM_512(mlKem("512", 1).level(1).sizes(800, 768)),
    /** FIPS 203, category 3. */
    ML_KEM_768(mlKem("768", 2).level(3).sizes(1184, 1088)),
    /** FIPS 203, category 5. */
    ML_KEM_1024(mlKem("1024", 3).level(5).sizes(1568, 1568)),

    /** RSA of 1024 to 2047 bits. Such keys are read but not generated, and need {@link Policy#allowLegacy()}. */
    RSA_1024(rsa(1024, 140).status(Status.LEGACY)),
    /** RSA of 2048 to 3071 bits. */
    RSA_2048(rsa(2048, 270)),
    /** RSA of 3072 to 4095 bits. */
    RSA_3072(rsa(3072, 398)),
    /** RSA of 4096 bits or more. */
    RSA_4096(rsa(4096, 526)),

    /** ECDSA on NIST P-256. */
    ECDSA_P256(ecdsa("p256", "1.2.840.10045.3.1.7", 256).jose("ES256", -7).sizes(65, 64)),
    /** ECDSA on NIST P-384. */
    ECDSA_P384(ecdsa("p384", "1.3.132.0.34", 384).jose("ES384", -35).sizes(97, 96)),
    /** ECDSA on NIST P-521. */
    ECDSA_P521(ecdsa("p521", "1.3.132.0.35", 512).jose("ES512", -36).sizes(133, 132));

    /** A group of entries that differ only in their parameters. */
    public enum Family {
        /** Lattice signatures. */
        ML_DSA(Protection.POST_QUANTUM, true, false),
        /** Lattice key encapsulation. */
        ML_KEM(Protection.POST_QUANTUM, false, true),
        /** RSA signatures and RSA-OAEP key transport. */
        RSA(Protection.CLASSICAL, true, true),
        /** Signatures on the NIST curves. */
        ECDSA(Protection.CLASSICAL, true, false);

        private final Protection protection;
        private final boolean signs;
        private final boolean encrypts;

        Family(Protection protection, boolean signs, boolean encrypts) {
            this.protection = protection;
            this.signs = signs;
            this.encrypts = encrypts;
        }
    }

    /** How settled the algorithm itself is. Its XML identifier may be less so. */
    public enum Status {
        /** A published standard. */
        STANDARD,
        /** On a standards track, and may still change. */
        DRAFT,
        /** For trials only. */
        EXPERIMENTAL,
        /** Too weak for new use. */
        LEGACY
    }

    private static final String XMLDSIG_MORE_2001 = "http://www.w3.org/2001/04/xmldsig-more#";
    private static final String XMLDSIG_MORE_2026 = "http://www.w3.org/2026/08/xmldsig-more#";
    private static final String NIST_ARC = "2.16.840.1.101.3.4.";

    // An entry is filled in before it reaches the constructor and never changes afterwards.
    @SuppressWarnings("ImmutableEnumChecker")
    private final Entry entry;

    Algorithm(Entry entry) {
        this.entry = entry;
    }

    /**
     * Finds an entry by its label, ignoring case.
     *
     * @throws PqTrustException {@link Reason#INVALID_ARGUMENT} if there is none
     */
    public static Algorithm named(String label) {
        for (Algorithm algorithm : values()) {
            if (algorithm.label().equalsIgnoreCase(label)) {
                return algorithm;
            }
        }
        throw new PqTrustException(
                Reason.INVALID_ARGUMENT,
                "There is no algorithm " + quote(label) + "; `pqtrust algorithms` lists the names.");
    }

    /** Returns the stable name, such as {@code ml-dsa-65}. */
    public String label() {
        return entry.label;
    }

    /** Returns the family. */
    public Family family() {
        return entry.family;
    }

    /** Returns the protection that one key of this algorithm gives. */
    public Protection protection() {
        return entry.family.protection;
    }

    /** Returns whether a key of this algorithm can sign. */
    public boolean canSign() {
        return entry.family.signs;
    }

    /** Returns whether content can be encrypted to a key of this algorithm. */
    public boolean canEncrypt() {
        return entry.family.encrypts;
    }

    /** Returns the object identifier of the key type, or of the curve for ECDSA. */
    public String oid() {
        return entry.oid;
    }

    /** Returns the URI written into XML: the signature method of a key that signs, and otherwise the KEM's. */
    public String xmlUri() {
        return entry.xmlUri;
    }

    /** Returns the JOSE {@code alg} value, if one is registered. */
    public Optional<String> joseName() {
        return Optional.ofNullable(entry.jose);
    }

    /** Returns the COSE algorithm number, if one is registered. */
    public OptionalInt coseId() {
        return entry.jose == null ? OptionalInt.empty() : OptionalInt.of(entry.cose);
    }

    /** Returns the NIST post-quantum security category, 1 to 5; empty for a classical algorithm. */
    public OptionalInt nistLevel() {
        return entry.level == 0 ? OptionalInt.empty() : OptionalInt.of(entry.level);
    }

    /** Returns the size in bytes of a generated public key, without its X.509 wrapping. */
    public int publicKeyBytes() {
        return entry.publicKeyBytes;
    }

    /** Returns the size in bytes of a signature or a KEM ciphertext; the largest, where it varies. */
    public int outputBytes() {
        return entry.outputBytes;
    }

    /** Returns how settled the algorithm is. */
    public Status status() {
        return entry.status;
    }

    @Override
    public String toString() {
        return label();
    }

    private static Entry mlDsa(String set, int arc, int cose) {
        return new Entry(Family.ML_DSA, "ml-dsa-" + set, NIST_ARC + "3." + arc, XMLDSIG_MORE_2026 + "ml-dsa-" + set)
                .jose("ML-DSA-" + set, cose);
    }

    private static Entry mlKem(String set, int arc) {
        return new Entry(Family.ML_KEM, "ml-kem-" + set, NIST_ARC + "4." + arc, XMLDSIG_MORE_2026 + "ml-kem-" + set);
    }

    private static Entry rsa(int bits, int publicKeyBytes) {
        return new Entry(Family.RSA, "rsa-" + bits, "1.2.840.113549.1.1.1", XMLDSIG_MORE_2001 + "rsa-sha256")
                .jose("RS256", -257)
                .sizes(publicKeyBytes, bits / 8);
    }

    private static Entry ecdsa(String curve, String oid, int digestBits) {
        return new Entry(Family.ECDSA, "ecdsa-" + curve, oid, XMLDSIG_MORE_2001 + "ecdsa-sha" + digestBits);
    }

    private static final class Entry {
        private final Family family;
        private final String label;
        private final String oid;
        private final String xmlUri;
        private @Nullable String jose;
        private int cose;
        private int level;
        private int publicKeyBytes;
        private int outputBytes;
        private Status status = Status.STANDARD;

        Entry(Family family, String label, String oid, String xmlUri) {
            this.family = family;
            this.label = label;
            this.oid = oid;
            this.xmlUri = xmlUri;
        }

        Entry jose(String name, int coseId) {
            jose = name;
            cose = coseId;
            return this;
        }

        Entry level(int category) {
            level = category;
            return this;
        }

        Entry sizes(int publicKey, int output) {
            publicKeyBytes = publicKey;
            outputBytes = output;
            return this;
        }

        Entry status(Status value) {
            status = value;
            return this;
        }
    }
}
