package org.pqtrust.hub.internal.web;

import java.net.URI;
import java.util.Objects;
import java.util.stream.Stream;
import org.pqtrust.hub.internal.config.Presentation;
import org.pqtrust.saml.AttributeService;
import org.pqtrust.saml.EntityInfo;
import org.pqtrust.saml.LocalizedText;

/**
 * A service as pages show it.
 *
 * @param names its names in its metadata; may be empty
 * @param plainName what is shown if it has none of those
 * @param homeUrl where a user starts again; empty if no web page is known
 */
public record ServiceDescription(LocalizedText names, String plainName, String homeUrl, LocalizedText privacyUrls) {
    /** Describes a service by the operator's rules, or else by its metadata and by the URL at which it takes its logins. */
    public static ServiceDescription of(String id, Presentation rules, EntityInfo info, String endpoint) {
        URI uri = URI.create(endpoint);
        String site = isWeb(endpoint) ? uri.getScheme() + "://" + uri.getRawAuthority() + "/" : "";
        return new ServiceDescription(
                rules.name() == null ? namesIn(info) : LocalizedText.empty(),
                Objects.requireNonNullElse(rules.name(), id),
                Objects.requireNonNullElse(rules.homeUrl(), site),
                info.privacyStatementUrl());
    }

    private static LocalizedText namesIn(EntityInfo info) {
        return Stream.concat(
                        Stream.of(info.displayName()),
                        info.attributeServices().stream().map(AttributeService::name))
                .filter(names -> !names.isEmpty())
                .findFirst()
                .orElse(LocalizedText.empty());
    }

    public String nameFor(Exchange exchange) {
        return names.in(exchange.locales()).orElse(plainName);
    }

    /** Returns the address of the privacy statement, or an empty one. Metadata may hold any URL, and only a web page is linked to. */
    public String privacyUrlFor(Exchange exchange) {
        return privacyUrls
                .in(exchange.locales())
                .filter(ServiceDescription::isWeb)
                .orElse("");
    }

    private static boolean isWeb(String url) {
        return url.matches("(?is)https?://.+");
    }
}
