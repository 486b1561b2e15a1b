package org.pqtrust.saml.internal.metadata;

import static org.pqtrust.core.internal.shared.Texts.quote;

import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.pqtrust.core.PqTrustException;
import org.pqtrust.core.Reason;
import org.pqtrust.core.internal.shared.Checks;
import org.pqtrust.core.internal.shared.Handles;
import org.pqtrust.saml.SamlRole;
import org.pqtrust.saml.internal.message.SamlValues;
import org.pqtrust.saml.internal.message.Timing;
import org.pqtrust.xmldsig.internal.shared.Dom;
import org.pqtrust.xmldsig.internal.shared.Namespace;
import org.pqtrust.xmldsig.internal.shared.OversizedEntities;
import org.pqtrust.xmldsig.internal.shared.ParseListener;
import org.w3c.dom.Document;
import org.w3c.dom.Element;

/**
 * Reads the entities of a metadata document, once its signature has been checked. Nothing inside a signature is read.
 */
public final class MetadataReader implements ParseListener {
    private static final Reason MALFORMED = Reason.MESSAGE_MALFORMED;

    private static final int MOST_METHODS = 256;

    /** How many of one entity's omissions are kept to be reported. */
    private static final int MOST_REPORTS = 32;

    private final Timing timing;
    private final @Nullable EntityCache cache;

    private final Map<String, Entity> entities = new LinkedHashMap<>();
    private final Map<String, PqTrustException> skipped = new LinkedHashMap<>();

    private @Nullable Group ofRoot;

    /**
     * What the groups around an entity say about it. It is worked out once for each group.
     *
     * @param problem why the groups are invalid; null if they are not
     */
    private record Group(
            @Nullable Instant end,
            EntityInfoReader.Inherited info,
            @Nullable PqTrustException problem) {}

    MetadataReader(Timing timing, @Nullable EntityCache cache) {
        this.cache = cache;
        this.timing = timing;
    }

    /**
     * Reads each child of the root as soon as it is parsed, and then drops it. A large feed's DOM and its parsed
     * certificates do not fit in memory together.
     */
    @Override
    public void childEnded(Element child, long size) {
        Element root = (Element) child.getParentNode();
        if (Namespace.MD.is(root, "EntitiesDescriptor") && !Namespace.MD.is(child, "Extensions")) {
            // A signature stands before the root's Extensions, so the group cannot be worked out yet.
            if (Namespace.MD.contains(child)) {
                visit(child, rootGroup(root));
            }
            root.removeChild(child);
        }
    }

    /** Checks the root, and reads the children that are still in it. */
    MetadataVersion finish(Element root) {
        if (!Namespace.MD.is(root, "EntitiesDescriptor") && !Namespace.MD.is(root, "EntityDescriptor")) {
            throw new PqTrustException(
                    MALFORMED,
                    "The document is " + quote(root.getTagName())
                            + ", not SAML 2.0 metadata; check that it is the right one.");
        }
        Instant created = Namespace.MD.children(root, "Extensions").stream()
                .flatMap(extensions -> Namespace.MDRPI.children(extensions, "PublicationInfo").stream())
                .findFirst()
                .map(info -> MetadataElements.time(info, "creationInstant"))
                .orElse(null);
        MetadataVersion version = new MetadataVersion(created, rootGroup(root).end());
        visit(root, rootGroup(root));
        return version;
    }

    public Map<String, Entity> entities() {
        return entities;
    }

    /** Returns the reason for each entity that was left out, by entity ID. */
    public Map<String, PqTrustException> skipped() {
        return skipped;
    }

    public static PqTrustException expired(String what, Instant end) {
        return new PqTrustException(
                Reason.EXPIRED, "The metadata of " + what + " expired at " + end + "; get a current copy.");
    }

    static String entityIdOf(Element entity) {
        // trim() and not strip(): an ID with a Unicode space around it is another ID, and must not stand in for this
        // one.
        return entity.getAttributeNS(null, "entityID").trim();
    }

    private Group rootGroup(Element root) {
        if (ofRoot == null) {
            ofRoot = new Group(current(root, null), inherit(root, EntityInfoReader.Inherited.NOTHING), null);
        }
        return ofRoot;
    }

    private Group within(Element group, Group outer) {
        try {
            return outer.problem() != null || isRoot(group)
                    ? outer
                    : new Group(current(group, outer.end()), inherit(group, outer.info()), null);
        } catch (PqTrustException e) {
            return new Group(null, outer.info(), e);
        }
    }

    private static boolean isRoot(Element element) {
        return element.getParentNode() instanceof Document;
    }

    /** Reads what a group says about its members. A broken part of that belongs to no one entity, and is passed over. */
    private static EntityInfoReader.Inherited inherit(Element group, EntityInfoReader.Inherited outer) {
        return Namespace.MD.is(group, "EntitiesDescriptor")
                ? new EntityInfoReader(problem -> {}).inherit(group, outer)
                : outer;
    }

    private void visit(Element element, Group groups) {
        if (Namespace.MD.is(element, "EntitiesDescriptor")) {
            Group deeper = within(element, groups);
            Dom.children(element).forEach(child -> visit(child, deeper));
        } else if (Namespace.MD.is(element, "EntityDescriptor")) {
            String entityId = entityIdOf(element);
            try {
                // Which of two descriptions is the true one cannot be known, so neither is used.
                if (entities.remove(entityId) != null || skipped.containsKey(entityId)) {
                    throw new PqTrustException(
                            MALFORMED,
                            "The entity " + quote(entityId) + " is described twice; have the publisher remove one.");
                }
                entities.put(entityId, entity(SamlValues.entityId(entityId), element, groups));
            } catch (PqTrustException e) {
                skipped.put(entityId, e);
            }
            element.setTextContent(null);
        }
    }

    private Entity entity(String entityId, Element element, Group groups) {
        PqTrustException problem = groups.problem() != null ? groups.problem() : OversizedEntities.problemOf(element);
        if (problem != null) {
            throw problem;
        }
        List<PqTrustException> omitted = new ArrayList<>();
        Element idp = roleElement(element, SamlRole.IDENTITY_PROVIDER, omitted);
        Element sp = roleElement(element, SamlRole.SERVICE_PROVIDER, omitted);
        Instant end = groups.end();
        for (Element scope :
                Stream.of(element, idp, sp).filter(Objects::nonNull).toList()) {
            end = current(scope, end);
        }
        Instant validUntil = end == null ? null : end.plus(timing.skew());
        Supplier<Entity> reading = () -> read(entityId, validUntil, element, idp, sp, groups, omitted);
        return cache == null ? reading.get() : cache.get(entityId, element, groups.info(), validUntil, reading);
    }

    private static Entity read(
            String entityId,
            @Nullable Instant validUntil,
            Element element,
            @Nullable Element idp,
            @Nullable Element sp,
            Group groups,
            List<PqTrustException> omitted) {
        // Omitted descriptions are reported last, so that they never crowd out an omitted key.
        Map<String, PqTrustException> descriptions = new LinkedHashMap<>();
        EntityInfoReader info = new EntityInfoReader(omission -> {
            if (descriptions.size() < MOST_REPORTS) {
                descriptions.putIfAbsent(omission.getMessage(), omission);
            }
        });
        EntityInfoReader.Inherited inherited = info.inherit(element, groups.info());
        Entity.Role idpRole = idp == null ? null : role(idp, "SingleSignOnService", info, inherited, omitted);
        Entity.Role spRole = sp == null ? null : role(sp, "AssertionConsumerService", info, inherited, omitted);
        return new Entity(
                entityId,
                validUntil,
                idpRole,
                spRole,
                Dom.children(element).stream()
                        .filter(child -> child.hasAttribute("protocolSupportEnumeration")
                                && !child.isSameNode(idp)
                                && !child.isSameNode(sp))
                        .map(child -> child.getLocalName().intern())
                        .distinct()
                        .limit(MOST_REPORTS)
                        .toList(),
                Stream.concat(omitted.stream(), descriptions.values().stream())
                        .limit(MOST_REPORTS)
                        .toList());
    }

    /** Returns the earlier of the element's validUntil and {@code sofar}, and refuses a time that has passed. */
    private @Nullable Instant current(Element element, @Nullable Instant sofar) {
        Instant end = MetadataElements.time(element, "validUntil");
        if (end == null) {
            return sofar;
        }
        if (timing.hasEnded(end)) {
            throw expired("this " + element.getLocalName(), end);
        }
        return sofar == null || end.isBefore(sofar) ? end : sofar;
    }

    /** Returns the entity's first descriptor of a role for SAML 2.0. */
    private static @Nullable Element roleElement(Element entity, SamlRole role, List<PqTrustException> omitted) {
        List<Element> roles = MetadataElements.roles(entity, role);
        if (roles.size() > 1) {
            omitted.add(new PqTrustException(
                    Reason.MESSAGE_UNSUPPORTED,
                    "Each " + MetadataElements.descriptorName(role)
                            + " for SAML 2.0 after the first is left out; have the publisher merge them."));
        }
        return roles.isEmpty() ? null : roles.get(0);
    }

    private static Entity.Role role(
            Element role,
            String serviceName,
            EntityInfoReader info,
            EntityInfoReader.Inherited inherited,
            List<PqTrustException> omitted) {
        Element entity = (Element) role.getParentNode();
        KeyDescriptorReader keys = new KeyDescriptorReader(MetadataElements.keyDescriptors(role), omitted::add);
        EndpointReader endpoints = new EndpointReader(omitted::add);
        Scopes scopes = Scopes.read(
                Stream.of(entity, role)
                        .flatMap(holder -> MetadataElements.extensions(holder, Namespace.SHIBMD, "Scope").stream())
                        .toList(),
                omitted::add);
        return new Entity.Role(
                endpoints.browser(role, serviceName),
                endpoints.browser(role, "SingleLogoutService"),
                endpoints.artifactUrls(role),
                compact(keys.signing()),
                compact(keys.encryption()),
                signingMethods(role),
                scopes,
                MetadataElements.isTrue(role, "WantAssertionsSigned"),
                MetadataElements.isTrue(role, "AuthnRequestsSigned"),
                EndpointReader.ignored(role),
                info.read(entity, role, inherited, scopes));
    }

    /** Most of a feed's keys are never used, and parsed they would take more memory than all the rest of it. */
    private static RoleKeys compact(RoleKeys keys) {
        return keys.with(keys.keys().stream().map(Handles.KEYS::compact).toList());
    }

    /** Returns the URIs of a role's signing methods. They are interned, because a feed repeats a few of them thousands of times. */
    private static Set<String> signingMethods(Element role) {
        List<Element> methods = MetadataElements.signingMethods(role);
        Checks.limit(methods.size(), MOST_METHODS, "signing methods in one role");
        return methods.stream()
                .map(method -> Dom.algorithm(method).strip().intern())
                .collect(Collectors.toUnmodifiableSet());
    }
}
