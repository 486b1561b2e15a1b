package org.pqtrust.core.internal;

import java.io.IOException;
import java.math.BigInteger;
import java.util.Objects;
import org.bouncycastle.asn1.ASN1ObjectIdentifier;
import org.bouncycastle.asn1.x9.ECNamedCurveTable;
import org.bouncycastle.asn1.x9.X9ECParameters;
import org.bouncycastle.crypto.ec.CustomNamedCurves;
import org.bouncycastle.crypto.signers.DSAEncoding;
import org.bouncycastle.crypto.signers.PlainDSAEncoding;
import org.bouncycastle.crypto.signers.StandardDSAEncoding;
import org.pqtrust.core.Algorithm;

/** The curves of the catalogue, and the two encodings of an ECDSA signature. */
public final class EcCurves {
    private EcCurves() {}

    static X9ECParameters of(Algorithm algorithm) {
        ASN1ObjectIdentifier oid = new ASN1ObjectIdentifier(algorithm.oid());
        return Objects.requireNonNullElseGet(CustomNamedCurves.getByOID(oid), () -> ECNamedCurveTable.getByOID(oid));
    }

    /** Converts a DER signature to r and s side by side, as XML Signature and JOSE carry it. */
    public static byte[] toPlain(Algorithm algorithm, byte[] der) {
        return convert(algorithm, der, StandardDSAEncoding.INSTANCE, PlainDSAEncoding.INSTANCE);
    }

    /** Converts the other way. A value that is no signature on this curve becomes one that verifies nothing. */
    public static byte[] toDer(Algorithm algorithm, byte[] plain) {
        try {
            return convert(algorithm, plain, PlainDSAEncoding.INSTANCE, StandardDSAEncoding.INSTANCE);
        } catch (IllegalArgumentException e) {
            return new byte[0];
        }
    }

    private static byte[] convert(Algorithm algorithm, byte[] signature, DSAEncoding from, DSAEncoding to) {
        BigInteger order = of(algorithm).getN();
        try {
            BigInteger[] pair = from.decode(order, signature);
            return to.encode(order, pair[0], pair[1]);
        } catch (IOException e) {
            throw new IllegalArgumentException("Not an ECDSA signature", e);
        }
    }
}
