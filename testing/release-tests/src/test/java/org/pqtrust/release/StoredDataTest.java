package org.pqtrust.release;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.entry;
import static org.pqtrust.testing.Refusals.assertRefused;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.math.BigInteger;
import java.nio.file.Path;
import java.security.cert.CRLReason;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.pqtrust.core.Algorithm;
import org.pqtrust.core.KeyFiles;
import org.pqtrust.core.Policy;
import org.pqtrust.core.Protection;
import org.pqtrust.core.PublicCredential;
import org.pqtrust.core.Reason;
import org.pqtrust.emrtd.AccessKey;
import org.pqtrust.emrtd.AuthenticationProtocol;
import org.pqtrust.emrtd.CheckedChip;
import org.pqtrust.emrtd.ChipFiles;
import org.pqtrust.emrtd.ChipReader;
import org.pqtrust.emrtd.ChipReading;
import org.pqtrust.emrtd.Csca;
import org.pqtrust.emrtd.Inspector;
import org.pqtrust.emrtd.MasterList;
import org.pqtrust.emrtd.SignerTerms;
import org.pqtrust.emrtd.SimulatedChip;
import org.pqtrust.emrtd.TrustMaterial;
import org.pqtrust.emrtd.VerifiedPassport;
import org.pqtrust.fido.Passkey;
import org.pqtrust.fido.PasskeyStore;
import org.pqtrust.fido.RelyingParty;
import org.pqtrust.pki.CertificateAuthority;
import org.pqtrust.pki.CertificateFiles;
import org.pqtrust.pki.CertificateProfile;
import org.pqtrust.pki.CertificateRequest;
import org.pqtrust.pki.ChainValidator;
import org.pqtrust.pki.IssuedCertificate;
import org.pqtrust.pki.KeyPurpose;
import org.pqtrust.pki.RevocationList;
import org.pqtrust.saml.Authentication;
import org.pqtrust.saml.IdentityProvider;
import org.pqtrust.saml.LoginRequest;
import org.pqtrust.saml.Metadata;
import org.pqtrust.saml.SamlSession;
import org.pqtrust.saml.ServiceProvider;
import org.pqtrust.saml.VerifiedLogin;
import org.pqtrust.testing.BothProviders;
import org.pqtrust.xmldsig.DetachedContent;
import org.pqtrust.xmldsig.SignedPart;
import org.pqtrust.xmldsig.VerifiedXml;

/** Every later release must open these. Where a format changes, add samples beside them and keep these tests. */
@BothProviders
class StoredDataTest {
    private static final CertificateProfile SIGNING = CertificateProfile.leaf(KeyPurpose.SIGNING);
    private static final String ORDER = new String(Samples.bytes("xml/order.xml"), UTF_8);

    @TempDir
    Path scratch;

    static List<String> signed() {
        return Samples.named("xml/signed-.*");
    }

    static List<String> encrypted() {
        return Samples.named("xml/encrypted-.*");
    }

    @Test
    void keysOpenInEveryFormAndFitTheirCertificates() {
        assertThat(Samples.keys())
                .extracting(key -> "keys/" + key.algorithm() + ".key")
                .isEqualTo(Samples.named("keys/.*\\.key"));
        for (String name : List.of("locked.p12", "locked.pem", "plain.der")) {
            assertThat(KeyFiles.parsePrivate(Samples.bytes("keys/" + name), Samples.PASSWORD.toCharArray())
                            .publicCredential())
                    .isEqualTo(Samples.certificate("ml-dsa-44"));
        }
    }

    @ParameterizedTest
    @MethodSource("signed")
    void signedDocumentsVerify(String name) {
        Map<String, DetachedContent> detached = name.contains("detached")
                ? Map.of("order.xml", DetachedContent.of(Samples.bytes("xml/order.xml")))
                : Map.of();
        VerifiedXml verified = Samples.verifier().allowPartial().build().verify(Samples.bytes(name), detached);
        SignedPart part = verified.parts().get(0);
        assertThat(part.isDetached() ? part.uri() : new String(part.content(), UTF_8))
                .containsAnyOf(">1234</card>", "order.xml");
        assertThat(verified.isComplete()).isEqualTo(!name.contains("part"));
        assertThat(verified.protection())
                .isEqualTo(
                        name.matches(".*-(ml-dsa-44|falcon-512|slh-dsa.*)\\.xml")
                                ? Protection.POST_QUANTUM
                                : Protection.HYBRID);
    }

    @ParameterizedTest
    @MethodSource("encrypted")
    void encryptedDocumentsDecrypt(String name) {
        assertThat(Samples.decrypter().build().decrypt(Samples.bytes(name)).content())
                .asString(UTF_8)
                .contains(ORDER.substring(ORDER.indexOf("ID=\"c1\"")));
    }

    @ParameterizedTest
    @ValueSource(strings = {"saml/response.xml", "saml/response-inline.xml"})
    void responsesVerifyAgainstStoredMetadata(String name) {
        VerifiedLogin login = Samples.serviceProvider()
                .trust(Metadata.load(Samples.ROOT.resolve("saml/idp.xml")), (id, idp) -> idp.allowUnsolicited())
                .build()
                .finishUnsolicitedLogin(Samples.form("SAMLResponse", Samples.bytes(name)));
        assertThat(login.attributes()).containsExactly(entry("role", List.of("staff")));
        assertThat(login.signatureProtection()).isEqualTo(Protection.HYBRID);
    }

    @Test
    void aPartnersFloorStillHolds() {
        Path state = Samples.copy("saml/state", scratch);
        List<Reason> problems = new CopyOnWriteArrayList<>();
        try (Metadata downgraded = Metadata.loader()
                .onProblem(problem -> problems.add(problem.reason()))
                .follow(Samples.ROOT.resolve("saml/idp-classical.xml"), state)) {
            assertRefused(Reason.PINNED_KEY_DROPPED, () -> downgraded.identityProvider(Samples.IDP));
        }
        assertThat(state.resolve("pins"))
                .content()
                .contains("approved - " + Samples.certificate("falcon-512").fingerprint());
    }

    @Test
    void aSerialisedSessionReadsBack() throws Exception {
        SamlSession session = (SamlSession)
                new ObjectInputStream(new ByteArrayInputStream(Samples.bytes("saml/session.ser"))).readObject();
        assertThat(List.of(
                        session.partner(),
                        session.nameId(),
                        session.sessionIndex().orElseThrow()))
                .containsExactly(Samples.SP, "alice", "s1");
    }

    @Test
    void anAuthorityKeepsItsRecordsAndIssues() {
        CertificateAuthority authority = CertificateAuthority.in(Samples.copy("authority", scratch))
                .password(Samples.PASSWORD.toCharArray())
                .clock(Samples.THEN)
                .open();
        ChainValidator validator = ChainValidator.builder()
                .trust(authority.chain())
                .crls(() -> authority.crl().stream().toList())
                .clock(Samples.THEN)
                .build();
        assertThat(authority.issued())
                .extracting(IssuedCertificate::revocationReason)
                .contains(Optional.of(CRLReason.SUPERSEDED));
        assertRefused(
                Reason.CERTIFICATE_REVOKED,
                () -> validator.validate(CertificateFiles.parse(Samples.bytes("keys/revoked.pem"))));
        assertThat(validator
                        .validate(authority
                                .issue(Samples.certificate("falcon-512"), "CN=new", SIGNING)
                                .certificates())
                        .links())
                .hasSize(2);
    }

    @Test
    void bothStatefulKindsGoOnWhereTheyStopped() {
        Path folder = Samples.copy("stateful", scratch);
        CertificateAuthority root = CertificateAuthority.in(folder.resolve("root"))
                .clock(Samples.THEN)
                .open();
        CertificateAuthority issuing = CertificateAuthority.in(folder.resolve("issuing"))
                .clock(Samples.THEN)
                .open();
        assertThat(root.signaturesLeft()).hasValue(1022);
        assertThat(issuing.signaturesLeft()).hasValue(1_048_574);
        List<RevocationList> crls = List.of(root.newCrl(Duration.ofDays(1)), issuing.newCrl(Duration.ofDays(1)));
        ChainValidator validator = ChainValidator.builder()
                .trust(root.chain())
                .crls(() -> crls)
                .clock(Samples.THEN)
                .build();
        assertThat(validator
                        .validate(issuing.issue(Samples.certificate("ml-dsa-44"), "CN=new", SIGNING)
                                .certificates())
                        .links())
                .hasSize(3);
        assertRefused(
                Reason.CERTIFICATE_REVOKED,
                () -> validator.validate(CertificateFiles.read(folder.resolve("revoked.pem"))));
    }

    @ParameterizedTest
    @CsvSource({"pure, POST_QUANTUM", "composite, HYBRID", "hybrid, HYBRID"})
    void passportsVerify(String mode, Protection protection) {
        VerifiedPassport passport = Samples.inspector()
                .policy(Policy.defaults().requireSignature(protection))
                .build()
                .verify(ChipFiles.read(Samples.ROOT.resolve("passports/" + mode + "/chip")));
        assertThat(passport.protection()).isEqualTo(protection);
        assertThat(passport.dataGroups()).containsExactly(1, 2);
    }

    @Test
    void aCscaOfVersion1IsSucceededWithItsRevocations() {
        Csca old = Csca.of(
                CertificateAuthority.in(Samples.copy("passports/pure/csca", scratch))
                        .clock(Samples.THEN)
                        .open(),
                Samples.THEN);
        BigInteger signer = CertificateFiles.parse(Samples.bytes("passports/pure/signer.pem"))
                .get(0)
                .getSerialNumber();
        Csca next = Csca.create(
                CertificateAuthority.in(scratch.resolve("next")).clock(Samples.THEN),
                Algorithm.ML_DSA_44,
                "CN=Next,C=UT",
                "csca@example.org",
                "http://example.org/csca.crl");
        assertThat(next.succeed(old)).isPresent();
        assertThat(next.authority().issued()).hasSize(5);
        assertThat(next.authority().revoke(signer, CRLReason.SUPERSEDED).serialNumbers())
                .contains(signer);
    }

    @Test
    void aChipProvesItselfWithItsStoredKeys() {
        Path folder = Samples.ROOT.resolveSibling("2/chip-keys");
        ChipFiles files = ChipFiles.read(folder.resolve("chip"));
        ChipReading reading =
                ChipReader.defaults().read(SimulatedChip.builder().personalise(files), AccessKey.fromDg1(files));
        VerifiedPassport passport = Inspector.builder()
                .trust(TrustMaterial.of(Stream.of("csca.pem", "csca-classical.pem")
                        .flatMap(name -> CertificateFiles.read(folder.resolve(name)).stream())
                        .toList()))
                .allowMissingCrls()
                .clock(Clock.offset(Samples.THEN, Duration.ofDays(30)))
                .build()
                .verify(reading.files());
        CheckedChip chip = reading.checkChip(passport, Policy.defaults());
        assertThat(chip.protocols()).containsExactlyInAnyOrder(AuthenticationProtocol.values());
        assertThat(chip.protection()).contains(Protection.HYBRID);
    }

    @Test
    void aRolloverOfVersion2KeepsItsRecords() {
        Path samples = Samples.ROOT.resolveSibling("2");
        Samples.below(samples)
                .forEach(file -> Samples.write(scratch.resolve(samples.relativize(file)), Samples.read(file)));
        Clock then = Clock.offset(Samples.THEN, Duration.ofDays(30));
        CertificateAuthority old = CertificateAuthority.in(scratch.resolve("rollover/old"))
                .clock(then)
                .open();
        CertificateAuthority next = CertificateAuthority.in(scratch.resolve("rollover/next"))
                .clock(then)
                .open();
        PublicCredential revoked = KeyFiles.readPublic(scratch.resolve("rollover/revoked.pem"));
        assertRefused(Reason.KEY_UNUSABLE, () -> old.newCrl(Duration.ofDays(1)));
        assertRefused(Reason.CERTIFICATE_REVOKED, () -> next.issue(revoked, "CN=again", SIGNING));
        List<RevocationList> crls = List.of(next.newCrl(Duration.ofDays(1)));
        ChainValidator validator = ChainValidator.builder()
                .trust(old.chain())
                .trust(next.chain())
                .crls(() -> crls)
                .clock(then)
                .build();
        assertRefused(Reason.CERTIFICATE_REVOKED, () -> validator.validate(revoked.certificates()));
    }

    @Test
    void aCscaAndItsMasterListOpen() {
        Csca csca = Csca.of(
                CertificateAuthority.in(Samples.copy("passports/pure/csca", scratch))
                        .clock(Samples.THEN)
                        .open(),
                Samples.THEN);
        ChainValidator validator = ChainValidator.builder()
                .trust(csca.authority().chain())
                .allowMissingCrls()
                .clock(Samples.THEN)
                .build();
        assertThat(MasterList.verify(Samples.bytes("passports/list.ml"), validator, Policy.defaults())
                        .certificates())
                .containsAll(CertificateFiles.parse(Samples.bytes("passports/hybrid/csca-classical.pem")));
        PublicCredential signer = csca.issueSigner(
                CertificateRequest.of(Samples.key("ml-dsa-44"), "CN=Signer,C=UT"), SignerTerms.defaults());
        assertThat(validator.validate(signer.certificates()).protection()).isEqualTo(Protection.POST_QUANTUM);
    }

    @Test
    void passkeysOfEveryAlgorithmLogIn() {
        PasskeyStore store = PasskeyStore.inMemory();
        Samples.lines("passkeys/records.jsonl").forEach(record -> store.add(Passkey.fromJson(record)));
        RelyingParty party = Samples.relyingParty(store);
        assertThat(Samples.lines("passkeys/logins.jsonl"))
                .extracting(
                        answer -> party.finishLogin(answer, party.startLogin().state())
                                .passkey()
                                .algorithm())
                .doesNotHaveDuplicates()
                .hasSize(11);
    }

    @Test
    void aHubServesItsPartnersAndGivesAUserTheSameIdentifier() throws IOException {
        try (SampleHub hub = new SampleHub(scratch)) {
            IdentityProvider idp = Samples.identityProvider()
                    .clock(Clock.systemUTC())
                    .trust(hub.metadata("sp"))
                    .build();
            Metadata towardsServices = hub.metadata("idp");
            ServiceProvider sp = Samples.serviceProvider()
                    .clock(Clock.systemUTC())
                    .trust(towardsServices)
                    .build();
            LoginRequest request =
                    sp.startLogin(towardsServices.entityIds().iterator().next());
            Map<String, String> answer = hub.deliver(idp.respond(
                    idp.verifyRequest(hub.deliver(request.message())),
                    Authentication.of("alice")
                            .withAttribute("mail", "alice@example.org")
                            .withAttribute("role", "staff")));
            VerifiedLogin login = sp.finishLogin(answer, request.state());
            // HMAC-SHA-256 with pairwise.secret, worked out with Python's hmac.
            assertThat(login.nameId()).isEqualTo("d68cb87d72f03b01f351773e9d82a9d61b4cc360dbde0bf8ec9a3583d239cb82");
            assertThat(login.attributes()).containsKey("mail").doesNotContainKey("role");
            assertThat(hub.send(
                                    "/oidc/token",
                                    "grant_type=refresh_token&refresh_token=x&client_id=my-app&client_secret="
                                            + Samples.lines("hub/app.secret").get(0))
                            .body())
                    .contains("invalid_grant");
            assertThat(hub.problems).isEmpty();
        }
    }
}
