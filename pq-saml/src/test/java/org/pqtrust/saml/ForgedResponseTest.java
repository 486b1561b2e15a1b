package org.pqtrust.saml;

import static org.pqtrust.saml.OpenLogin.NAME;
import static org.pqtrust.saml.OpenLogin.SEALED;
import static org.pqtrust.saml.OpenLogin.SIGNATURE;
import static org.pqtrust.saml.OpenLogin.encrypted;
import static org.pqtrust.saml.OpenLogin.forged;
import static org.pqtrust.saml.OpenLogin.sign;
import static org.pqtrust.saml.OpenLogin.stripped;
import static org.pqtrust.testing.Edits.bytes;
import static org.pqtrust.testing.Edits.find;
import static org.pqtrust.testing.Edits.replace;
import static org.pqtrust.testing.Edits.text;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;
import java.util.List;
import java.util.function.BiFunction;
import javax.crypto.spec.SecretKeySpec;
import org.apache.xml.security.signature.XMLSignature;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.pqtrust.core.PrivateCredential;
import org.pqtrust.core.PublicCredential;
import org.pqtrust.core.Reason;
import org.pqtrust.testing.TestKeys;
import org.pqtrust.xmldsig.Carrier;
import org.pqtrust.xmldsig.KeyHint;
import org.pqtrust.xmldsig.XmlSigner;
import org.pqtrust.xmlenc.XmlEncrypter;

/** Responses whose signatures are removed or replaced, or whose XML tries to mislead the parser. */
class ForgedResponseTest {
    /** Returns a response for another user, with each part that the identity provider signs signed by {@code signer}. */
    private static String forgery(OpenLogin login, BiFunction<String, Carrier, String> signer) {
        String assertion = stripped(forged(login.assertion()));
        String response =
                login.unsignedAround(login.signsAssertion() ? signer.apply(assertion, Carrier.SEALED) : assertion);
        return login.signsResponse() ? signer.apply(response, login.mode.carrier()) : response;
    }

    @ParameterizedTest
    @MethodSource(SigningMode.WITH_PARTS)
    void aResponseWithoutItsSignaturesIsRefused(SigningMode mode, SignedParts parts) {
        OpenLogin login = new OpenLogin(mode, parts);
        login.refuses(Reason.SIGNATURE_MISSING, stripped(login.genuine));
        login.refuses(Reason.SIGNATURE_MISSING, login.unsignedAround(encrypted(stripped(login.assertion()))));
        login.refuses(Reason.SIGNATURE_INVALID, replace(login.genuine, "(<ds:SignatureValue>)[^<]*", "$1"));
        login.refuses(Reason.SIGNATURE_MALFORMED, replace(login.genuine, "<ds:Reference .*?</ds:Reference>", ""));
        if (parts == SignedParts.BOTH) {
            login.refuses(Reason.DIGEST_MISMATCH, login.around(stripped(login.assertion())));
        }
        login.accepts(login.genuine);
    }

    @ParameterizedTest
    @EnumSource(SignedParts.class)
    void neitherHalfOfASeparateHybridStandsAlone(SignedParts parts) {
        for (SigningMode mode : List.of(SigningMode.SEALED, SigningMode.INLINE)) {
            OpenLogin login = new OpenLogin(mode, parts);
            String withoutClassical = replace(login.genuine, SIGNATURE, "");
            login.refuses(Reason.HYBRID_INCOMPLETE, withoutClassical);
            boolean inline = mode == SigningMode.INLINE && login.signsResponse();
            String half = find(withoutClassical, inline ? SIGNATURE : SEALED);
            login.refuses(Reason.DIGEST_MISMATCH, login.genuine.replace(half, ""));

            // The post-quantum signature, taken from its carrier and put in the place of the classical one.
            String bare = inline ? half : text(Base64.getDecoder().decode(find(half, ">([^<]+)<")));
            login.refuses(
                    Reason.HYBRID_INCOMPLETE,
                    login.genuine.replace(half, "").replace(find(login.genuine, SIGNATURE), bare));

            // Whoever breaks one of the two keys can sign anew with it.
            login.refuses(Reason.CLASSICAL_NOT_ALLOWED, forgery(login, with(key(mode, 0, "idp"))));
            login.refuses(Reason.PROTECTION_TOO_LOW, forgery(login, with(key(mode, 1, "idp"))));
            login.refuses(Reason.KEY_UNTRUSTED, forgery(login, with(key(mode, 0, "idp"), key(mode, 1, "stranger"))));
            login.refuses(Reason.KEY_UNTRUSTED, forgery(login, with(key(mode, 0, "stranger"), key(mode, 1, "idp"))));
            login.accepts(login.genuine);
        }
    }

    private static PrivateCredential key(SigningMode mode, int half, String party) {
        return TestKeys.key(mode.keys.get(half), party);
    }

    private static BiFunction<String, Carrier, String> with(PrivateCredential... keys) {
        return (xml, carrier) ->
                text(XmlSigner.builder().signWith(keys).carrier(carrier).build().sign(bytes(xml)));
    }

    @ParameterizedTest
    @MethodSource(SigningMode.WITH_PARTS)
    void aKeyInKeyInfoIsNeverTrusted(SigningMode mode, SignedParts parts) {
        OpenLogin login = new OpenLogin(mode, parts);
        for (KeyHint hint : List.of(KeyHint.CERTIFICATE, KeyHint.PUBLIC_KEY)) {
            String forgery = forgery(login, (xml, carrier) -> sign(xml, mode.keys, "stranger", carrier, hint));
            login.refuses(Reason.KEY_UNTRUSTED, forgery);
            String trusted = find(login.genuine, "<ds:X509Data>.*?</ds:X509Data>");
            login.refuses(Reason.SIGNATURE_INVALID, replace(forgery, "</ds:KeyInfo>", trusted + "</ds:KeyInfo>"));
        }
        login.accepts(login.genuine);
    }

    @ParameterizedTest
    @MethodSource(SigningMode.WITH_PARTS)
    void anHmacKeyedWithThePublicKeyIsRefused(SigningMode mode, SignedParts parts) throws Exception {
        OpenLogin login = new OpenLogin(mode, parts);
        PublicCredential trusted = key(mode, 0, "idp").publicCredential();
        String unsigned = stripped(forged(login.genuine));
        for (byte[] secret : List.of(
                trusted.publicKey().getEncoded(), trusted.certificates().get(0).getEncoded())) {
            for (String method : List.of(XMLSignature.ALGO_ID_MAC_HMAC_SHA1, XMLSignature.ALGO_ID_MAC_HMAC_SHA256)) {
                SantuarioSigner signer = new SantuarioSigner(method, new SecretKeySpec(secret, "HMAC"), "saml2");
                login.refuses(
                        Reason.ALGORITHM_REFUSED,
                        signer.sign(unsigned, login.signsResponse() ? "Response" : "Assertion"));
            }
        }
        login.accepts(login.genuine);
    }

    @ParameterizedTest
    @MethodSource(SigningMode.WITH_PARTS)
    void aCommentNeverShortensTheName(SigningMode mode, SignedParts parts) {
        // No signature covers a comment, so the login succeeds, and must give the whole name.
        for (String name : List.of(NAME.replace(".evil", "<!---->.evil"), NAME.replace("@", "<!--a-->@<!--b-->"))) {
            OpenLogin clear = new OpenLogin(mode, parts);
            clear.accepts(replace(clear.genuine, NAME, name));
            OpenLogin secret = new OpenLogin(mode, parts);
            secret.accepts(
                    secret.signResponse(secret.unsignedAround(encrypted(replace(secret.assertion(), NAME, name)))));
        }
        OpenLogin login = new OpenLogin(mode, parts);
        for (String suffix : List.of("<!--.evil.example-->", "<?x .evil.example?>", "<?x?>.evil.example")) {
            login.refuses(Reason.DIGEST_MISMATCH, replace(login.genuine, "\\.evil\\.example", suffix));
        }
        login.accepts(replace(login.genuine, "\\.evil\\.example", "<![CDATA[$0]]>"));
    }

    @ParameterizedTest
    @MethodSource(SigningMode.WITH_PARTS)
    void noEntityIsExpanded(SigningMode mode, SignedParts parts, @TempDir Path folder) throws IOException {
        OpenLogin login = new OpenLogin(mode, parts);
        StringBuilder laughs = new StringBuilder("<!ENTITY e0 'ha'>");
        for (int i = 1; i <= 10; i++) {
            laughs.append("<!ENTITY e%d '%s'>".formatted(i, ("&e" + (i - 1) + ";").repeat(10)));
        }
        // The last two expand to what was signed, so only the refusal of the DTD stops them.
        for (String entities : List.of(
                laughs.toString(),
                "<!ENTITY e10 '" + NAME + "'>",
                "<!ENTITY e10 SYSTEM '"
                        + Files.writeString(folder.resolve("name"), NAME).toUri() + "'>")) {
            String doctype = "<!DOCTYPE x [" + entities + "]>";
            login.refuses(Reason.DTD_FORBIDDEN, doctype + replace(login.genuine, NAME, "&e10;"));
            String data = text(XmlEncrypter.builder()
                    .encryptTo(Federation.theirs(OpenLogin.ONE_LAYER, "sp-encryption"))
                    .build()
                    .encryptBytes(bytes(doctype + replace(login.assertion(), NAME, "&e10;"))));
            login.refuses(Reason.DECRYPTION_FAILED, login.signResponse(login.unsignedAround(OpenLogin.wrapped(data))));
        }
        login.accepts(login.genuine);
    }
}
