package org.pqtrust.hub.internal.config;

import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.pqtrust.core.Policy;
import org.pqtrust.core.Protection;
import org.pqtrust.hub.internal.shared.Setting;
import org.pqtrust.saml.Binding;
import org.pqtrust.saml.EncryptedPart;
import org.pqtrust.saml.PartnerBuilder;
import org.pqtrust.saml.SignedParts;
import org.pqtrust.saml.TrustedIdp;
import org.pqtrust.saml.TrustedSp;
import org.pqtrust.xmldsig.Carrier;

/** Reads the rules for identity providers and service providers. */
final class PartnerSettings {
    static final Map<String, Protection> PROTECTIONS =
            Stream.of(Protection.values()).collect(Collectors.toMap(Protection::label, level -> level));

    private static final String DEFAULT = "default";

    /** The longest URL that Apache and nginx take by default, less room for the request line. A Redirect is sent only where it is preferred, or the only way. */
    private static final int LONGEST_URL = 8000;

    private static final List<String> SHARED_RULES = List.of(
            "allowClassical",
            "allowLegacy",
            "allowCbc",
            "allowSha1",
            "allowWeakKeys",
            "requireSignature",
            "requireEncryption",
            "allowUnsolicited",
            "name",
            "rename",
            "preferRedirect",
            "longestUrl",
            "carrier",
            "omitCarrier",
            "sendCertificates",
            "encryptionMethods");

    private PartnerSettings() {}

    static PartnerRules<IdpRules> identityProviders(Setting section) {
        return partners(
                section,
                PartnerSettings::identityProvider,
                "requireSignedResponse",
                "subjectAttribute",
                "encryptNameId",
                "nameService",
                "loginHintParameter");
    }

    static PartnerRules<SpRules> serviceProviders(Setting section, @Nullable TransparentMode transparent) {
        return partners(
                section,
                rule -> serviceProvider(rule, transparent),
                "allowUnsignedRequests",
                "sign",
                "encrypt",
                "encryptedParts",
                "ignoreContext",
                "nameAuthority",
                "release",
                "releaseRequested",
                "releaseByCategory",
                "floor",
                "identityProviders",
                "homeUrl",
                "consent");
    }

    private static IdpRules identityProvider(Function<String, Setting> rule) {
        String attribute = rule.apply("subjectAttribute").optionalText();
        String subject = "false".equalsIgnoreCase(attribute) ? null : attribute;
        Consumer<TrustedIdp.Builder> settings = PartnerSettings.<TrustedIdp.Builder>shared(rule)
                .andThen(when(rule.apply("allowUnsolicited"), TrustedIdp.Builder::allowUnsolicited))
                .andThen(when(rule.apply("requireSignedResponse"), TrustedIdp.Builder::requireSignedResponse))
                .andThen(when(rule.apply("encryptNameId"), TrustedIdp.Builder::encryptNameId))
                .andThen(idp -> Optional.ofNullable(subject).ifPresent(idp::subjectAttribute));
        Setting hint = rule.apply("loginHintParameter");
        if (hint.isPresent() && !hint.text().matches("(?!SAML|Sig|RelayState)[\\w.-]+")) {
            throw hint.problem("is not a plain name, or is one of SAML's own; write it like login_hint");
        }
        return new IdpRules(
                settings,
                rule.apply("name").optionalText(),
                subject,
                HubAttributes.renaming(rule.apply("rename")),
                rule.apply("nameService").flag(false),
                hint.optionalText());
    }

    private static SpRules serviceProvider(Function<String, Setting> rule, @Nullable TransparentMode transparent) {
        Optional<SignedParts> signed = constant(rule.apply("sign"), SignedParts.values());
        EncryptedPart[] encrypted = encryptedParts(rule);
        Consumer<TrustedSp.Builder> settings = PartnerSettings.<TrustedSp.Builder>shared(rule)
                .andThen(when(rule.apply("allowUnsignedRequests"), TrustedSp.Builder::allowUnsignedRequests))
                .andThen(when(rule.apply("ignoreContext"), TrustedSp.Builder::ignoreRequestedContext))
                .andThen(sp -> signed.ifPresent(sp::signedParts))
                .andThen(sp -> sp.encryptedParts(encrypted));
        return new SpRules(
                settings,
                rule.apply("allowUnsolicited").flag(false),
                rule.apply("ignoreContext").flag(false),
                rule.apply("nameAuthority").flag(transparent == null),
                ReleaseRules.read(rule, transparent != null),
                AdmissionRules.read(rule, transparent == null ? null : transparent.identityProvider()),
                Presentation.read(rule));
    }

    private static EncryptedPart[] encryptedParts(Function<String, Setting> rule) {
        Setting parts = rule.apply("encryptedParts").notEmpty();
        EncryptedPart[] chosen = parts.isPresent()
                ? parts.items().stream()
                        .flatMap(part -> constant(part, EncryptedPart.values()).stream())
                        .distinct()
                        .toArray(EncryptedPart[]::new)
                : new EncryptedPart[] {EncryptedPart.ASSERTION};
        return rule.apply("encrypt").flag(true) ? chosen : new EncryptedPart[0];
    }

    /** Reads the rules that both kinds of partner have. */
    private static <B extends PartnerBuilder<B>> Consumer<B> shared(Function<String, Setting> rule) {
        Policy policy = withFloors(policy(rule), rule);
        int longestUrl = rule.apply("longestUrl").number(LONGEST_URL, 256, 1 << 16);
        Optional<Carrier> carrier = constant(rule.apply("carrier"), Carrier.values());
        String[] ciphers = rule.apply("encryptionMethods").texts().toArray(String[]::new);
        Consumer<B> always =
                partner -> partner.policy(policy).longestUrl(longestUrl).encryptionMethods(ciphers);
        return always.andThen(partner -> carrier.ifPresent(partner::carrier))
                .andThen(when(rule.apply("preferRedirect"), partner -> partner.prefer(Binding.REDIRECT)))
                .andThen(when(rule.apply("omitCarrier"), PartnerBuilder::omitCarrierUntilUpgraded))
                .andThen(when(rule.apply("sendCertificates"), PartnerBuilder::sendCertificates));
    }

    private static Policy policy(Function<String, Setting> rule) {
        Policy strict = Policy.defaults();
        Policy policy = rule.apply("allowClassical")
                .choice(
                        strict,
                        Map.of(
                                "false",
                                strict,
                                "until-upgraded",
                                strict.allowClassicalUntilUpgraded(),
                                "true",
                                strict.allowClassical()));
        policy = rule.apply("allowCbc").flag(false) ? policy.allowCbc() : policy;
        policy = rule.apply("allowSha1").flag(false) ? policy.allowSha1() : policy;
        policy = rule.apply("allowWeakKeys").flag(false) ? policy.allowWeakKeys() : policy;
        return rule.apply("allowLegacy").flag(false) ? policy.allowLegacy() : policy;
    }

    private static Policy withFloors(Policy policy, Function<String, Setting> rule) {
        Setting signature = rule.apply("requireSignature");
        Setting encryption = rule.apply("requireEncryption");
        Policy signed = signature.isPresent()
                ? signature.withLocation(
                        () -> policy.requireSignature(signature.choice(Protection.HYBRID, PROTECTIONS)))
                : policy;
        return encryption.isPresent()
                ? encryption.withLocation(
                        () -> signed.requireEncryption(encryption.choice(Protection.HYBRID, PROTECTIONS)))
                : signed;
    }

    /** Returns a step that is taken only if the flag is true. */
    private static <B> Consumer<B> when(Setting flag, Consumer<B> step) {
        return flag.flag(false) ? step : builder -> {};
    }

    /** Reads one of an enum's constants, written in small letters with hyphens. */
    private static <E extends Enum<E>> Optional<E> constant(Setting setting, E[] constants) {
        return setting.choice(
                Optional.empty(),
                Stream.of(constants)
                        .collect(Collectors.toMap(
                                constant ->
                                        constant.name().toLowerCase(Locale.ROOT).replace('_', '-'),
                                Optional::of)));
    }

    /** Reads a section of partners. Each rule that a partner lacks is taken from the entry {@code default}. */
    private static <T> PartnerRules<T> partners(
            Setting section, Function<Function<String, Setting>, T> read, String... ownRules) {
        String[] keys =
                Stream.concat(SHARED_RULES.stream(), Stream.of(ownRules)).toArray(String[]::new);
        Setting defaults = section.get(DEFAULT).allowOnly(keys);
        Map<String, T> listed = new HashMap<>();
        section.entries().forEach((entityId, partner) -> {
            partner.allowOnly(keys);
            listed.put(entityId, read.apply(key -> partner.get(key).or(defaults.get(key))));
        });
        listed.remove(DEFAULT);
        return new PartnerRules<>(listed, read.apply(defaults::get));
    }
}
