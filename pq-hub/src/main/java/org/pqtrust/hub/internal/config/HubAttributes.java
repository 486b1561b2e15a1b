package org.pqtrust.hub.internal.config;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.pqtrust.hub.internal.shared.Setting;
import org.pqtrust.saml.internal.shared.SamlFields;

/** The names of the SAML attributes that the hub writes itself, and never passes on from an identity provider. */
public final class HubAttributes {
    public static final String PREFIX = "urn:pqtrust:attribute:";

    /** The weakest signature on the login's path. Every service gets this attribute. */
    public static final String PROTECTION = PREFIX + "protection";

    /** The weakest encryption on the login's path to the hub. Every service gets this attribute. */
    public static final String ENCRYPTION = PREFIX + "encryption";

    /** The identity provider's entity ID. A service gets this attribute only if it is released. */
    public static final String IDENTITY_PROVIDER = PREFIX + "identity-provider";

    private HubAttributes() {}

    /** Reads the name of an attribute that may be released. */
    static String name(Setting name) {
        if (name.text().startsWith(PREFIX) && !name.text().equals(IDENTITY_PROVIDER)) {
            throw name.problem("is one that the hub always writes itself; remove it");
        }
        return name.withLocation(() -> SamlFields.token(name.text(), "attribute name"));
    }

    static List<String> names(Setting list) {
        return list.items().stream().map(HubAttributes::name).distinct().toList();
    }

    /** Reads the new name for each old one. No attribute may become one of the hub's own. */
    static Map<String, String> renaming(Setting section) {
        Map<String, String> names = new HashMap<>();
        section.entries().forEach((old, renamed) -> {
            if (renamed.text().startsWith(PREFIX)) {
                throw renamed.problem("would take a name that only the hub writes; choose another");
            }
            names.put(old, name(renamed));
        });
        return names;
    }
}
