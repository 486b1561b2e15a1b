package org.pqtrust.saml;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.pqtrust.saml.Federation.IDP;
import static org.pqtrust.saml.Parties.ALICE;
import static org.pqtrust.saml.Parties.query;
import static org.pqtrust.testing.Edits.replace;
import static org.pqtrust.testing.Refusals.assertRefused;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.net.URLEncoder;
import java.security.Signature;
import java.util.Base64;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.zip.Deflater;
import java.util.zip.DeflaterInputStream;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.pqtrust.core.Algorithm;
import org.pqtrust.core.Reason;
import org.pqtrust.core.internal.shared.Handles;
import org.pqtrust.saml.Parties.Suite;
import org.pqtrust.testing.Edits;
import org.pqtrust.testing.TestKeys;
import org.pqtrust.xmldsig.internal.shared.Namespace;

class RedirectBindingTest {
    private static Parties redirecting(Suite suite) {
        Parties parties = new Parties(suite);
        parties.idpSettings = idp -> idp.prefer(Binding.REDIRECT).longestUrl(8000);
        return parties.connect();
    }

    private static String deflated(byte[] xml) throws IOException {
        byte[] bytes = new DeflaterInputStream(new ByteArrayInputStream(xml), new Deflater(9, true)).readAllBytes();
        return "SAMLRequest=" + URLEncoder.encode(Base64.getEncoder().encodeToString(bytes), UTF_8);
    }

    @ParameterizedTest
    @EnumSource(names = {"CLASSICAL", "PURE", "COMPOSITE"})
    void theSignatureCoversTheRequestItsRelayStateAndItsAlgorithm(Suite suite) {
        Parties parties = redirecting(suite);
        LoginRequest request = parties.sp.startLogin(
                IDP, LoginOptions.defaults().relayState("a b&c=*~é").passive());
        String query = query(request.message());
        Function<String, ThrowingCallable> verifying = text -> () -> parties.idp.verifyRequest(Incoming.query(text));
        String other = query(parties.sp.startLogin(IDP).message());

        assertRefused(Reason.SIGNATURE_INVALID, verifying.apply(replace(query, "RelayState=a", "RelayState=b")));
        assertRefused(Reason.SIGNATURE_INVALID, verifying.apply(other + "&Relay%53tate=added"));
        assertRefused(Reason.SIGNATURE_INVALID, verifying.apply(replace(query, "[^&]*", Edits.find(other, "[^&]*"))));
        assertRefused(Reason.SIGNATURE_MISSING, verifying.apply(replace(query, "&SigAlg.*", "")));
        assertRefused(Reason.SIGNATURE_MALFORMED, verifying.apply(replace(query, "&Signature.*", "")));
        assertRefused(Reason.MESSAGE_MALFORMED, verifying.apply(query + "&SAML%52equest=AAAA"));
        assertRefused(Reason.MESSAGE_MALFORMED, verifying.apply(query + "&SAMLResponse=AAAA"));
        assertRefused(
                Reason.ALGORITHM_REFUSED,
                verifying.apply(replace(
                        query,
                        "SigAlg=[^&]*",
                        "SigAlg=" + URLEncoder.encode(Namespace.DS.uri() + "hmac-sha1", UTF_8))));

        VerifiedRequest verified = parties.idp.verifyRequest(Incoming.query("tenant=1&" + query));
        assertThat(verified.signatureProtection()).contains(suite.protection);
        assertThat(parties.idp.respond(verified, ALICE).fields()).containsEntry("RelayState", "a b&c=*~é");
        assertRefused(Reason.REPLAYED, verifying.apply(query));
        assertThat(request.message().html()).contains("&amp;SigAlg=").doesNotContain("<form");
    }

    @ParameterizedTest
    @EnumSource
    void anInflateBombOrABrokenStreamIsRefused(Suite suite) throws IOException {
        IdentityProvider idp = redirecting(suite).idp;
        String bomb = deflated(new byte[(128 << 10) + 1]);
        assertRefused(Reason.LIMIT_EXCEEDED, () -> idp.verifyRequest(Incoming.query(bomb)));
        assertRefused(Reason.MESSAGE_MALFORMED, () -> idp.verifyRequest(Incoming.query("SAMLRequest=%2F%2F%2F%2F")));
        assertRefused(Reason.MESSAGE_MALFORMED, () -> idp.verifyRequest(Incoming.query(null)));
    }

    @ParameterizedTest
    @EnumSource(names = {"PURE", "COMPOSITE", "SEPARATE"})
    void whatAUrlCannotHoldGoesByPostOrIsExplained(Suite suite) {
        Parties parties = new Parties(suite);
        parties.idpSettings = idp -> idp.prefer(Binding.REDIRECT);
        assertThat(parties.connect().sp.startLogin(IDP).message().binding()).isEqualTo(Binding.POST);

        Parties stuck = new Parties(suite);
        stuck.idpMetadata = Parties.without(Binding.POST);
        assertRefused(Reason.BINDING_UNUSABLE, () -> stuck.connect().sp.startLogin(IDP));
        assertThatThrownBy(() -> stuck.sp.startLogin(IDP)).hasMessageContaining("longestUrl allows 2048");
    }

    @Test
    void aHybridPartySignsClassicallyForAnIdpThatHasNotMovedAndTakesOnlyUrls() {
        Parties parties = new Parties(Suite.CLASSICAL, Suite.SEPARATE);
        parties.idpMetadata =
                xml -> Parties.without(Binding.POST).apply(replace(xml, "<md:Extensions.*</md:Extensions>", ""));
        BrowserMessage request = parties.connect().sp.startLogin(IDP).message();
        assertThat(request.url()).contains("rsa-sha256").hasSizeLessThan(2048);
        // An IdP that does know the post-quantum key holds its floor in this binding too.
        assertRefused(Reason.CLASSICAL_NOT_ALLOWED, () -> parties.idp.verifyRequest(Parties.carry(request)));
    }

    @Test
    void sha1NeedsAllowLegacy() throws Exception {
        Parties parties = redirecting(Suite.CLASSICAL);
        String signed = replace(
                query(parties.sp.startLogin(IDP).message()),
                "SigAlg=.*",
                "SigAlg=" + URLEncoder.encode(Namespace.DS.uri() + "rsa-sha1", UTF_8));
        Signature signer = Signature.getInstance("SHA1withRSA");
        signer.initSign(Handles.of(TestKeys.key(Algorithm.RSA_2048, "sp")).key());
        signer.update(Edits.bytes(signed));
        Incoming request = Incoming.query(
                signed + "&Signature=" + URLEncoder.encode(Base64.getEncoder().encodeToString(signer.sign()), UTF_8));
        assertRefused(Reason.LEGACY_NOT_ALLOWED, () -> parties.idp.verifyRequest(request));
        Parties lenient = new Parties(Suite.CLASSICAL);
        lenient.spSettings = sp -> sp.policy(Parties.MOVING.allowLegacy());
        assertThat(lenient.connect().idp.verifyRequest(request).issuer()).isEqualTo(Federation.SP);
    }

    @Test
    void aResponseInAUrlIsRefused() {
        Parties parties = redirecting(Suite.PURE);
        String state = parties.sp.startLogin(IDP).state();
        assertRefused(
                Reason.MESSAGE_UNSUPPORTED, () -> parties.sp.finishLogin(Incoming.query("SAMLResponse=AAAA"), state));
    }

    @Test
    void anUnsignedRequestPassesOnlyWhileItsSenderIsClassicalAndPromisesNothing() {
        BiFunction<Suite, String, Parties> allowing = (suite, promise) -> {
            Parties parties = new Parties(suite);
            parties.spSettings = TrustedSp.Builder::allowUnsignedRequests;
            parties.spMetadata = xml -> xml.replace("AuthnRequestsSigned=\"true\"", promise);
            return parties.connect();
        };
        Parties parties = allowing.apply(Suite.CLASSICAL, "");
        String signed = Federation.xml(parties.sp.startLogin(IDP).message());
        Map<String, String> unsigned = Federation.field("SAMLRequest", Federation.unsigned(signed));
        assertThat(parties.idp.verifyRequest(unsigned).signatureProtection()).isEmpty();
        assertRefused(
                Reason.SIGNATURE_MISSING,
                () -> allowing.apply(Suite.SEPARATE, "").idp.verifyRequest(unsigned));
        assertRefused(
                Reason.SIGNATURE_MISSING,
                () -> allowing.apply(Suite.CLASSICAL, "AuthnRequestsSigned='1'")
                        .idp
                        .verifyRequest(unsigned));
        assertRefused(
                Reason.DIGEST_MISMATCH,
                () -> parties.idp.verifyRequest(Federation.field("SAMLRequest", replace(signed, "/acs", "/other"))));
        assertRefused(
                Reason.RECIPIENT_MISMATCH,
                () -> parties.idp.verifyRequest(
                        Federation.field("SAMLRequest", replace(Federation.unsigned(signed), "/acs", "/other"))));
    }
}
