package org.pqtrust.saml;

import static org.assertj.core.api.Assertions.assertThat;
import static org.pqtrust.saml.Parties.ALICE;
import static org.pqtrust.testing.Edits.replace;
import static org.pqtrust.testing.Refusals.assertRefused;

import java.util.List;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.pqtrust.core.Algorithm;
import org.pqtrust.core.Policy;
import org.pqtrust.core.PrivateCredential;
import org.pqtrust.core.Protection;
import org.pqtrust.core.PublicCredential;
import org.pqtrust.core.Reason;
import org.pqtrust.saml.Parties.Suite;
import org.pqtrust.testing.TestKeys;

class NegotiationTest {
    private static final Algorithm COMPOSITE = Suite.COMPOSITE.signing.get(0);

    private static UnaryOperator<String> listing(Algorithm... algorithms) {
        String methods = Stream.of(algorithms)
                .map(algorithm -> "<alg:SigningMethod Algorithm='" + algorithm.xmlUri() + "'/>")
                .collect(Collectors.joining());
        return xml -> replace(xml, "<alg:SigningMethod.*</alg:SigningMethod>", methods);
    }

    private static List<Algorithm> signers(List<Algorithm> idpKeys, Suite sp, UnaryOperator<String> spMetadata) {
        Parties parties = new Parties(Suite.PURE, sp);
        parties.idpBuilder.signWith(Federation.own(idpKeys, "idp"));
        parties.spMetadata = spMetadata;
        return parties.connect().login(ALICE).signers().stream()
                .map(PublicCredential::algorithm)
                .toList();
    }

    @Test
    void theStrongestSignatureThatThePartnerListsIsChosen() {
        List<Algorithm> more = List.of(Algorithm.RSA_2048, Algorithm.ECDSA_P256, Algorithm.ML_DSA_65, COMPOSITE);
        assertThat(signers(List.of(COMPOSITE), Suite.PURE, xml -> xml)).containsExactly(COMPOSITE);
        assertThat(signers(more, Suite.PURE, listing(COMPOSITE))).containsExactly(Algorithm.RSA_2048, COMPOSITE);
        assertThat(signers(more, Suite.PURE, listing(Algorithm.ML_DSA_65, Algorithm.ECDSA_P256)))
                .containsExactly(Algorithm.ECDSA_P256, Algorithm.ML_DSA_65);
        assertThat(signers(List.of(Algorithm.ML_DSA_65, COMPOSITE), Suite.PURE, listing(Algorithm.ML_DSA_65)))
                .containsExactly(Algorithm.ML_DSA_65);
    }

    @Test
    void withoutAListThePartnersOwnKeysDecide() {
        assertThat(signers(List.of(COMPOSITE), Suite.PURE, listing())).containsExactly(Algorithm.ML_DSA_44);
        assertThat(signers(List.of(COMPOSITE), Suite.COMPOSITE, listing())).containsExactly(COMPOSITE);
    }

    @Test
    void aClassicalListNeverRemovesThePostQuantumHalf() {
        assertThat(signers(List.of(Algorithm.RSA_2048), Suite.CLASSICAL, listing(Algorithm.RSA_2048)))
                .containsExactly(Algorithm.RSA_2048, Algorithm.ML_DSA_44);
        assertRefused(
                Reason.NO_COMMON_ALGORITHM, () -> signers(List.of(), Suite.CLASSICAL, listing(Algorithm.RSA_2048)));
    }

    @Test
    void oneFederationPolicyRaisesEachPartnersFloorAsItMoves() {
        Function<Suite, TrustedIdp.Builder> idp = suite ->
                Metadata.loader().parse(Parties.idp(suite).build().metadata()).identityProvider(Federation.IDP);
        assertThat(idp.apply(Suite.CLASSICAL).policy(Parties.MOVING).build().signatureFloor())
                .isEqualTo(Protection.CLASSICAL);
        assertThat(idp.apply(Suite.SEPARATE).policy(Parties.MOVING).build().signatureFloor())
                .isEqualTo(Protection.POST_QUANTUM);
        assertThat(idp.apply(Suite.SEPARATE)
                        .policy(Parties.MOVING.requireSignature(Protection.HYBRID))
                        .build()
                        .signatureFloor())
                .isEqualTo(Protection.HYBRID);
        assertThat(idp.apply(Suite.SEPARATE)
                        .policy(Policy.defaults().allowClassical().allowClassicalUntilUpgraded())
                        .build()
                        .signatureFloor())
                .isEqualTo(Protection.CLASSICAL);
    }

    @Test
    void aFirstPostQuantumKeyIsUsedBeforeItIsPublishedAndNeverTheOtherWay() {
        PrivateCredential composite = TestKeys.key(COMPOSITE, "idp");
        Parties parties = new Parties(Suite.CLASSICAL).connect();
        assertThat(Parties.login(
                                parties.sp,
                                parties.idpBuilder.signWith(composite).build(),
                                ALICE)
                        .signatureProtection())
                .isEqualTo(Protection.CLASSICAL);
        assertRefused(
                Reason.INVALID_ARGUMENT,
                () -> Parties.idp(Suite.CLASSICAL)
                        .announce(composite.publicCredential())
                        .build());
    }
}
