package org.pqtrust.release.fuzz;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.net.URI;
import java.util.Base64;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import org.pqtrust.cli.saml.audit.Audit;
import org.pqtrust.cli.saml.audit.CsvReport;
import org.pqtrust.cli.saml.audit.HtmlReport;
import org.pqtrust.cli.saml.audit.JsonReport;
import org.pqtrust.cli.saml.audit.TextReport;
import org.pqtrust.core.Limits;
import org.pqtrust.core.PrivateCredential;
import org.pqtrust.release.ForgetfulStore;
import org.pqtrust.release.SampleHub;
import org.pqtrust.release.Samples;
import org.pqtrust.saml.Authentication;
import org.pqtrust.saml.Binding;
import org.pqtrust.saml.BrowserMessage;
import org.pqtrust.saml.EncryptedPart;
import org.pqtrust.saml.IdentityProvider;
import org.pqtrust.saml.Incoming;
import org.pqtrust.saml.LoginFailure;
import org.pqtrust.saml.LoginOptions;
import org.pqtrust.saml.LoginRequest;
import org.pqtrust.saml.LogoutResult;
import org.pqtrust.saml.Metadata;
import org.pqtrust.saml.SamlSession;
import org.pqtrust.saml.ServiceProvider;
import org.pqtrust.saml.SignedParts;
import org.pqtrust.saml.TrustedIdp;
import org.pqtrust.saml.TrustedSp;
import org.pqtrust.saml.VerifiedRequest;
import org.pqtrust.saml.internal.artifact.Artifact;
import org.pqtrust.xmldsig.KeyHint;
import org.pqtrust.xmldsig.XmlSigner;

/** A partner is outside too, so most entries sign what the fuzzer made, to reach the code behind the signature. */
final class SamlTargets {
    static final PrivateCredential KEY = Samples.key("ecdsa-p256");
    static final XmlSigner SIGNER = XmlSigner.builder()
            .signWith(KEY)
            .keyHint(KeyHint.NONE)
            .policy(Samples.ANY)
            .build();
    static final Authentication USER = Authentication.of("alice")
            .withAttribute("role", "staff", "member")
            .withNameIdFormat("urn:format")
            .withSessionNotOnOrAfter(Samples.THEN.instant().plusSeconds(60));

    private SamlTargets() {}

    static ServiceProvider sp(Binding binding) {
        return serviceProvider().trust(trustedIdp(binding).build()).build();
    }

    static ServiceProvider.Builder serviceProvider() {
        return ServiceProvider.builder()
                .entityId(Samples.SP)
                .consumerUrl(Samples.SP + "/acs")
                .signWith(KEY)
                .decryptWith(Samples.key("ml-kem-768"))
                .clock(Samples.THEN)
                .logoutUrl(Samples.SP + "/logout")
                .offerEncryptionKeys()
                .store(new ForgetfulStore(UnaryOperator.identity()));
    }

    static TrustedIdp.Builder trustedIdp(Binding binding) {
        return TrustedIdp.builder(Samples.IDP)
                .loginUrl(Samples.IDP + "/login", binding)
                .logoutUrl(Samples.IDP + "/logout", binding)
                .longestUrl(20_000)
                .signingKeys(KEY.publicCredential(), Samples.certificate("ml-dsa-44"))
                .policy(Samples.ANY)
                .allowUnsolicited();
    }

    static IdentityProvider idp(UnaryOperator<TrustedSp.Builder> change) {
        return IdentityProvider.builder()
                .entityId(Samples.IDP)
                .loginUrl(Samples.IDP + "/login")
                .signWith(KEY)
                .clock(Samples.THEN)
                .logoutUrl(Samples.IDP + "/logout")
                .artifactUrl(Samples.IDP + "/artifact")
                .store(new ForgetfulStore(UnaryOperator.identity()))
                .trust(change.apply(TrustedSp.builder(Samples.SP)
                                .consumerUrl(Samples.SP + "/acs")
                                .logoutUrl(Samples.SP + "/logout", Binding.POST)
                                .signingKeys(KEY.publicCredential(), Samples.certificate("ml-dsa-44"))
                                .policy(Samples.ANY))
                        .build())
                .build();
    }

    static byte[] unsigned(BrowserMessage message) {
        String xml = new String(
                Base64.getDecoder()
                        .decode(message.fields()
                                .getOrDefault("SAMLResponse", message.fields().get("SAMLRequest"))),
                UTF_8);
        return xml.replaceAll("(?s)<ds:Signature[ >].*?</ds:Signature>", "").getBytes(UTF_8);
    }

    private static Incoming signed(String field, byte[] xml) {
        return Incoming.form(Samples.form(field, SIGNER.sign(xml)));
    }

    static List<Entry> responses() {
        ServiceProvider sp = sp(Binding.POST);
        IdentityProvider idp = idp(partner -> partner.signedParts(SignedParts.RESPONSE));
        IdentityProvider encrypting = idp(partner -> partner.signedParts(SignedParts.RESPONSE)
                .encryptionKeys(Samples.certificate("ml-kem-768"))
                .encryptedParts(EncryptedPart.NAME_ID, EncryptedPart.ATTRIBUTES));
        LoginRequest request = sp.startLogin(Samples.IDP);
        VerifiedRequest verified = idp.verifyRequest(request.message().fields());
        return List.of(
                Entry.ofSamples(
                        "saml/response.*",
                        bytes -> assertThat(sp.finishUnsolicitedLogin(Samples.form("SAMLResponse", bytes))
                                        .nameId())
                                .isEqualTo("alice")),
                new Entry(
                        List.of(
                                unsigned(idp.startLogin(Samples.SP, USER, null)),
                                unsigned(encrypting.startLogin(Samples.SP, USER, null))),
                        bytes -> sp.finishUnsolicitedLogin(Samples.form("SAMLResponse", SIGNER.sign(bytes)))
                                .session()),
                new Entry(
                        List.of(
                                unsigned(idp.respond(verified, USER)),
                                unsigned(idp.refuse(verified, LoginFailure.NO_PASSIVE))),
                        bytes -> sp.finishLogin(signed("SAMLResponse", bytes), request.state())));
    }

    static List<Entry> requests() {
        ServiceProvider sp = sp(Binding.POST);
        IdentityProvider idp = idp(TrustedSp.Builder::allowUnsignedRequests);
        LoginOptions options = LoginOptions.defaults()
                .forceAuthn()
                .requireContextClass("urn:context")
                .requireNameIdFormat("urn:format")
                .relayState("state");
        BrowserMessage logout = sp.logout().start(SamlSession.of(Samples.IDP, USER.withSessionIndex("s1")), null);
        BrowserMessage answer =
                idp.logout().answer(idp.logout().verify(Incoming.form(logout.fields())), LogoutResult.COMPLETE);
        Consumer<VerifiedRequest> respond = request ->
                idp.respond(request, USER.withContextClass("urn:context").withAuthnInstant(Samples.THEN.instant()));
        String resolve = """
<p:ArtifactResolve xmlns:p="urn:oasis:names:tc:SAML:2.0:protocol" ID="a" Version="2.0" IssueInstant="%s">\
<Issuer xmlns="urn:oasis:names:tc:SAML:2.0:assertion">%s</Issuer><p:Artifact>%s</p:Artifact></p:ArtifactResolve>\
""".formatted(Samples.THEN.instant(), Samples.SP, Artifact.create(Samples.IDP));
        UnaryOperator<String> envelope =
                body -> "<s:Envelope xmlns:s=\"http://schemas.xmlsoap.org/soap/envelope/\"><s:Body>" + body
                        + "</s:Body></s:Envelope>";
        return List.of(
                new Entry(
                        List.of(unsigned(sp.startLogin(Samples.IDP, options).message())),
                        bytes -> respond.accept(idp.verifyRequest(signed("SAMLRequest", bytes)))),
                Entry.ofText(
                        List.of(URI.create(sp(Binding.REDIRECT)
                                        .startLogin(Samples.IDP, options)
                                        .message()
                                        .url())
                                .getRawQuery()),
                        query -> idp.verifyRequest(Incoming.query(query))),
                Entry.ofText(
                        List.of(SampleHub.encode(
                                sp.startLogin(Samples.IDP).message().fields())),
                        body -> idp.verifyRequest(BrowserMessage.parseBody(body))),
                new Entry(
                        List.of(unsigned(logout)),
                        bytes -> idp.logout()
                                .answer(idp.logout().verify(signed("SAMLRequest", bytes)), LogoutResult.COMPLETE)),
                new Entry(List.of(unsigned(answer)), bytes -> sp.logout().finish(signed("SAMLResponse", bytes))),
                Entry.ofText(
                        List.of(resolve),
                        xml -> idp.resolveArtifact(envelope.apply(new String(SIGNER.sign(xml.getBytes(UTF_8)), UTF_8)
                                        .replaceFirst("^<\\?xml[^>]*>", ""))
                                .getBytes(UTF_8))),
                Entry.ofText(
                        List.of(envelope.apply(new String(SIGNER.sign(resolve.getBytes(UTF_8)), UTF_8))),
                        xml -> idp.resolveArtifact(xml.getBytes(UTF_8))));
    }

    static List<Entry> metadata() {
        String entity = new String(Samples.bytes("saml/idp-classical.xml"), UTF_8)
                .replaceFirst("<\\?xml[^>]*>", "")
                .replaceFirst(" ID=\"\\w+\"", "")
                .replaceAll("(<alg:SigningMethod [^>]*>(</alg:SigningMethod>)?){3,}", "$1");
        String extended = entity.replace(Samples.IDP + "\"", "urn:other\"").replaceFirst("<alg:DigestMethod", """
<s:Scope xmlns:s="urn:mace:shibboleth:metadata:1.0" regexp="true">.*\\\\.example\\\\.org</s:Scope>\
<u:UIInfo xmlns:u="urn:oasis:names:tc:SAML:metadata:ui"><u:DisplayName xml:lang="en">Other</u:DisplayName></u:UIInfo>$0""");
        List<byte[]> seeds = List.of(
                Samples.bytes("saml/sp.xml"),
                ("<md:EntitiesDescriptor xmlns:md=\"urn:oasis:names:tc:SAML:2.0:metadata\" ID=\"f\" validUntil=\"2027-01-01T00:00:00Z\" cacheDuration=\"PT1H\">"
                                + entity + extended + "</md:EntitiesDescriptor>")
                        .getBytes(UTF_8));
        Consumer<Metadata> use = metadata -> {
            metadata.identityProviderNames()
                    .keySet()
                    .forEach(id ->
                            metadata.identityProvider(id).policy(Samples.ANY).build());
            metadata.entityIds().stream()
                    .filter(id -> !metadata.identityProviderNames().containsKey(id))
                    .forEach(id ->
                            metadata.serviceProvider(id).policy(Samples.ANY).build());
        };
        Metadata.Loader signed = Metadata.loader()
                .clock(Samples.THEN)
                .signedBy(KEY.publicCredential())
                .policy(Samples.ANY);
        return List.of(
                new Entry(
                        seeds,
                        bytes ->
                                use.accept(Metadata.loader().clock(Samples.THEN).parse(bytes))),
                new Entry(seeds, bytes -> use.accept(signed.parse(SIGNER.sign(bytes)))),
                new Entry(
                        List.of(SIGNER.sign(seeds.get(1))),
                        bytes -> assertThat(signed.parse(bytes).entityIds()).containsOnly(Samples.IDP, "urn:other")),
                new Entry(seeds, bytes -> {
                    Audit audit = Audit.of(bytes, List.of(), Samples.ANY, Samples.THEN.instant(), Limits.defaults());
                    List.of(
                            HtmlReport.of(audit, "feed"),
                            CsvReport.of(audit),
                            JsonReport.of(audit),
                            TextReport.of(audit));
                }));
    }
}
