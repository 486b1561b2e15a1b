package org.pqtrust.hub.internal.config;

import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.pqtrust.hub.internal.shared.Setting;
import org.pqtrust.saml.internal.shared.SamlFields;

/**
 * What users see of a service.
 *
 * @param name null for the name in its metadata, or else its ID
 * @param homeUrl where error pages lead back to; null for the site of its consumer URL or redirect URI
 * @param consent whether users are asked before the service gets their attributes
 */
public record Presentation(@Nullable String name, @Nullable String homeUrl, boolean consent) {
    static Presentation read(Function<String, Setting> rule) {
        Setting home = rule.apply("homeUrl");
        return new Presentation(
                rule.apply("name").optionalText(),
                home.isPresent() ? home.withLocation(() -> SamlFields.url(home.text(), "homeUrl")) : null,
                rule.apply("consent").flag(false));
    }
}
