package org.pqtrust.benchmarks.logins;

import java.security.GeneralSecurityException;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.security.Provider;
import java.security.SecureRandom;
import java.util.Base64;
import javax.crypto.Cipher;
import javax.crypto.KeyGenerator;
import javax.crypto.SecretKey;
import org.apache.xml.security.exceptions.XMLSecurityException;
import org.bouncycastle.jcajce.spec.KTSParameterSpec;
import org.bouncycastle.jce.provider.BouncyCastleProvider;
import org.opensaml.core.xml.io.UnmarshallingException;
import org.opensaml.core.xml.util.XMLObjectSupport;
import org.opensaml.saml.saml2.core.Assertion;
import org.opensaml.saml.saml2.core.EncryptedAssertion;
import org.opensaml.security.credential.BasicCredential;
import org.opensaml.security.credential.Credential;
import org.opensaml.xmlsec.encryption.CipherData;
import org.opensaml.xmlsec.encryption.CipherValue;
import org.opensaml.xmlsec.encryption.EncryptedData;
import org.opensaml.xmlsec.encryption.EncryptedKey;
import org.opensaml.xmlsec.encryption.EncryptionMethod;
import org.opensaml.xmlsec.encryption.support.DataEncryptionParameters;
import org.opensaml.xmlsec.encryption.support.Decrypter;
import org.opensaml.xmlsec.encryption.support.DecryptionException;
import org.opensaml.xmlsec.encryption.support.Encrypter;
import org.opensaml.xmlsec.encryption.support.EncryptionConstants;
import org.opensaml.xmlsec.encryption.support.EncryptionException;
import org.opensaml.xmlsec.signature.KeyInfo;
import org.w3c.dom.Element;

/** ML-DSA-44 and ML-KEM-512 from Bouncy Castle, added to the stock libraries without any of pqtrust. For one thread. */
final class BouncyCastleCrypto implements StockCrypto {
    static final Provider PROVIDER = new BouncyCastleProvider();
    static final SecureRandom RANDOM = new SecureRandom();

    private static final String KEY_TRANSPORT = "urn:example:ml-kem-512-kw-aes256";
    private static final KTSParameterSpec WRAP = new KTSParameterSpec.Builder("AESWRAP", 256).build();

    private final KeyPair encryptionKey =
            KeyPairGenerator.getInstance("ML-KEM-512", PROVIDER).generateKeyPair();
    private final KeyGenerator contentKeys = KeyGenerator.getInstance("AES");
    private final Cipher kem = Cipher.getInstance("ML-KEM", PROVIDER);
    private final Encrypter encrypter = new Encrypter();
    private final Decrypter decrypter = new Decrypter(null, null, null);

    BouncyCastleCrypto() throws GeneralSecurityException, XMLSecurityException, ClassNotFoundException {
        MlDsaSignature.register();
        contentKeys.init(256, RANDOM);
    }

    @Override
    public String signatureUri() {
        return MlDsaSignature.URI;
    }

    @Override
    public Credential newSigningKey() throws GeneralSecurityException {
        KeyPair pair =
                KeyPairGenerator.getInstance(MlDsaSignature.NAME, PROVIDER).generateKeyPair();
        return new BasicCredential(pair.getPublic(), pair.getPrivate());
    }

    @Override
    public EncryptedAssertion encrypt(Assertion assertion) throws GeneralSecurityException, EncryptionException {
        SecretKey contentKey = contentKeys.generateKey();
        DataEncryptionParameters parameters = new DataEncryptionParameters();
        parameters.setAlgorithm(EncryptionConstants.ALGO_ID_BLOCKCIPHER_AES256_GCM);
        parameters.setEncryptionCredential(new BasicCredential(contentKey));
        EncryptedData data = encrypter.encryptElement(assertion, parameters);

        kem.init(Cipher.WRAP_MODE, encryptionKey.getPublic(), WRAP, RANDOM);
        EncryptedKey key = (EncryptedKey) XMLObjectSupport.buildXMLObject(EncryptedKey.DEFAULT_ELEMENT_NAME);
        key.setEncryptionMethod(
                (EncryptionMethod) XMLObjectSupport.buildXMLObject(EncryptionMethod.DEFAULT_ELEMENT_NAME));
        key.getEncryptionMethod().setAlgorithm(KEY_TRANSPORT);
        key.setCipherData((CipherData) XMLObjectSupport.buildXMLObject(CipherData.DEFAULT_ELEMENT_NAME));
        key.getCipherData()
                .setCipherValue((CipherValue) XMLObjectSupport.buildXMLObject(CipherValue.DEFAULT_ELEMENT_NAME));
        key.getCipherData().getCipherValue().setValue(Base64.getEncoder().encodeToString(kem.wrap(contentKey)));
        data.setKeyInfo((KeyInfo) XMLObjectSupport.buildXMLObject(KeyInfo.DEFAULT_ELEMENT_NAME));
        data.getKeyInfo().getEncryptedKeys().add(key);

        EncryptedAssertion encrypted =
                (EncryptedAssertion) XMLObjectSupport.buildXMLObject(EncryptedAssertion.DEFAULT_ELEMENT_NAME);
        encrypted.setEncryptedData(data);
        return encrypted;
    }

    @Override
    public Assertion decrypt(EncryptedAssertion assertion)
            throws GeneralSecurityException, DecryptionException, UnmarshallingException {
        EncryptedData data = assertion.getEncryptedData();
        EncryptedKey key = data.getKeyInfo().getEncryptedKeys().get(0);
        if (!KEY_TRANSPORT.equals(key.getEncryptionMethod().getAlgorithm())) {
            throw new DecryptionException("The content key is not wrapped with ML-KEM-512");
        }
        kem.init(Cipher.UNWRAP_MODE, encryptionKey.getPrivate(), WRAP);
        byte[] wrapped =
                Base64.getDecoder().decode(key.getCipherData().getCipherValue().getValue());
        Element plain = (Element) decrypter
                .decryptDataToDOM(data, kem.unwrap(wrapped, "AES", Cipher.SECRET_KEY))
                .getFirstChild();
        return (Assertion) XMLObjectSupport.getUnmarshaller(plain).unmarshall(plain);
    }
}
