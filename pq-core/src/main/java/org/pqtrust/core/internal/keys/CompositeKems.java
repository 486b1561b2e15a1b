package org.pqtrust.core.internal.keys;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.util.Arrays;
import java.util.List;
import org.bouncycastle.crypto.digests.SHA3Digest;
import org.jspecify.annotations.Nullable;
import org.pqtrust.core.Algorithm;
import org.pqtrust.core.internal.shared.AlgorithmDetails;
import org.pqtrust.core.internal.shared.Der;
import org.pqtrust.core.internal.shared.Encapsulation;

/** The combiner of draft-ietf-lamps-pq-composite-kem. */
final class CompositeKems {
    private CompositeKems() {}

    static Encapsulation encapsulate(Algorithm algorithm, List<ProviderPublicKey> halves) {
        Encapsulation first = halves.get(0).encapsulate();
        Encapsulation second = halves.get(1).encapsulate();
        return new Encapsulation(
                combine(algorithm, first.secret(), second, halves.get(1)),
                Der.concat(first.ciphertext(), second.ciphertext()));
    }

    static byte @Nullable [] decapsulate(Algorithm algorithm, List<KeyPairs.Pair> halves, byte[] ciphertext) {
        int split = halves.get(0).publicKey().algorithm().outputBytes();
        byte[] classical = Arrays.copyOfRange(ciphertext, split, ciphertext.length);
        byte[] first = halves.get(0).privateKey().decapsulate(Arrays.copyOf(ciphertext, split));
        byte[] second = halves.get(1).privateKey().decapsulate(classical);
        return first == null || second == null
                ? null
                : combine(
                        algorithm,
                        first,
                        new Encapsulation(second, classical),
                        halves.get(1).publicKey());
    }

    private static byte[] combine(
            Algorithm algorithm, byte[] postQuantumSecret, Encapsulation classical, ProviderPublicKey classicalKey) {
        byte[] input = Der.concat(
                postQuantumSecret,
                classical.secret(),
                classical.ciphertext(),
                classicalKey.bytes(),
                AlgorithmDetails.of(algorithm == Algorithm.X_WING ? XWing.COMPOSITE : algorithm)
                        .domain()
                        .getBytes(US_ASCII));
        SHA3Digest sha3 = new SHA3Digest(256);
        byte[] secret = new byte[sha3.getDigestSize()];
        sha3.update(input, 0, input.length);
        sha3.doFinal(secret, 0);
        return secret;
    }
}
