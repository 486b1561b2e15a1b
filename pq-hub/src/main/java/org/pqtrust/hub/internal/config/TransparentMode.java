package org.pqtrust.hub.internal.config;

import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.pqtrust.hub.internal.shared.Setting;
import org.pqtrust.saml.internal.shared.SamlFields;

/**
 * The identity that the hub takes over from an identity provider, so that the services of that one need not register again.
 *
 * @param entityId the entity ID that the services know
 * @param identityProvider the entity ID that the identity provider has behind the hub, which may be the same
 * @param loginPath the path of the login URL that the services know; the other two paths are alike, and may be null
 * @param perService whether the hub asks the identity provider under each service's entity ID, and not under its own
 */
public record TransparentMode(
        String entityId,
        String identityProvider,
        String loginPath,
        @Nullable String logoutPath,
        @Nullable String metadataPath,
        boolean perService) {
    static @Nullable TransparentMode read(Setting section, String hubUrl) {
        if (!section.isPresent()) {
            return null;
        }
        section.allowOnly("entityId", "identityProvider", "loginUrl", "logoutUrl", "metadataUrl", "registration");
        Setting registration = section.get("registration");
        if (!registration.isPresent()) {
            throw registration.problem(
                    "is missing; write per-service if the identity provider gives each service its own NameIDs, attributes or access, and else shared");
        }
        Setting entityId = section.get("entityId");
        Setting logout = section.get("logoutUrl");
        Setting metadata = section.get("metadataUrl");
        return new TransparentMode(
                entityId.withLocation(() -> SamlFields.entityId(entityId.text())),
                section.get("identityProvider").or(entityId).text(),
                path(section.get("loginUrl"), hubUrl),
                logout.isPresent() ? path(logout, hubUrl) : null,
                metadata.isPresent() ? path(metadata, hubUrl) : null,
                registration.choice(false, Map.of("shared", false, "per-service", true)));
    }

    /** Reads a URL, which must be on the hub's own host, because a login's cookie is set there and read at the hub's other routes. */
    private static String path(Setting url, String hubUrl) {
        String text = url.withLocation(() -> SamlFields.url(url.text(), "URL"));
        if (!text.startsWith(hubUrl + "/") || text.contains("?") || text.contains("#")) {
            throw url.problem(
                    "must be a path under the hub's url, without a query; set url to the host that the services know");
        }
        return text.substring(hubUrl.length());
    }
}
