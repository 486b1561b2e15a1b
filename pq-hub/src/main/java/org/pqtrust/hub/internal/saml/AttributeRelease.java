package org.pqtrust.hub.internal.saml;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.pqtrust.hub.internal.config.HubAttributes;
import org.pqtrust.hub.internal.config.ReleaseRules;
import org.pqtrust.saml.AttributeService;
import org.pqtrust.saml.EntityInfo;
import org.pqtrust.saml.SamlAttribute;
import org.pqtrust.saml.SamlAttributeValue;

/** Chooses the attributes that a SAML service gets, by its {@link ReleaseRules} and by what its metadata says. */
record AttributeRelease(ReleaseRules rules, EntityInfo service, Optional<AttributeService> requested) {
    /** Returns the attributes that are released, still under the hub's names, with the listed ones first. */
    List<SamlAttribute> from(List<SamlAttribute> available) {
        List<String> granted = Stream.concat(
                        rules.listed().stream(),
                        service.entityAttribute(EntityInfo.ENTITY_CATEGORY).stream()
                                .flatMap(category -> rules.byCategory().getOrDefault(category, List.of()).stream()))
                .toList();
        List<SamlAttribute> released = new ArrayList<>();
        for (SamlAttribute attribute : available) {
            boolean whole = granted.contains(attribute.name())
                    || (rules.everything() && !attribute.name().startsWith(HubAttributes.PREFIX));
            SamlAttribute chosen = whole ? attribute : attribute.withValues(requestedValues(attribute));
            if (!chosen.values().isEmpty() || (rules.everything() && whole)) {
                released.add(chosen);
            }
        }
        released.sort(Comparator.comparing(
                attribute -> granted.contains(attribute.name()) ? granted.indexOf(attribute.name()) : granted.size()));
        return released;
    }

    /** Returns the values that the service asks for and may have. A request that lists values asks for only those (SAML metadata 2.4.4.2). */
    private List<SamlAttributeValue> requestedValues(SamlAttribute attribute) {
        String name = rules.rename().getOrDefault(attribute.name(), attribute.name());
        List<SamlAttribute> asked = requested.stream()
                .flatMap(set -> Stream.concat(set.required().stream(), set.optional().stream()))
                .filter(request ->
                        request.name().equals(name) && rules.ifRequested().test(attribute.name()))
                .toList();
        return attribute.values().stream()
                .filter(value -> asked.stream()
                        .anyMatch(request ->
                                request.values().isEmpty() || request.values().contains(value)))
                .toList();
    }
}
