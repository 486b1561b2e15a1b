package org.pqtrust.hub.internal.config;

import java.net.URI;
import java.net.URISyntaxException;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.pqtrust.core.Policy;
import org.pqtrust.core.PrivateCredential;
import org.pqtrust.core.Protection;
import org.pqtrust.hub.internal.shared.Setting;
import org.pqtrust.saml.internal.shared.SamlFields;

/** Reads the rules for identity providers, service providers and clients. */
final class PartnerSettings {
    private static final String DEFAULT = "default";

    /** The claims that the hub itself puts into a token. */
    private static final Set<String> RESERVED_CLAIMS = Set.of(
            "iss",
            "sub",
            "aud",
            "exp",
            "nbf",
            "iat",
            "jti",
            "nonce",
            "auth_time",
            "acr",
            "amr",
            "azp",
            "at_hash",
            "c_hash",
            "sid",
            "pqtrust_protection",
            "pqtrust_encryption");

    private PartnerSettings() {}

    static PartnerRules<IdpRules> identityProviders(Setting section) {
        return partners(
                section,
                setting -> new IdpRules(
                        policy(setting),
                        setting.apply("allowUnsolicited").flag(false),
                        setting.apply("requireSignedResponse").flag(false),
                        setting.apply("name").optionalText(),
                        subjectAttribute(setting.apply("subjectAttribute"))),
                "allowClassical",
                "allowLegacy",
                "allowCbc",
                "allowSha1",
                "allowWeakKeys",
                "requireSignedResponse",
                "allowUnsolicited",
                "name",
                "subjectAttribute");
    }

    static PartnerRules<SpRules> serviceProviders(Setting section) {
        return partners(
                section,
                setting -> new SpRules(
                        policy(setting),
                        setting.apply("allowUnsignedRequests").flag(false),
                        setting.apply("allowUnsolicited").flag(false),
                        setting.apply("encrypt").flag(true),
                        setting.apply("omitCarrier").flag(false),
                        setting.apply("release").items().stream()
                                .map(PartnerSettings::attribute)
                                .distinct()
                                .toList(),
                        admission(setting)),
                "allowClassical",
                "allowLegacy",
                "allowCbc",
                "allowSha1",
                "allowWeakKeys",
                "omitCarrier",
                "allowUnsignedRequests",
                "allowUnsolicited",
                "encrypt",
                "release",
                "floor",
                "identityProviders");
    }

    static Map<String, Client> clients(Setting section, List<PrivateCredential> tokenKeys, SettingFiles files) {
        Map<String, Client> clients = new HashMap<>();
        section.entries().forEach((id, client) -> {
            client.allowOnly(
                    "secretFile",
                    "redirectUris",
                    "algorithm",
                    "claims",
                    "resourceServer",
                    "floor",
                    "identityProviders");
            Setting secret = client.get("secretFile");
            boolean resourceServer = client.get("resourceServer").flag(false);
            Set<String> redirects = client.get("redirectUris").items().stream()
                    .map(PartnerSettings::redirectUri)
                    .collect(Collectors.toSet());
            if (resourceServer ? !secret.isPresent() : redirects.isEmpty()) {
                throw client.problem("needs " + (resourceServer ? "secretFile" : "redirectUris") + "; add that");
            }
            PrivateCredential key = tokenKey(client.get("algorithm"), tokenKeys);
            AdmissionRules admission = admission(client::get);
            if (!key.algorithm().protection().isAtLeast(admission.floor())) {
                throw client.get("floor")
                        .problem(
                                "is above what its tokens have, so no login could reach it; lower it, or choose ML-DSA");
            }
            clients.put(
                    id,
                    new Client(
                            id,
                            secret.isPresent() ? files.secret(secret) : null,
                            redirects,
                            key,
                            claims(client.get("claims")),
                            resourceServer,
                            admission));
        });
        return clients;
    }

    /** Reads a section of partners. Each setting that a partner lacks is taken from the entry {@code default}. */
    private static <T> PartnerRules<T> partners(
            Setting section, Function<Function<String, Setting>, T> read, String... keys) {
        Setting defaults = section.get(DEFAULT).allowOnly(keys);
        Map<String, T> listed = new HashMap<>();
        section.entries().forEach((entityId, partner) -> {
            partner.allowOnly(keys);
            listed.put(entityId, read.apply(key -> partner.get(key).or(defaults.get(key))));
        });
        listed.remove(DEFAULT);
        return new PartnerRules<>(listed, read.apply(defaults::get));
    }

    private static @Nullable String subjectAttribute(Setting setting) {
        String name = setting.optionalText();
        return "false".equalsIgnoreCase(name) ? null : name;
    }

    private static Policy policy(Function<String, Setting> setting) {
        Policy strict = Policy.defaults();
        Policy policy = setting.apply("allowClassical")
                .choice(
                        strict,
                        Map.of(
                                "false",
                                strict,
                                "until-upgraded",
                                strict.allowClassicalUntilUpgraded(),
                                "true",
                                strict.allowClassical()));
        policy = setting.apply("allowCbc").flag(false) ? policy.allowCbc() : policy;
        policy = setting.apply("allowSha1").flag(false) ? policy.allowSha1() : policy;
        policy = setting.apply("allowWeakKeys").flag(false) ? policy.allowWeakKeys() : policy;
        return setting.apply("allowLegacy").flag(false) ? policy.allowLegacy() : policy;
    }

    private static AdmissionRules admission(Function<String, Setting> setting) {
        Setting idps = setting.apply("identityProviders").notEmpty();
        return new AdmissionRules(
                setting.apply("floor")
                        .choice(
                                Protection.CLASSICAL,
                                Stream.of(Protection.values())
                                        .collect(Collectors.toMap(Protection::label, level -> level))),
                Set.copyOf(idps.texts()));
    }

    private static String attribute(Setting name) {
        if (name.text().startsWith(HubAttributes.PREFIX) && !name.text().equals(HubAttributes.IDENTITY_PROVIDER)) {
            throw name.problem("is one that the hub always writes itself; remove it");
        }
        return name.withLocation(() -> SamlFields.token(name.text(), "attribute name"));
    }

    private static Map<String, String> claims(Setting section) {
        Map<String, String> claims = new LinkedHashMap<>();
        section.entries().forEach((claim, attribute) -> {
            if (RESERVED_CLAIMS.contains(claim)) {
                throw attribute.problem("is a claim that the hub writes itself; choose another name");
            }
            claims.put(claim, attribute(attribute));
        });
        return claims;
    }

    /**
     * Reads a redirect URI, which must use HTTPS, loopback, or an app's own scheme in reverse domain form (RFC 9700,
     * section 2.6, and RFC 8252, section 7).
     */
    private static String redirectUri(Setting setting) {
        try {
            URI uri = new URI(setting.text());
            String scheme = Objects.requireNonNullElse(uri.getScheme(), "");
            boolean safe = (scheme.equals("https") && uri.getHost() != null)
                    || (scheme.equals("http") && ConfigReader.isLoopback(uri))
                    || scheme.contains(".");
            if (safe && uri.getRawFragment() == null && uri.toASCIIString().equals(setting.text())) {
                return setting.text();
            }
        } catch (URISyntaxException e) {
            throw setting.problem("is not a URI; correct it");
        }
        throw setting.problem(
                "must be ASCII, without a fragment, and for HTTPS, loopback or an app's scheme; correct it");
    }

    private static PrivateCredential tokenKey(Setting algorithm, List<PrivateCredential> keys) {
        return keys.stream()
                .filter(key -> algorithm.isPresent()
                        ? TokenAlgorithms.forKey(key.algorithm()).getName().equalsIgnoreCase(algorithm.text())
                        : key.algorithm().protection() != Protection.CLASSICAL)
                .findFirst()
                .orElseThrow(
                        () -> algorithm.problem(
                                "fits no key under keys.tokens; add one, or name ML-DSA-44, ML-DSA-65, ML-DSA-87, ES256 or RS256"));
    }
}
