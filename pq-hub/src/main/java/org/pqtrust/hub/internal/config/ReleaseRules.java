package org.pqtrust.hub.internal.config;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Predicate;
import org.pqtrust.hub.internal.shared.Setting;

/**
 * Which attributes a service provider gets, by the hub's names for them. It gets what any one of the rules allows.
 *
 * @param everything whether it gets all that the identity provider sent, as in transparent mode
 * @param listed those that it always gets
 * @param ifRequested tells those that it gets if its metadata asks for them
 * @param byCategory those that it gets for each entity category in its metadata
 * @param rename the service's name for each attribute that it names otherwise
 */
public record ReleaseRules(
        boolean everything,
        List<String> listed,
        Predicate<String> ifRequested,
        Map<String, List<String>> byCategory,
        Map<String, String> rename) {
    static ReleaseRules read(Function<String, Setting> rule, boolean transparent) {
        Setting requested = rule.apply("releaseRequested");
        List<String> requestable = HubAttributes.names(requested);
        Map<String, List<String>> byCategory = new LinkedHashMap<>();
        rule.apply("releaseByCategory")
                .entries()
                .forEach((category, names) -> byCategory.put(category, HubAttributes.names(names)));
        Setting listed = rule.apply("release");
        return new ReleaseRules(
                transparent
                        && !listed.isPresent()
                        && !requested.isPresent()
                        && !rule.apply("releaseByCategory").isPresent(),
                HubAttributes.names(listed),
                requestable.equals(List.of("true")) ? name -> true : requestable::contains,
                byCategory,
                HubAttributes.renaming(rule.apply("rename")));
    }
}
