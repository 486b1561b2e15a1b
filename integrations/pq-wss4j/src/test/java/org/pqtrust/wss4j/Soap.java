package org.pqtrust.wss4j;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.security.PrivateKey;
import java.security.cert.X509Certificate;
import java.util.List;
import java.util.function.UnaryOperator;
import javax.crypto.KeyGenerator;
import javax.security.auth.callback.CallbackHandler;
import javax.xml.parsers.DocumentBuilderFactory;
import org.apache.wss4j.common.WSEncryptionPart;
import org.apache.wss4j.common.crypto.CertificateStore;
import org.apache.wss4j.common.crypto.Crypto;
import org.apache.wss4j.common.util.XMLUtils;
import org.apache.wss4j.dom.WSConstants;
import org.apache.wss4j.dom.engine.WSSConfig;
import org.apache.wss4j.dom.message.WSSecEncrypt;
import org.apache.wss4j.dom.message.WSSecHeader;
import org.apache.wss4j.dom.message.WSSecSignature;
import org.apache.wss4j.dom.message.WSSecTimestamp;
import org.pqtrust.core.Algorithm;
import org.pqtrust.core.Policy;
import org.pqtrust.core.PrivateCredential;
import org.pqtrust.core.Protection;
import org.pqtrust.core.internal.shared.Handles;
import org.pqtrust.testing.TestKeys;
import org.w3c.dom.Document;

/** Envelopes, keys, and the steps of a sender that uses only stock WSS4J. */
final class Soap {
    static final PrivateCredential SIGNER = TestKeys.key(Algorithm.named("mldsa65-ecdsa-p256-sha512"));
    static final PrivateCredential KEM = TestKeys.key(Algorithm.named("mlkem768-x25519-sha3-256"));
    static final PrivateCredential RSA = TestKeys.key(Algorithm.RSA_2048);
    static final Policy HYBRID =
            Policy.defaults().requireSignature(Protection.HYBRID).requireEncryption(Protection.HYBRID);
    static final String ORDER = "<o:order>42 crates</o:order>";
    static final String ENVELOPE = "<soap:Envelope xmlns:soap=\"" + WSConstants.URI_SOAP11_ENV
            + "\" xmlns:o=\"urn:orders\">" + "<soap:Header><o:account>A-7</o:account></soap:Header><soap:Body>" + ORDER
            + "</soap:Body></soap:Envelope>";

    static {
        WSSConfig.init();
    }

    interface Step {
        void apply(WSSecHeader header) throws Exception;
    }

    private Soap() {}

    static String send(Step... steps) {
        return send(ENVELOPE, steps);
    }

    static String send(String xml, Step... steps) {
        try {
            Document envelope = parse(xml);
            WSSecHeader header = new WSSecHeader(envelope);
            header.insertSecurityHeader();
            for (Step step : steps) {
                step.apply(header);
            }
            return text(envelope);
        } catch (RuntimeException e) {
            throw e;
        } catch (Exception e) {
            throw new IllegalStateException(e);
        }
    }

    static Document parse(String xml) throws Exception {
        DocumentBuilderFactory factory = DocumentBuilderFactory.newDefaultNSInstance();
        // From Java 24 on, the parser would refuse a deep message before the code under test sees it.
        factory.setAttribute("jdk.xml.maxElementDepth", "0");
        return factory.newDocumentBuilder().parse(new ByteArrayInputStream(xml.getBytes(UTF_8)));
    }

    static String text(Document envelope) throws Exception {
        return XMLUtils.prettyDocumentToString(envelope);
    }

    static Step timestamp(int seconds) {
        return header -> {
            WSSecTimestamp timestamp = new WSSecTimestamp(header);
            timestamp.setTimeToLive(seconds);
            timestamp.build();
        };
    }

    static Step sign(PrivateCredential key) {
        return PqWss4j.builder().signWith(key).build()::sign;
    }

    static Step encrypt(PrivateCredential key) {
        return PqWss4j.builder()
                .encryptTo(key.publicCredential())
                .policy(Policy.defaults().allowClassical())
                .build()::encrypt;
    }

    static Step stockSign(PrivateCredential key, String digest, int keyIdentifier, WSEncryptionPart... parts) {
        return header -> {
            WSSecSignature signature = new WSSecSignature(header);
            signature.setX509Certificate(certificate(key));
            signature.setKeyIdentifierType(keyIdentifier);
            signature.setSignatureAlgorithm(WSConstants.RSA_SHA256);
            signature.setDigestAlgo(digest);
            signature.getParts().addAll(List.of(parts));
            signature.build(crypto(key));
        };
    }

    static Step stockSign(WSEncryptionPart... parts) {
        return stockSign(RSA, WSConstants.SHA256, WSConstants.ISSUER_SERIAL, parts);
    }

    static Step stockEncrypt(String cipher, WSEncryptionPart... parts) {
        return header -> {
            WSSecEncrypt encryption = new WSSecEncrypt(header);
            encryption.setUseThisCert(certificate(RSA));
            encryption.setSymmetricEncAlgorithm(cipher);
            encryption.getParts().addAll(List.of(parts));
            KeyGenerator generator = KeyGenerator.getInstance("AES");
            generator.init(256);
            encryption.build(crypto(RSA), generator.generateKey());
        };
    }

    static Crypto crypto(PrivateCredential key) {
        return new CertificateStore(new X509Certificate[] {certificate(key)}) {
            @Override
            public PrivateKey getPrivateKey(String alias, String password) {
                return Handles.of(key).key();
            }

            @Override
            public PrivateKey getPrivateKey(X509Certificate certificate, CallbackHandler callbacks) {
                return Handles.of(key).key();
            }
        };
    }

    private static X509Certificate certificate(PrivateCredential key) {
        return key.publicCredential().certificates().get(0);
    }

    /** Returns an edit of the first match, which fails the test if it changes nothing. */
    static UnaryOperator<String> replace(String regex, String replacement) {
        return xml -> {
            String edited = xml.replaceFirst("(?s)" + regex, replacement);
            assertThat(edited).as("the message after replacing %s", regex).isNotEqualTo(xml);
            return edited;
        };
    }

    /** Returns an edit of the base64 text that follows the first match. */
    static UnaryOperator<String> damage(String before) {
        return replace("(" + before + "[^<]{20})[^<]{8}", "$1AAAAAAAA");
    }
}
