package org.pqtrust.hub.internal.config;

import java.net.URI;
import java.net.URISyntaxException;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.pqtrust.core.PrivateCredential;
import org.pqtrust.core.Protection;
import org.pqtrust.hub.internal.shared.Setting;
import org.pqtrust.saml.internal.shared.SamlFields;

/** Reads the rules for OpenID Connect clients. */
final class ClientSettings {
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

    private ClientSettings() {}

    static Map<String, Client> read(Setting section, List<PrivateCredential> tokenKeys, SettingFiles files) {
        Map<String, Client> clients = new HashMap<>();
        section.entries().forEach((id, client) -> clients.put(id, client(id, client, tokenKeys, files)));
        return clients;
    }

    private static Client client(String id, Setting client, List<PrivateCredential> tokenKeys, SettingFiles files) {
        client.allowOnly(
                "secretFile",
                "redirectUris",
                "algorithm",
                "claims",
                "resourceServer",
                "floor",
                "identityProviders",
                "requirePkce",
                "postLogoutRedirectUris",
                "backChannelLogoutUri",
                "name",
                "homeUrl",
                "consent");
        Setting secret = client.get("secretFile");
        boolean resourceServer = client.get("resourceServer").flag(false);
        Set<String> redirects = redirectUris(client.get("redirectUris"));
        if (resourceServer ? !secret.isPresent() : redirects.isEmpty()) {
            throw client.problem("needs " + (resourceServer ? "secretFile" : "redirectUris") + "; add that");
        }
        boolean requirePkce = client.get("requirePkce").flag(true);
        if (!requirePkce && !secret.isPresent()) {
            throw client.get("requirePkce")
                    .problem(
                            "is false for a public client, whose codes anyone could then redeem; add secretFile, or remove it");
        }
        PrivateCredential key = tokenKey(client.get("algorithm"), tokenKeys);
        AdmissionRules admission = AdmissionRules.read(client::get, null);
        if (!key.algorithm().protection().isAtLeast(admission.floor())) {
            throw client.get("floor")
                    .problem("is above what its tokens have, so no login could reach it; lower it, or choose ML-DSA");
        }
        return new Client(
                id,
                secret.isPresent() ? files.secret(secret) : null,
                redirects,
                key,
                claims(client.get("claims")),
                requirePkce,
                redirectUris(client.get("postLogoutRedirectUris")),
                backChannel(client.get("backChannelLogoutUri")),
                resourceServer,
                admission,
                Presentation.read(client::get));
    }

    private static Set<String> redirectUris(Setting list) {
        return list.items().stream().map(ClientSettings::redirectUri).collect(Collectors.toSet());
    }

    private static @Nullable URI backChannel(Setting uri) {
        return uri.isPresent()
                ? URI.create(uri.withLocation(() -> SamlFields.url(redirectUri(uri), "backChannelLogoutUri")))
                : null;
    }

    private static Map<String, String> claims(Setting section) {
        Map<String, String> claims = new LinkedHashMap<>();
        section.entries().forEach((claim, attribute) -> {
            if (RESERVED_CLAIMS.contains(claim)) {
                throw attribute.problem("is a claim that the hub writes itself; choose another name");
            }
            claims.put(claim, HubAttributes.name(attribute));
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
