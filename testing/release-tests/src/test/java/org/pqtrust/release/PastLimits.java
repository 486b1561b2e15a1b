package org.pqtrust.release;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.security.cert.X509Certificate;
import java.util.Base64;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.Deflater;
import java.util.zip.DeflaterOutputStream;
import org.bouncycastle.asn1.ASN1Encodable;
import org.bouncycastle.asn1.ASN1TaggedObject;
import org.bouncycastle.asn1.BERTags;
import org.bouncycastle.asn1.DEROctetString;
import org.bouncycastle.asn1.DERSet;
import org.bouncycastle.asn1.DERTaggedObject;
import org.bouncycastle.asn1.cms.SignedData;
import org.bouncycastle.asn1.misc.MiscObjectIdentifiers;
import org.bouncycastle.asn1.misc.ScryptParams;
import org.bouncycastle.asn1.nist.NISTObjectIdentifiers;
import org.bouncycastle.asn1.pkcs.ContentInfo;
import org.bouncycastle.asn1.pkcs.EncryptedPrivateKeyInfo;
import org.bouncycastle.asn1.pkcs.EncryptionScheme;
import org.bouncycastle.asn1.pkcs.KeyDerivationFunc;
import org.bouncycastle.asn1.pkcs.MacData;
import org.bouncycastle.asn1.pkcs.PBES2Parameters;
import org.bouncycastle.asn1.pkcs.PKCSObjectIdentifiers;
import org.bouncycastle.asn1.pkcs.Pfx;
import org.bouncycastle.asn1.x509.AlgorithmIdentifier;
import org.bouncycastle.asn1.x509.DigestInfo;
import org.pqtrust.core.Algorithm;
import org.pqtrust.core.CredentialGenerator;
import org.pqtrust.core.KeyFiles;
import org.pqtrust.core.Limits;
import org.pqtrust.core.PqTrustException;
import org.pqtrust.core.PrivateCredential;
import org.pqtrust.core.PublicCredential;
import org.pqtrust.core.Reason;
import org.pqtrust.core.internal.shared.Certificates;
import org.pqtrust.core.internal.shared.Der;
import org.pqtrust.emrtd.ChipFiles;
import org.pqtrust.emrtd.MasterList;
import org.pqtrust.emrtd.TrustMaterial;
import org.pqtrust.emrtd.internal.batch.HolderTable;
import org.pqtrust.pki.CertificateAuthority;
import org.pqtrust.pki.CertificateFiles;
import org.pqtrust.pki.CertificateProfile;
import org.pqtrust.pki.ChainValidator;
import org.pqtrust.pki.RevocationList;
import org.pqtrust.saml.Authentication;
import org.pqtrust.saml.BrowserMessage;
import org.pqtrust.saml.IdentityProvider;
import org.pqtrust.saml.Incoming;
import org.pqtrust.saml.LoginOptions;
import org.pqtrust.saml.Metadata;
import org.pqtrust.saml.ServiceProvider;
import org.pqtrust.saml.TrustedSp;
import org.pqtrust.testing.Edits;
import org.pqtrust.xmldsig.KeyHint;
import org.pqtrust.xmldsig.XmlSigner;
import org.pqtrust.xmldsig.XmlVerifier;
import org.pqtrust.xmldsig.internal.canonical.SignedInfos;
import org.pqtrust.xmldsig.internal.shared.SignatureMethod;
import org.pqtrust.xmldsig.internal.shared.XmlParser;
import org.pqtrust.xmldsig.internal.shared.XmlWriter;
import org.pqtrust.xmlenc.XmlDecrypter;
import org.pqtrust.xmlenc.XmlEncrypter;
import org.w3c.dom.Document;
import org.w3c.dom.Element;

/**
 * Gives a reader input just past each limit of docs/reference/limits.md, and prints a line for each: the outcome, the milliseconds
 * that the refusal took, and the limit. {@link LimitsTest} runs it in a small heap.
 */
final class PastLimits {
    private static final int MIB = 1 << 20;

    private final Path scratch;
    private final XmlVerifier verifier = Samples.verifier().allowPartial().build();
    private final XmlDecrypter decrypter = Samples.decrypter().build();
    private final ServiceProvider sp = Samples.serviceProvider()
            .trust(Metadata.load(Samples.ROOT.resolve("saml/idp.xml")), (id, idp) -> idp.allowUnsolicited())
            .build();
    private final IdentityProvider idp = Samples.identityProvider()
            .logoutUrl(Samples.IDP + "/logout")
            .trust(Metadata.load(Samples.ROOT.resolve("saml/sp.xml")))
            .build();
    private final XmlSigner signer = XmlSigner.builder()
            .signWith(Samples.key("ml-dsa-44"))
            .keyHint(KeyHint.NONE)
            .build();

    private final ChainValidator validator = ChainValidator.builder()
            .trust(Samples.certificate("ml-dsa-44").certificates())
            .allowMissingCrls()
            .build();

    private PastLimits(Path scratch) {
        this.scratch = scratch;
    }

    public static void main(String[] args) throws IOException {
        PastLimits cases = new PastLimits(Path.of(args[0]));
        cases.xml();
        cases.encryption();
        cases.saml();
        cases.metadata();
        cases.files();
        cases.passports();
        PastPasskeyLimits.all();
        PastServerLimits.answers(cases.scratch);
        PastServerLimits.hub(cases.scratch);
    }

    static <T> void past(String limit, T input, Consumer<T> reader) {
        past(limit, Reason.LIMIT_EXCEEDED, input, reader);
    }

    static <T> void past(String limit, Reason expected, T input, Consumer<T> reader) {
        long start = System.nanoTime();
        Object outcome = "accepted";
        try {
            reader.accept(input);
        } catch (PqTrustException e) {
            outcome = e.reason();
        }
        report(limit, expected, outcome, start);
    }

    static void report(String limit, Object expected, Object outcome, long start) {
        System.out.println((expected.equals(outcome) ? "refused" : outcome) + " "
                + (System.nanoTime() - start) / 1_000_000 + " " + limit);
    }

    private static String text(String sample) {
        return new String(Samples.bytes(sample), UTF_8);
    }

    private static String repeated(String xml, String part, int count) {
        String found = Edits.find(xml, "(" + part + ")");
        return xml.replace(found, found.repeat(count));
    }

    static String numbered(String form, int count) {
        return IntStream.range(0, count).mapToObj(form::formatted).collect(Collectors.joining());
    }

    private Path sparse(long bytes) throws IOException {
        Path file = Files.createTempFile(scratch, "large", "");
        try (RandomAccessFile out = new RandomAccessFile(file.toFile(), "rw")) {
            out.setLength(bytes + 1);
        }
        return file;
    }

    private void xml() throws IOException {
        Consumer<String> verify = xml -> verifier.verify(Edits.bytes(xml));
        String signed = text("xml/signed-ml-dsa-44.xml");
        past("document", sparse(512L * MIB), verifier::verify);
        past("depth", "<a>".repeat(1_000_000), verify);
        past("references", repeated(text("xml/signed-part.xml"), "<ds:Reference .*</ds:Reference>", 31), verify);
        // Transforms are read only once their signature has verified.
        Document six = XmlParser.parse(
                Edits.bytes(repeated(signed, "<ds:Transform .*?</ds:Transform>", 5)), MIB, Limits.defaults());
        byte[] info = SignedInfos.canonicalize(
                (Element) six.getElementsByTagName("ds:SignedInfo").item(0));
        six.getElementsByTagName("ds:SignatureValue")
                .item(0)
                .setTextContent(Base64.getEncoder()
                        .encodeToString(
                                SignatureMethod.forKey(Algorithm.ML_DSA_44).sign(Samples.key("ml-dsa-44"), info)));
        past("transforms", XmlWriter.toBytes(six), verifier::verify);
        past("signatures", repeated(text("xml/signed-part.xml"), "<ds:Signature .*</ds:Signature>", 17), verify);
        past("attributes", "<a" + numbered(" a%d=''", 100_000) + "/>", verify);
        past("namespaces", ("<a" + numbered(" xmlns:p%d='urn:x'", 200) + ">").repeat(2), verify);
        past("name", "<" + "a".repeat(MIB) + "/>", verify);
        past(
                "inclusive namespaces",
                signed.replaceFirst(
                        "(exc-c14n#\">)",
                        "$1<e:InclusiveNamespaces xmlns:e='http://www.w3.org/2001/10/xml-exc-c14n#' PrefixList='"
                                + "a ".repeat(1000) + "'/>"),
                verify);
        past("SignedInfo", signed.replace("<ds:SignedInfo>", "<ds:SignedInfo>" + " ".repeat(MIB)), verify);
        past(
                "canonical content",
                signed.replace("<order ", "<order xmlns:p='urn:" + "x".repeat(900) + "' ")
                        .replace("</note>", "<p:a/>".repeat(200_000) + "</note>"),
                verify);
        past(
                "key names",
                repeated(text("xml/signed-sealed.xml"), "<ds:X509Certificate>.*?</ds:X509Certificate>", 101)
                        .replace("<ds:SignedInfo>", "<ds:SignedInfo> "),
                verify);
    }

    private void encryption() {
        Consumer<String> decrypt = xml -> decrypter.decrypt(Edits.bytes(xml));
        String part = text("xml/encrypted-ml-kem-768.xml").replaceFirst("<\\?xml[^>]*>", "");
        past("encrypted parts", "<a>" + part.repeat(1001) + "</a>", decrypt);
        past("wrapped keys", repeated(part, "<xenc:EncryptedKey .*</xenc:EncryptedKey>", 17), decrypt);
        past(
                "shared namespaces",
                "<a" + numbered(" xmlns:p%d='urn:" + "\"".repeat(900) + "'", 200) + ">" + part.repeat(1000) + "</a>",
                decrypt);
        PublicCredential[] five = Stream.of("ml-kem-768", "x25519", "x-wing", "bike-l1", "rsa-2048")
                .map(Samples::certificate)
                .toArray(PublicCredential[]::new);
        past(
                "layers",
                XmlEncrypter.builder()
                        .encryptTo(five)
                        .limits(Limits.defaults().withLayers(5))
                        .build()
                        .encrypt(Samples.bytes("xml/order.xml")),
                decrypter::decrypt);
    }

    private void saml() throws IOException {
        Consumer<byte[]> respond = xml -> sp.finishUnsolicitedLogin(Samples.form("SAMLResponse", xml));
        past("SAML message", new byte[4 * MIB + 1], respond);
        ByteArrayOutputStream bomb = new ByteArrayOutputStream();
        try (OutputStream out = new DeflaterOutputStream(bomb, new Deflater(9, true))) {
            out.write(new byte[16 * MIB]);
        }
        past(
                "inflated message",
                SampleHub.encode(Samples.form("SAMLRequest", bomb.toByteArray())),
                query -> idp.verifyRequest(Incoming.query(query)));
        past("form fields", numbered("f%d=&", 100_000), BrowserMessage::parseBody);
        String request = Edits.text(Base64.getDecoder()
                        .decode(sp.startLogin(Samples.IDP).message().fields().get("SAMLRequest")))
                .replaceFirst("<ds:Signature .*</ds:Signature>", "");
        past(
                "RelayState",
                Map.of(
                        "SAMLRequest",
                        Base64.getEncoder().encodeToString(signer.sign(Edits.bytes(request))),
                        "RelayState",
                        "r".repeat(4097)),
                idp::verifyRequest);
        IdentityProvider byPath = Samples.identityProvider()
                .trust(TrustedSp.builder(Samples.SP)
                        .consumerUrl(Samples.SP + "/acs")
                        .certifiedBy(validator, "CN=sp")
                        .build())
                .build();
        XmlSigner certified = XmlSigner.builder()
                .signWith(Samples.key("ml-dsa-44"))
                .keyHint(KeyHint.CERTIFICATE)
                .build();
        past(
                "certificates in a signature",
                repeated(
                        Edits.text(certified.sign(Edits.bytes(request))),
                        "<ds:X509Certificate>.*?</ds:X509Certificate>",
                        11),
                xml -> byPath.verifyRequest(Samples.form("SAMLRequest", Edits.bytes(xml))));
        past(
                "elements in a request",
                signer.sign(Edits.bytes(request.replace(
                        "</saml2p:AuthnRequest>", "<saml2p:X/>".repeat(100_000) + "</saml2p:AuthnRequest>"))),
                xml -> idp.verifyRequest(Samples.form("SAMLRequest", xml)));
        past(
                "elements in an assertion",
                idp.startLogin(
                                Samples.SP,
                                Authentication.of("a")
                                        .withAttribute(
                                                "a",
                                                Collections.nCopies(50_001, "").toArray(String[]::new)),
                                null)
                        .fields(),
                sp::finishUnsolicitedLogin);
        String logout =
                "<p:LogoutRequest xmlns:p='urn:oasis:names:tc:SAML:2.0:protocol' xmlns='urn:oasis:names:tc:SAML:2.0:assertion' ID='a' Version='2.0' IssueInstant='%s' Destination='%s/logout'><Issuer>%s</Issuer><NameID>a</NameID>%s</p:LogoutRequest>"
                        .formatted(
                                Samples.THEN.instant(),
                                Samples.IDP,
                                Samples.SP,
                                numbered("<p:SessionIndex>%d</p:SessionIndex>", 65));
        past(
                "session indexes",
                signer.sign(Edits.bytes(logout)),
                xml -> idp.logout().verify(Incoming.form(Samples.form("SAMLRequest", xml))));
        past(
                "suspended request",
                idp.verifyRequest(sp.startLogin(
                                Samples.IDP, LoginOptions.defaults().requireContextClass("urn:" + "c".repeat(8192)))
                        .message()
                        .fields()),
                idp::suspend);
    }

    private void metadata() throws IOException {
        Consumer<String> load = xml -> {
            Metadata metadata = Metadata.loader().parse(Edits.bytes(xml));
            metadata.identityProvider(Samples.IDP);
            // A part past a limit is refused on its own.
            metadata.omitted().values().forEach(reasons -> {
                throw reasons.get(0);
            });
        };
        String entity = text("saml/idp-classical.xml");
        UnaryOperator<String> scoped = pattern -> entity.replace(
                "</md:Extensions>",
                "<Scope xmlns='urn:mace:shibboleth:metadata:1.0' regexp='true'>" + pattern
                        + "</Scope></md:Extensions>");
        past("metadata", sparse(512L * MIB), Metadata::load);
        past("scope", scoped.apply("a".repeat(257)), load);
        past("repeats in a scope", scoped.apply("((a{999}){999}){999}"), load);
        past("hidden repeats", scoped.apply("((a{999})\\Q\\E{999})\\Q\\E{999}"), load);
        past("compiled scopes", repeated(scoped.apply("a{900}"), "<Scope .*</Scope>", 10_000), load);
        past("compiled scope", scoped.apply("((((a?)))){999}"), load);
        past("signing methods", repeated(entity, "<alg:SigningMethod [^>]*></alg:SigningMethod>", 10_000), load);
        past("keys in a role", repeated(entity, "<md:KeyDescriptor.*</md:KeyDescriptor>", 33), load);
    }

    private void files() throws IOException {
        past("key file", sparse(16L * MIB), KeyFiles::readPrivate);
        PrivateCredential issuer = Samples.key("ecdsa-p256");
        List<X509Certificate> many = IntStream.range(0, 2001)
                .mapToObj(i -> CredentialGenerator.of(Algorithm.ED25519, "CN=" + i)
                        .issuedBy(issuer)
                        .publicCredential()
                        .certificates()
                        .get(0))
                .toList();
        IntFunction<byte[]> bundle = count -> Edits.bytes(many.stream()
                .limit(count)
                .map(certificate -> "-----BEGIN CERTIFICATE-----\n"
                        + Base64.getMimeEncoder().encodeToString(Certificates.encode(certificate))
                        + "\n-----END CERTIFICATE-----\n")
                .collect(Collectors.joining()));
        past("certificates with a key", bundle.apply(101), KeyFiles::parsePublic);
        past("certificates in a bundle", bundle.apply(2001), CertificateFiles::parse);
        MacData mac = new MacData(
                new DigestInfo(new AlgorithmIdentifier(NISTObjectIdentifiers.id_sha512), new byte[64]),
                new byte[8],
                Integer.MAX_VALUE);
        past(
                "password iterations",
                Der.encode(new Pfx(
                        new ContentInfo(PKCSObjectIdentifiers.data, new DEROctetString(new byte[] {0x30, 0})), mac)),
                KeyFiles::parsePublic);
        PBES2Parameters scrypt = new PBES2Parameters(
                new KeyDerivationFunc(MiscObjectIdentifiers.id_scrypt, new ScryptParams(new byte[8], 1 << 24, 8, 1)),
                new EncryptionScheme(NISTObjectIdentifiers.id_aes256_CBC, new DEROctetString(new byte[16])));
        past(
                "scrypt's cost",
                Der.encode(new EncryptedPrivateKeyInfo(
                        new AlgorithmIdentifier(PKCSObjectIdentifiers.id_PBES2, scrypt), new byte[32])),
                key -> KeyFiles.parsePrivate(key, Samples.PASSWORD.toCharArray()));
        past("CRLs", sparse(64L * MIB), RevocationList::read);

        past("certificates to validate", many.subList(0, 101), validator::validate);
        past(
                "certificates in a path",
                Reason.CHAIN_UNTRUSTED,
                path(11),
                path -> ChainValidator.builder()
                        .trust(path.subList(10, 11))
                        .allowMissingCrls()
                        .build()
                        .validate(path));
    }

    /** Returns a valid path of authorities, the root last. */
    private List<X509Certificate> path(int length) {
        CertificateAuthority last = CertificateAuthority.in(scratch.resolve("ca" + length))
                .createRoot(
                        Algorithm.ML_DSA_44,
                        "CN=" + length,
                        CertificateProfile.root().pathLength(length));
        for (int left = length - 1; left > 0; left--) {
            last = CertificateAuthority.in(scratch.resolve("ca" + left))
                    .createUnder(
                            last,
                            Algorithm.ML_DSA_44,
                            "CN=" + left,
                            CertificateProfile.intermediate().pathLength(left));
        }
        return last.chain();
    }

    private void passports() throws IOException {
        past("master list", new byte[64 * MIB + 1], bytes -> MasterList.verify(bytes, validator, Samples.ANY));
        past("holders", sparse(64L * MIB), HolderTable::read);
        past("trusted CSCAs", sparse(256L * MIB), TrustMaterial::read);
        Path folder = Samples.copy("passports/pure/chip", scratch);
        ChipFiles chip = ChipFiles.read(folder);
        ContentInfo info =
                ContentInfo.getInstance(ASN1TaggedObject.getInstance(chip.sod()).getExplicitBaseObject());
        SignedData sod = SignedData.getInstance(info.getContent());
        SignedData crowded = new SignedData(
                sod.getDigestAlgorithms(),
                sod.getEncapContentInfo(),
                new DERSet(Collections.nCopies(17, sod.getCertificates().getObjectAt(0))
                        .toArray(ASN1Encodable[]::new)),
                null,
                sod.getSignerInfos());
        byte[] file = Der.encode(
                new DERTaggedObject(true, BERTags.APPLICATION, 23, new ContentInfo(info.getContentType(), crowded)));
        past(
                "certificates in EF.SOD",
                ChipFiles.of(null, file, chip.dataGroups()),
                Samples.inspector().build()::verify);
        Files.move(sparse(16L * MIB), folder.resolve("EF.DG2"), StandardCopyOption.REPLACE_EXISTING);
        past("chip's file", folder, ChipFiles::read);
    }
}
