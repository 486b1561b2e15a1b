package org.pqtrust.hub.internal.config;

import java.util.List;
import java.util.Map;
import org.pqtrust.hub.internal.shared.Setting;

/** The part of {@code hub.yaml} that says how logins go: the rules of partners. */
public record LoginSettings(
        PartnerRules<IdpRules> identityProviders, PartnerRules<SpRules> serviceProviders, Map<String, Client> clients) {
    /** The top-level settings that this record is read from. */
    static final List<String> NAMES = List.of("identityProviders", "serviceProviders", "clients");

    static LoginSettings read(Setting root, String url, HubConfig.Keys keys, SettingFiles files) {
        return new LoginSettings(
                PartnerSettings.identityProviders(root.get("identityProviders")),
                PartnerSettings.serviceProviders(root.get("serviceProviders")),
                PartnerSettings.clients(root.get("clients"), keys.tokens(), files));
    }
}
