package org.pqtrust.benchmarks.logins;

import java.security.GeneralSecurityException;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import org.opensaml.saml.saml2.core.Assertion;
import org.opensaml.saml.saml2.core.EncryptedAssertion;
import org.opensaml.saml.saml2.encryption.Decrypter;
import org.opensaml.saml.saml2.encryption.Encrypter;
import org.opensaml.security.credential.BasicCredential;
import org.opensaml.security.credential.Credential;
import org.opensaml.xmlsec.encryption.support.DataEncryptionParameters;
import org.opensaml.xmlsec.encryption.support.DecryptionException;
import org.opensaml.xmlsec.encryption.support.EncryptionConstants;
import org.opensaml.xmlsec.encryption.support.EncryptionException;
import org.opensaml.xmlsec.encryption.support.InlineEncryptedKeyResolver;
import org.opensaml.xmlsec.encryption.support.KeyEncryptionParameters;
import org.opensaml.xmlsec.keyinfo.impl.StaticKeyInfoCredentialResolver;
import org.opensaml.xmlsec.signature.support.SignatureConstants;

/** RSA-3072 on the JDK's providers. */
final class RsaCrypto implements StockCrypto {
    private final Encrypter encrypter;
    private final Decrypter decrypter;

    RsaCrypto() throws GeneralSecurityException {
        Credential encryptionKey = newSigningKey();
        DataEncryptionParameters data = new DataEncryptionParameters();
        data.setAlgorithm(EncryptionConstants.ALGO_ID_BLOCKCIPHER_AES256_GCM);
        KeyEncryptionParameters key = new KeyEncryptionParameters();
        key.setAlgorithm(EncryptionConstants.ALGO_ID_KEYTRANSPORT_RSAOAEP);
        key.setEncryptionCredential(encryptionKey);
        encrypter = new Encrypter(data, key);
        encrypter.setKeyPlacement(Encrypter.KeyPlacement.INLINE);
        decrypter = new Decrypter(
                null, new StaticKeyInfoCredentialResolver(encryptionKey), new InlineEncryptedKeyResolver());
    }

    @Override
    public String signatureUri() {
        return SignatureConstants.ALGO_ID_SIGNATURE_RSA_SHA256;
    }

    @Override
    public Credential newSigningKey() throws GeneralSecurityException {
        KeyPairGenerator generator = KeyPairGenerator.getInstance("RSA");
        generator.initialize(3072);
        KeyPair pair = generator.generateKeyPair();
        return new BasicCredential(pair.getPublic(), pair.getPrivate());
    }

    @Override
    public EncryptedAssertion encrypt(Assertion assertion) throws EncryptionException {
        return encrypter.encrypt(assertion);
    }

    @Override
    public Assertion decrypt(EncryptedAssertion assertion) throws DecryptionException {
        return decrypter.decrypt(assertion);
    }
}
