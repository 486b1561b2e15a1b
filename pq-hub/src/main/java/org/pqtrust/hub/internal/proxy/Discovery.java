package org.pqtrust.hub.internal.proxy;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Map.entry;

import java.net.URLEncoder;
import java.text.Normalizer;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.pqtrust.core.internal.shared.Checks;
import org.pqtrust.hub.internal.config.AdmissionRules;
import org.pqtrust.hub.internal.config.IdpRules;
import org.pqtrust.hub.internal.config.PartnerRules;
import org.pqtrust.hub.internal.web.Page;
import org.pqtrust.hub.internal.web.Reply;
import org.pqtrust.saml.Metadata;

/** The discovery page, on which a user chooses an identity provider. */
final class Discovery {
    private static final int MOST_SHOWN = 250;
    private static final int LONGEST_SEARCH = 100;
    private static final Pattern MARKS = Pattern.compile("\\p{M}");

    /**
     * The sorted choices, with the sets of entity IDs that they were built from. A metadata refresh replaces a set,
     * which shows that the choices are stale.
     */
    private record Index(List<Set<String>> from, List<Choice> choices) {}

    /** An identity provider, with the values that the page's template shows. */
    record Choice(String entityId, String name, boolean named, String urlEncodedId, String searchText) {}

    private final List<Metadata> sources;
    private final PartnerRules<IdpRules> rules;
    private volatile Index index = new Index(List.of(), List.of());

    Discovery(List<Metadata> sources, PartnerRules<IdpRules> rules) {
        this.sources = sources;
        this.rules = rules;
    }

    List<Choice> choices(AdmissionRules admission) {
        return allChoices().stream()
                .filter(choice -> admission.admits(choice.entityId()))
                .toList();
    }

    Reply page(String loginId, List<Choice> choices, String search) {
        Checks.limit(search.length(), LONGEST_SEARCH, "characters in a search");
        List<String> words = List.of(searchable(search).strip().split("\\s+", -1));
        List<Choice> found = choices.stream()
                .filter(choice -> words.stream().allMatch(choice.searchText()::contains))
                .toList();
        int shown = Math.min(found.size(), MOST_SHOWN);
        return Page.discovery(Map.ofEntries(
                entry("loginId", loginId),
                entry("search", search),
                entry("longestSearch", LONGEST_SEARCH),
                entry("choices", found.subList(0, shown)),
                entry("truncated", shown < found.size()),
                entry("hidden", found.size() - shown)));
    }

    @SuppressWarnings("ReferenceEquality")
    private List<Choice> allChoices() {
        List<Set<String>> now = sources.stream().map(Metadata::entityIds).toList();
        Index known = index;
        if (known.from().size() == now.size()
                && IntStream.range(0, now.size()).allMatch(i -> known.from().get(i) == now.get(i))) {
            return known.choices();
        }
        Map<String, Choice> byId = new HashMap<>();
        for (Metadata source : sources) {
            source.identityProviderNames()
                    .forEach((entityId, name) -> byId.putIfAbsent(entityId, choice(entityId, name)));
        }
        List<Choice> choices = byId.values().stream()
                .sorted(Comparator.comparing(Choice::searchText))
                .toList();
        index = new Index(now, choices);
        return choices;
    }

    private Choice choice(String entityId, String nameInMetadata) {
        String name = Objects.requireNonNullElse(rules.get(entityId).name(), nameInMetadata);
        return new Choice(
                entityId,
                name,
                !name.equals(entityId),
                URLEncoder.encode(entityId, UTF_8),
                searchable(name + " " + entityId));
    }

    private static String searchable(String text) {
        return MARKS.matcher(Normalizer.normalize(text, Normalizer.Form.NFKD))
                .replaceAll("")
                .toLowerCase(Locale.ROOT);
    }
}
