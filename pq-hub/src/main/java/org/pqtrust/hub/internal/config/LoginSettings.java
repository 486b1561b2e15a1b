package org.pqtrust.hub.internal.config;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.pqtrust.hub.internal.shared.Setting;

/**
 * The part of {@code hub.yaml} that says how logins go: the rules of partners, and what users see.
 *
 * @param transparent null unless the hub stands in for one identity provider
 * @param sessionLifetime how long a login is remembered for single logout; null if the hub has no logout
 */
public record LoginSettings(
        PartnerRules<IdpRules> identityProviders,
        PartnerRules<SpRules> serviceProviders,
        Map<String, Client> clients,
        @Nullable TransparentMode transparent,
        @Nullable Duration sessionLifetime,
        PageSettings pages) {
    /** The top-level settings that this record is read from. */
    static final List<String> NAMES =
            List.of("identityProviders", "serviceProviders", "clients", "transparent", "singleLogout", "pages");

    private static final int USUAL_SESSION_SECONDS = 43_200;

    static LoginSettings read(Setting root, String url, HubConfig.Keys keys, SettingFiles files) {
        TransparentMode transparent = TransparentMode.read(root.get("transparent"), url);
        return new LoginSettings(
                PartnerSettings.identityProviders(root.get("identityProviders")),
                PartnerSettings.serviceProviders(root.get("serviceProviders"), transparent),
                ClientSettings.read(root.get("clients"), keys.tokens(), files),
                transparent,
                sessionLifetime(root.get("singleLogout"), transparent != null && transparent.logoutPath() != null),
                PageSettings.read(root.get("pages"), files));
    }

    private static @Nullable Duration sessionLifetime(Setting logout, boolean byDefault) {
        if (logout.isMapping()) {
            return Duration.ofSeconds(logout.allowOnly("sessionSeconds")
                    .get("sessionSeconds")
                    .number(USUAL_SESSION_SECONDS, 60, 2_592_000));
        }
        return logout.flag(byDefault) ? Duration.ofSeconds(USUAL_SESSION_SECONDS) : null;
    }
}
