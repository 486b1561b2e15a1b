package org.pqtrust.saml;

import static org.junit.jupiter.params.provider.Arguments.arguments;

import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.params.provider.Arguments;
import org.pqtrust.core.Algorithm;
import org.pqtrust.core.Policy;
import org.pqtrust.core.Protection;
import org.pqtrust.xmldsig.Carrier;

/** Every way in which an identity provider signs. */
enum SigningMode {
    CLASSICAL(Protection.CLASSICAL, Algorithm.RSA_2048),
    PURE(Protection.POST_QUANTUM, Algorithm.ML_DSA_44),
    COMPOSITE(Protection.HYBRID, Algorithm.MLDSA44_ECDSA_P256_SHA256),
    SEALED(Protection.HYBRID, Algorithm.RSA_2048, Algorithm.ML_DSA_44),
    INLINE(Protection.HYBRID, Algorithm.RSA_2048, Algorithm.ML_DSA_44);

    static final String WITH_PARTS = "org.pqtrust.saml.SigningMode#withParts";

    final Protection protection;

    /** The first makes the element's own {@code ds:Signature}. */
    final List<Algorithm> keys;

    SigningMode(Protection protection, Algorithm... keys) {
        this.protection = protection;
        this.keys = List.of(keys);
    }

    static Stream<Arguments> withParts() {
        return Stream.of(values())
                .flatMap(mode -> Stream.of(SignedParts.values()).map(parts -> arguments(mode, parts)));
    }

    boolean isSeparate() {
        return keys.size() == 2;
    }

    Carrier carrier() {
        return this == INLINE ? Carrier.INLINE : Carrier.SEALED;
    }

    Policy policy() {
        return this == CLASSICAL ? Policy.defaults().allowClassical() : Policy.defaults();
    }
}
