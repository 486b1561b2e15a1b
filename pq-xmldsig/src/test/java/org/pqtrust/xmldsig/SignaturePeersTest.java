package org.pqtrust.xmldsig;

import static org.assertj.core.api.Assertions.assertThat;
import static org.pqtrust.testing.Edits.bytes;
import static org.pqtrust.testing.Edits.replace;
import static org.pqtrust.testing.Edits.text;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.security.KeyFactory;
import java.security.PrivateKey;
import java.security.PublicKey;
import java.security.spec.PKCS8EncodedKeySpec;
import java.util.List;
import org.apache.xml.security.c14n.Canonicalizer;
import org.apache.xml.security.signature.XMLSignature;
import org.apache.xml.security.transforms.Transforms;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.pqtrust.core.Algorithm;
import org.pqtrust.core.Policy;
import org.pqtrust.core.internal.Digest;
import org.pqtrust.core.internal.Handles;
import org.pqtrust.testing.Bergshamra;
import org.pqtrust.testing.TestKeys;
import org.pqtrust.xmldsig.internal.xml.Namespace;
import org.pqtrust.xmldsig.internal.xml.XmlWriter;
import org.w3c.dom.Document;
import org.w3c.dom.Element;

class SignaturePeersTest {
    private static final String XML = "<order xmlns=\"urn:shop\" ID=\"o1\"><item>Zoë&#xD;</item></order>";

    @TempDir
    Path folder;

    private static String sign(Algorithm algorithm) {
        return text(
                XmlSigner.builder().signWith(TestKeys.key(algorithm)).build().sign(bytes(XML)));
    }

    private static String verify(Algorithm algorithm, byte[] xml) {
        return text(XmlVerifier.builder()
                .trust(TestKeys.publicKey(algorithm))
                .policy(Policy.defaults().allowClassical())
                .build()
                .verify(xml)
                .content());
    }

    @ParameterizedTest
    @EnumSource(names = {"ML_DSA_44", "ML_DSA_65", "ML_DSA_87"})
    void pybergshamraAgreesBothWays(Algorithm algorithm) throws IOException {
        Bergshamra peer = new Bergshamra(folder, TestKeys.key(algorithm));
        assertThat(peer.verify(sign(algorithm)).succeeded()).contains("1 valid");
        assertThat(peer.verify(replace(sign(algorithm), "Zoë", "Zoe")).status()).isNotZero();
        for (String method : List.of(algorithm.xmlUri(), Namespace.XMLSEC.uri() + algorithm.label())) {
            assertThat(verify(algorithm, bytes(peer.sign(XML, method, "o1")))).isEqualTo(XML);
        }
    }

    @ParameterizedTest
    @EnumSource(names = {"RSA_2048", "ECDSA_P256", "ECDSA_P521"})
    void santuariosOwnXmlSignatureAgreesBothWays(Algorithm algorithm) throws Exception {
        Document ours = withIds(sign(algorithm));
        PublicKey publicKey =
                TestKeys.publicKey(algorithm).certificates().get(0).getPublicKey();
        assertThat(new XMLSignature((Element) ours.getDocumentElement().getLastChild(), "")
                        .checkSignatureValue(publicKey))
                .isTrue();

        PrivateKey privateKey = KeyFactory.getInstance(publicKey.getAlgorithm())
                .generatePrivate(new PKCS8EncodedKeySpec(
                        Handles.of(TestKeys.key(algorithm)).key().getEncoded()));
        for (String form : List.of(
                Canonicalizer.ALGO_ID_C14N_EXCL_WITH_COMMENTS,
                Canonicalizer.ALGO_ID_C14N_OMIT_COMMENTS,
                Canonicalizer.ALGO_ID_C14N11_WITH_COMMENTS)) {
            Document theirs = withIds(XML.replace("<item>", "<!-- c --><item>"));
            XMLSignature signature = new XMLSignature(theirs, "", algorithm.xmlUri(), form);
            theirs.getDocumentElement().appendChild(signature.getElement());
            Transforms transforms = new Transforms(theirs);
            transforms.addTransform(Transforms.TRANSFORM_ENVELOPED_SIGNATURE);
            transforms.addTransform(form);
            signature.addDocument("#o1", transforms, Digest.SHA512.xmlUri());
            signature.sign(privateKey);
            assertThat(verify(algorithm, XmlWriter.toBytes(theirs))).isEqualTo(XML);
        }
    }

    private static Document withIds(String xml) throws Exception {
        Document document = org.apache.xml.security.utils.XMLUtils.read(new ByteArrayInputStream(bytes(xml)), true);
        document.getDocumentElement().setIdAttribute("ID", true);
        return document;
    }
}
