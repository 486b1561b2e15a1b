package org.pqtrust.benchmarks.logins;

import java.security.GeneralSecurityException;
import java.security.Key;
import java.security.NoSuchAlgorithmException;
import java.security.SecureRandom;
import java.security.Signature;
import java.security.SignatureException;
import java.security.spec.AlgorithmParameterSpec;
import org.apache.xml.security.algorithms.JCEMapper;
import org.apache.xml.security.algorithms.SignatureAlgorithm;
import org.apache.xml.security.algorithms.SignatureAlgorithmSpi;
import org.apache.xml.security.exceptions.XMLSecurityException;
import org.apache.xml.security.signature.XMLSignatureException;

/** The baseline's ML-DSA-44 for Santuario, which makes instances by reflection. */
public final class MlDsaSignature extends SignatureAlgorithmSpi {
    static final String URI = "http://www.w3.org/2026/08/xmldsig-more#ml-dsa-44";
    static final String NAME = "ML-DSA-44";

    private static boolean registered;

    private final Signature signature;

    public MlDsaSignature() throws NoSuchAlgorithmException {
        signature = Signature.getInstance(NAME, BouncyCastleCrypto.PROVIDER);
    }

    static synchronized void register() throws XMLSecurityException, ClassNotFoundException {
        if (!registered) {
            JCEMapper.register(URI, new JCEMapper.Algorithm(NAME, NAME, "Signature"));
            SignatureAlgorithm.register(URI, MlDsaSignature.class);
            registered = true;
        }
    }

    @Override
    protected String engineGetURI() {
        return URI;
    }

    @Override
    protected String engineGetJCEAlgorithmString() {
        return NAME;
    }

    @Override
    protected String engineGetJCEProviderName() {
        return signature.getProvider().getName();
    }

    @Override
    protected void engineUpdate(byte[] input) throws XMLSignatureException {
        engineUpdate(input, 0, input.length);
    }

    @Override
    protected void engineUpdate(byte input) throws XMLSignatureException {
        engineUpdate(new byte[] {input});
    }

    @Override
    protected void engineUpdate(byte[] input, int offset, int length) throws XMLSignatureException {
        try {
            signature.update(input, offset, length);
        } catch (SignatureException e) {
            throw new XMLSignatureException(e);
        }
    }

    @Override
    protected void engineInitSign(Key key) throws XMLSignatureException {
        engineInitSign(key, BouncyCastleCrypto.RANDOM);
    }

    @Override
    protected void engineInitSign(Key key, SecureRandom random) throws XMLSignatureException {
        engineInitSign(key, random, signature);
    }

    @Override
    protected void engineInitSign(Key key, AlgorithmParameterSpec parameters) throws XMLSignatureException {
        engineSetParameter(parameters);
        engineInitSign(key);
    }

    @Override
    protected byte[] engineSign() throws XMLSignatureException {
        try {
            return signature.sign();
        } catch (SignatureException e) {
            throw new XMLSignatureException(e);
        }
    }

    @Override
    protected void engineInitVerify(Key key) throws XMLSignatureException {
        engineInitVerify(key, signature);
    }

    @Override
    protected boolean engineVerify(byte[] value) throws XMLSignatureException {
        try {
            return signature.verify(value);
        } catch (SignatureException e) {
            throw new XMLSignatureException(e);
        }
    }

    @Override
    protected void engineSetParameter(AlgorithmParameterSpec parameters) throws XMLSignatureException {
        try {
            signature.setParameter(parameters);
        } catch (GeneralSecurityException e) {
            throw new XMLSignatureException(e);
        }
    }

    @Override
    protected void engineSetHMACOutputLength(int length) throws XMLSignatureException {
        throw new XMLSignatureException("algorithms.HMACOutputLengthOnlyForHMAC");
    }
}
