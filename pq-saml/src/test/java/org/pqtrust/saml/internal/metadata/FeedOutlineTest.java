package org.pqtrust.saml.internal.metadata;

import static org.assertj.core.api.Assertions.assertThat;
import static org.pqtrust.testing.Refusals.assertRefused;

import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.pqtrust.core.Algorithm;
import org.pqtrust.core.Limits;
import org.pqtrust.core.Policy;
import org.pqtrust.core.PrivateCredential;
import org.pqtrust.core.PublicCredential;
import org.pqtrust.core.Reason;
import org.pqtrust.saml.internal.message.Timing;
import org.pqtrust.testing.Edits;
import org.pqtrust.testing.TestKeys;
import org.pqtrust.xmldsig.XmlSigner;
import org.pqtrust.xmldsig.internal.shared.Dom;
import org.pqtrust.xmldsig.internal.shared.Namespace;
import org.pqtrust.xmldsig.internal.shared.Octets;
import org.pqtrust.xmldsig.internal.shared.XmlSignatures;
import org.w3c.dom.Element;

/** A refresh that reads only the changed entities gives what reading the whole feed gives. */
class FeedOutlineTest {
    private static final PrivateCredential PUBLISHER = TestKeys.key(Algorithm.ML_DSA_44, "publisher");
    private static final List<PublicCredential> SIGNERS = List.of(PUBLISHER.publicCredential());
    private static final Timing NOW =
            new Timing(Clock.fixed(Instant.parse("2030-01-01T00:00:00Z"), ZoneOffset.UTC), Duration.ZERO);
    private static final List<String> ENDS = List.of(
            " validUntil='2031-01-01T00:00:00Z'",
            " validUntil='2032-01-01T00:00:00Z'",
            " validUntil='2020-01-01T00:00:00Z'",
            " validUntil='soon'");
    private static final String REGISTRATION = "<Extensions><RegistrationInfo xmlns='" + Namespace.MDRPI.uri()
            + "' registrationAuthority='urn:federation'/></Extensions>";

    private final EntityCache cache = new EntityCache();
    private final Random random = new Random(11);

    private static String entity(int number, String end, String roleEnd, String path) {
        return "<EntityDescriptor entityID='urn:sp:%d'%s><SPSSODescriptor protocolSupportEnumeration='%s'%s>"
                        .formatted(number, end, Namespace.SAMLP.uri(), roleEnd)
                + "<AssertionConsumerService Binding='urn:oasis:names:tc:SAML:2.0:bindings:HTTP-POST' Location='https://sp.example/"
                + path + "' index='1'/></SPSSODescriptor></EntityDescriptor>";
    }

    private static Octets signed(String content) {
        return Octets.of(XmlSigner.builder()
                .signWith(PUBLISHER)
                .build()
                .sign(Edits.bytes("<EntitiesDescriptor xmlns='" + Namespace.MD.uri() + "' ID='feed'>" + content
                        + "</EntitiesDescriptor>")));
    }

    private static Feed read(Octets xml, EntityCache cache) {
        return Feed.read(xml, SIGNERS, Policy.defaults(), NOW, Limits.defaults(), cache);
    }

    private String rarely(String text) {
        return random.nextInt(8) == 0 ? text : "";
    }

    private String end() {
        return rarely(ENDS.get(random.nextInt(ENDS.size())));
    }

    private String entities(int from) {
        return IntStream.range(from, from + 4)
                .mapToObj(number -> entity(
                        random.nextInt(12) == 0 ? 0 : number,
                        end(),
                        number == 2 ? ENDS.get(0) : end(),
                        "acs" + rarely("2")))
                .collect(Collectors.joining());
    }

    private static List<String> summary(Feed feed) {
        return Stream.concat(
                        feed.entities().values().stream()
                                .map(entity -> entity.entityId()
                                        + entity.validUntil()
                                        + entity.sp().services()
                                        + entity.sp().info().registration()),
                        feed.skipped().entrySet().stream()
                                .map(problem ->
                                        problem.getKey() + problem.getValue().reason()))
                .toList();
    }

    private Element outline(Octets xml, long room) {
        FeedOutline outline = new FeedOutline(cache, room);
        XmlSignatures.INSTANCE.verifyMetadata(
                xml, SIGNERS, Policy.defaults(), Limits.defaults(), outline, Long.MAX_VALUE);
        return outline.root();
    }

    @Test
    void eachEditionReadsAsItWouldWithoutTheEarlierOnes() {
        for (int edition = 0; edition < 300; edition++) {
            String head = rarely(REGISTRATION);
            Octets xml = signed(head + entities(0) + "<EntitiesDescriptor" + end() + ">" + rarely(REGISTRATION)
                    + entities(4) + "</EntitiesDescriptor>" + (head.isEmpty() ? rarely(REGISTRATION) : ""));

            assertThat(summary(read(xml, cache))).as(Edits.text(xml.toBytes())).isEqualTo(summary(read(xml, null)));
        }
    }

    @Test
    void onlyChangedEntitiesAreHeldAndOnlyWithinTheBudget() {
        read(signed(entity(1, "", "", "acs") + entity(2, "", "", "acs")), cache);
        Octets next = signed(entity(1, ENDS.get(0), "", "acs") + entity(2, "", "", "moved"));

        assertThat(Dom.children(outline(next, 2000)))
                .extracting(Element::hasChildNodes)
                .containsExactly(false, true);
        assertThat(outline(next, 500)).isNull();
        assertThat(EntityDigest.within(100, Dom.children(outline(next, 2000)).get(1)))
                .isNull();
    }

    @Test
    void aChangeThatIsNotSignedIsRefusedAndNotRemembered() {
        Octets genuine = signed(entity(1, "", "", "acs"));
        Entity.Role before = read(genuine, cache).entities().get("urn:sp:1").sp();

        assertRefused(
                Reason.DIGEST_MISMATCH,
                () -> read(Octets.utf8(Edits.replace(Edits.text(genuine.toBytes()), "/acs", "/theirs")), cache));
        assertThat(read(genuine, cache).entities().get("urn:sp:1").sp()).isSameAs(before);
    }
}
