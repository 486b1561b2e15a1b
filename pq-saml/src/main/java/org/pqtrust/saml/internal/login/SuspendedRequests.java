package org.pqtrust.saml.internal.login;

import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.pqtrust.core.PqTrustException;
import org.pqtrust.core.Protection;
import org.pqtrust.core.PublicCredential;
import org.pqtrust.core.Reason;
import org.pqtrust.core.internal.shared.Checks;
import org.pqtrust.saml.Binding;
import org.pqtrust.saml.internal.binding.Endpoint;
import org.pqtrust.saml.internal.message.AssertionData;
import org.pqtrust.saml.internal.message.AuthnRequirements;
import org.pqtrust.saml.internal.message.Header;
import org.pqtrust.saml.internal.message.RequestData;
import org.pqtrust.saml.internal.message.Scoping;
import org.pqtrust.saml.internal.message.TextFields;
import org.pqtrust.store.internal.shared.StoreRecords;

/** Verified requests that wait in the store while the user authenticates, so that any node can answer them. */
public record SuspendedRequests(StoreRecords records) {
    public static final Duration LIFETIME = Duration.ofMinutes(15);

    private static final String KIND = "suspended";
    private static final String VERSION = "1";

    /** The version of a record that has more fields at its end: a subject, its format, and an attribute service. An older node refuses it. */
    private static final String EXTENDED = "2";

    private static final int MORE_FIELDS = 3;

    private static final int FIXED_FIELDS = 14;
    private static final int LONGEST = 8192;

    /** A request as it was verified. */
    public record Entry(
            String issuer,
            RequestValidator.Accepted accepted,
            @Nullable String relayState) {}

    public String put(Entry entry) {
        RequestValidator.Accepted accepted = entry.accepted();
        AuthnRequirements demands = accepted.request().demands();
        AssertionData.NameId subject = demands.subject();
        Integer service = accepted.request().attributeServiceIndex();
        boolean extended = subject != null || service != null;
        Stream<@Nullable Object> last = extended
                ? Stream.of(
                        subject == null ? null : subject.value(), subject == null ? null : subject.format(), service)
                : Stream.of();
        Stream<@Nullable Object> fixed = Stream.of(
                extended ? EXTENDED : VERSION,
                entry.issuer(),
                accepted.request().header().id(),
                accepted.request().header().issueInstant(),
                accepted.consumer().binding().name(),
                accepted.consumer().url(),
                accepted.signature() == null ? null : accepted.signature().name(),
                accepted.offeredKeys().stream()
                        .map(PublicCredential::fingerprint)
                        .collect(Collectors.joining(",")),
                entry.relayState(),
                demands.forceAuthn(),
                demands.passive(),
                demands.nameIdFormat(),
                demands.comparison(),
                accepted.request().scoping().proxyCount());

        String record = TextFields.join(Stream.concat(Stream.concat(fixed, demands.contextClasses().stream()), last)
                .toArray());
        Checks.limit(record.length(), LONGEST, "characters in a suspended request");
        return records.keep(KIND, record, LIFETIME, UnaryOperator.identity());
    }

    /**
     * Returns a suspended request.
     *
     * @param encryptionKeys gives a partner's current keys; a key that the request offered is dropped if the partner no
     *     longer has it
     */
    public Entry get(String ticket, Function<String, List<PublicCredential>> encryptionKeys) {
        List<Optional<String>> fields = TextFields.split(
                records.retrieve(KIND, ticket, UnaryOperator.identity()).orElse(""));
        boolean extended = EXTENDED.equals(optional(fields.get(0)));
        int end = fields.size() - (extended ? MORE_FIELDS : 0);
        if (end < FIXED_FIELDS || !(extended || VERSION.equals(optional(fields.get(0))))) {
            throw new PqTrustException(
                    Reason.LOGIN_UNKNOWN,
                    "No suspended request has this ticket; it timed out, so start the login again.");
        }
        String issuer = text(fields.get(1));
        Endpoint consumer = new Endpoint(Binding.valueOf(text(fields.get(4))), text(fields.get(5)));
        String signature = optional(fields.get(6));
        List<PublicCredential> trusted = encryptionKeys.apply(issuer);
        List<PublicCredential> offered = Stream.of(text(fields.get(7)).split(",", -1))
                .flatMap(fingerprint ->
                        trusted.stream().filter(key -> key.fingerprint().equals(fingerprint)))
                .toList();
        AuthnRequirements demands = new AuthnRequirements(
                Boolean.parseBoolean(text(fields.get(9))),
                Boolean.parseBoolean(text(fields.get(10))),
                optional(fields.get(11)),
                fields.subList(FIXED_FIELDS, end).stream()
                        .map(SuspendedRequests::text)
                        .toList(),
                text(fields.get(12)),
                extended && !fields.get(end).isEmpty()
                        ? new AssertionData.NameId(text(fields.get(end)), optional(fields.get(end + 1)), null, null)
                        : null);
        Header header = new Header(text(fields.get(2)), Instant.parse(text(fields.get(3))), issuer, null);
        RequestData request = new RequestData(
                header,
                consumer.url(),
                null,
                consumer.binding().uri(),
                demands,
                new Scoping(number(fields.get(13)), List.of(), List.of()),
                extended ? number(fields.get(end + 2)) : null);
        return new Entry(
                issuer,
                new RequestValidator.Accepted(
                        request, consumer, signature == null ? null : Protection.valueOf(signature), offered),
                optional(fields.get(8)));
    }

    private static @Nullable String optional(Optional<String> field) {
        return field.orElse(null);
    }

    private static @Nullable Integer number(Optional<String> field) {
        return field.map(Integer::valueOf).orElse(null);
    }

    private static String text(Optional<String> field) {
        return field.orElseThrow();
    }
}
