package org.pqtrust.hub.internal.discovery;

import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.pqtrust.core.Protection;
import org.pqtrust.hub.internal.web.RecentList;
import org.pqtrust.saml.EntityInfo;
import org.pqtrust.saml.LocalizedText;
import org.pqtrust.saml.TrustedIdp;

/**
 * An identity provider as discovery knows it.
 *
 * @param digest what stands for it in the cookie of earlier choices
 * @param names its names by language; may be empty
 * @param plainName what is shown if it has none of those
 * @param keys all its names, keywords and domains as {@link SearchKeys} folds them, each word after a space
 * @param domains its scopes and domain hints, in small letters
 * @param best the best protection that its logins can have; null if its rules refuse all its signatures
 * @param hidden whether it has asked not to be listed
 */
public record IdpEntry(
        String entityId,
        String digest,
        LocalizedText names,
        String plainName,
        String keys,
        List<String> domains,
        @Nullable Protection best,
        boolean hidden) {
    private static final String HIDE_FROM_DISCOVERY = "http://refeds.org/category/hide-from-discovery";

    /** The longest name that is shown, and the most characters that are searched. Members write their own metadata, and must not crowd others out. */
    private static final int LONGEST_NAME = 200;

    private static final int LONGEST_KEYS = 4000;

    static IdpEntry of(TrustedIdp idp, @Nullable String ownName, boolean usable) {
        EntityInfo info = idp.info();
        LocalizedText organisation =
                info.organization().map(EntityInfo.Organization::displayName).orElse(LocalizedText.empty());
        LocalizedText names = Stream.of(info.displayName(), organisation)
                .filter(text -> ownName == null
                        && !text.isEmpty()
                        && text.byLanguage().values().stream().allMatch(name -> name.length() <= LONGEST_NAME))
                .findFirst()
                .orElse(LocalizedText.empty());
        List<String> domains = Stream.concat(info.scopes().stream(), info.domainHints().stream())
                .map(domain -> domain.toLowerCase(Locale.ROOT))
                .distinct()
                .toList();
        String all = Stream.of(
                        Stream.ofNullable(ownName),
                        Stream.of(idp.entityId()),
                        Stream.of(info.displayName(), organisation)
                                .flatMap(text -> text.byLanguage().values().stream()),
                        domains.stream(),
                        info.keywords().byLanguage().values().stream())
                .flatMap(texts -> texts)
                .distinct()
                .collect(Collectors.joining(" "));
        String keys = SearchKeys.of(all.substring(0, Math.min(all.length(), LONGEST_KEYS))).stream()
                .flatMap(spelling -> Stream.of(spelling.split(" ", -1)))
                .distinct()
                .collect(Collectors.joining(" ", " ", " "));
        return new IdpEntry(
                idp.entityId(),
                RecentList.entryFor(idp.entityId()),
                names,
                Objects.requireNonNullElse(ownName, idp.entityId()),
                keys,
                domains,
                usable ? idp.bestProtection() : null,
                info.entityAttribute(EntityInfo.ENTITY_CATEGORY).contains(HIDE_FROM_DISCOVERY));
    }

    /** Returns whether a login from here could be accepted by a service with this floor. */
    public boolean reaches(Protection floor) {
        return best != null && best.isAtLeast(floor);
    }

    public String nameIn(Locale[] languages) {
        return names.in(languages).orElse(plainName);
    }

    /** Returns whether an e-mail address or a scoped user name is in one of this identity provider's domains, or below one. */
    boolean hasDomainOf(String address) {
        String domain = address.substring(address.lastIndexOf('@') + 1).strip().toLowerCase(Locale.ROOT);
        return address.contains("@")
                && domains.stream().anyMatch(own -> domain.equals(own) || domain.endsWith("." + own));
    }
}
