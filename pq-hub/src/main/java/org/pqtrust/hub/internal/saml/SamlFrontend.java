package org.pqtrust.hub.internal.saml;

import static org.pqtrust.core.internal.shared.Texts.quote;

import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.pqtrust.core.PqTrustException;
import org.pqtrust.core.Protection;
import org.pqtrust.core.Reason;
import org.pqtrust.core.internal.shared.Digest;
import org.pqtrust.hub.internal.config.AdmissionRules;
import org.pqtrust.hub.internal.config.HubAttributes;
import org.pqtrust.hub.internal.config.LoginSettings;
import org.pqtrust.hub.internal.config.ReleaseRules;
import org.pqtrust.hub.internal.config.SpRules;
import org.pqtrust.hub.internal.config.TransparentMode;
import org.pqtrust.hub.internal.proxy.AuthenticatedUser;
import org.pqtrust.hub.internal.proxy.Disclosure;
import org.pqtrust.hub.internal.proxy.LoginBroker;
import org.pqtrust.hub.internal.proxy.PathProtection;
import org.pqtrust.hub.internal.proxy.PendingProxyLogin;
import org.pqtrust.hub.internal.proxy.ProtocolFrontend;
import org.pqtrust.hub.internal.proxy.UpstreamUser;
import org.pqtrust.hub.internal.web.Exchange;
import org.pqtrust.hub.internal.web.Problem;
import org.pqtrust.hub.internal.web.Reply;
import org.pqtrust.hub.internal.web.Route;
import org.pqtrust.hub.internal.web.ServiceDescription;
import org.pqtrust.saml.AttributeService;
import org.pqtrust.saml.Authentication;
import org.pqtrust.saml.ContextComparison;
import org.pqtrust.saml.EntityInfo;
import org.pqtrust.saml.IdentityProvider;
import org.pqtrust.saml.Incoming;
import org.pqtrust.saml.LoginFailure;
import org.pqtrust.saml.LoginOptions;
import org.pqtrust.saml.Metadata;
import org.pqtrust.saml.SamlAttribute;
import org.pqtrust.saml.SamlAttributeValue;
import org.pqtrust.saml.SamlSession;
import org.pqtrust.saml.TrustedSp;
import org.pqtrust.saml.VerifiedLogin;
import org.pqtrust.saml.VerifiedRequest;
import org.pqtrust.saml.internal.shared.SamlFields;

/** The hub as a SAML identity provider. */
public final class SamlFrontend implements ProtocolFrontend {
    public static final String LOGIN = "/idp/single-sign-on";

    private static final String UNSOLICITED = "/idp/unsolicited-single-sign-on";
    private static final Set<String> PAIRWISE_FORMATS =
            Set.of(Disclosure.PERSISTENT, Disclosure.TRANSIENT, SamlFields.UNSPECIFIED_NAME_FORMAT);

    /** The most characters of an IDPList that a login carries along. A longer list is only advice (SAML core 3.4.1.2), and is passed over. */
    private static final int LONGEST_IDP_LIST = 1500;

    private final LoginSettings settings;
    private final @Nullable TransparentMode transparent;
    private final IdentityProvider idp;
    private final String entityId;
    private final String spEntityId;
    private final List<Metadata> metadata;

    /** The two entity IDs are those under which services and identity providers know the hub. */
    public SamlFrontend(
            LoginSettings settings, IdentityProvider idp, String entityId, String spEntityId, List<Metadata> metadata) {
        this.settings = settings;
        this.transparent = settings.transparent();
        this.idp = idp;
        this.entityId = entityId;
        this.spEntityId = spEntityId;
        this.metadata = metadata;
    }

    public Map<String, Route> routes(LoginBroker broker) {
        return Map.of(
                transparent == null ? LOGIN : transparent.loginPath(),
                new Route(Route.GET_OR_POST, false, exchange -> onAuthnRequest(broker, exchange)),
                UNSOLICITED,
                new Route(Route.GET, false, exchange -> onPortalLink(broker, exchange)));
    }

    private Reply onAuthnRequest(LoginBroker broker, Exchange exchange) {
        VerifiedRequest request = verify(exchange);
        exchange.audit("service", request.issuer());
        boolean contextCounts = !rulesOf(request.issuer()).ignoreContext();
        OptionalInt proxies = request.proxyCount();
        if (transparent == null && proxies.equals(OptionalInt.of(0))) {
            return refuseDemand(request, LoginFailure.PROXY_COUNT_EXCEEDED, exchange);
        }
        if (transparent == null
                && !PAIRWISE_FORMATS.contains(request.nameIdFormat().orElse(Disclosure.PERSISTENT))) {
            return refuseDemand(request, LoginFailure.INVALID_NAME_ID_POLICY, exchange);
        }
        // The hub treats the comparisons "minimum" and "maximum" as "exact", which satisfies both. It refuses "better",
        // because only the service and the identity provider know how the classes rank.
        if (contextCounts && request.contextComparison() == ContextComparison.BETTER) {
            return refuseDemand(request, LoginFailure.NO_AUTHN_CONTEXT, exchange);
        }
        // A transparent hub is a part of the identity provider that the service asked, and so counts as no proxy.
        Integer proxiesLeft = proxies.isEmpty() ? null : proxies.getAsInt() - (transparent == null ? 1 : 0);
        List<String> listed = request.identityProviders();
        boolean narrows = transparent == null
                && !listed.contains(entityId)
                && String.join(" ", listed).length() <= LONGEST_IDP_LIST;
        PendingProxyLogin.Demands demands = new PendingProxyLogin.Demands(
                request.isForceAuthn(),
                request.isPassive(),
                false,
                contextCounts ? request.contextClasses() : List.of(),
                proxiesLeft,
                narrows ? listed : List.of(),
                transparent == null ? null : request.subject().orElse(null));
        return broker.begin(
                PendingProxyLogin.of(PendingProxyLogin.Protocol.SAML, request.issuer(), idp.suspend(request), demands),
                null,
                exchange);
    }

    /** Verifies a request. One that is stale or was used before comes from the back button or a bookmark, so its page says that and leads to the service. */
    private VerifiedRequest verify(Exchange exchange) {
        Incoming incoming = exchange.saml();
        try {
            return idp.verifyRequest(incoming);
        } catch (PqTrustException e) {
            if (e.reason() != Reason.REPLAYED && e.reason() != Reason.EXPIRED) {
                throw e;
            }
            // If it is the sender's metadata that has expired, this call throws, and the page is the one for any failed
            // check.
            ServiceDescription service = describe(incoming.claimedIssuer());
            exchange.leadBackTo(() -> service);
            throw exchange.explain(e.reason() == Reason.REPLAYED ? Problem.USED : Problem.EXPIRED, e);
        }
    }

    /** Starts a login from a portal's link, for a service that sends no requests of its own. */
    private Reply onPortalLink(LoginBroker broker, Exchange exchange) {
        Map<String, String> fields = exchange.fields();
        String relayState = Objects.requireNonNullElse(SamlFields.relayState(fields), "");
        PendingProxyLogin pending = PendingProxyLogin.of(
                PendingProxyLogin.Protocol.UNSOLICITED_SAML,
                fields.getOrDefault("sp", ""),
                relayState,
                PendingProxyLogin.Demands.NONE);
        admission(pending);
        return broker.begin(pending, fields.get("idp"), exchange);
    }

    @Override
    public AdmissionRules admission(PendingProxyLogin pending) {
        SpRules rules = rulesOf(pending.service());
        if (pending.protocol() == PendingProxyLogin.Protocol.UNSOLICITED_SAML) {
            if (!rules.unsolicited()) {
                throw new PqTrustException(
                        Reason.UNSOLICITED_NOT_ALLOWED,
                        quote(pending.service())
                                + " takes no logins that it did not ask for; start there, or set allowUnsolicited for it.");
            }
            // This call throws if the service is in no metadata.
            answerProtection(pending);
        }
        return rules.admission();
    }

    @Override
    public Protection answerProtection(PendingProxyLogin pending) {
        return idp.protectionFor(pending.service());
    }

    @Override
    public Stream<String> services() {
        return metadata.stream().flatMap(source -> source.entityIds().stream());
    }

    @Override
    public ServiceDescription describe(String service) {
        TrustedSp sp = idp.partner(service);
        return ServiceDescription.of(
                service,
                rulesOf(service).presentation(),
                sp.info(),
                sp.consumerUrls().get(0));
    }

    @Override
    public boolean asksConsent(String service) {
        return rulesOf(service).presentation().consent();
    }

    @Override
    public boolean namesIdentityProvider(String service) {
        return rulesOf(service).nameAuthority();
    }

    /** In transparent mode the identity provider's NameID is passed on, so it is asked for the format and the user that the service wants. */
    @Override
    public LoginOptions upstreamOptions(PendingProxyLogin pending, LoginOptions options) {
        Optional<VerifiedRequest> request = transparent == null ? Optional.empty() : requestOf(pending);
        LoginOptions formatted = request.flatMap(VerifiedRequest::nameIdFormat)
                .map(options::requireNameIdFormat)
                .orElse(options);
        return request.flatMap(VerifiedRequest::subject)
                .map(formatted::requireSubject)
                .orElse(formatted);
    }

    @Override
    public Disclosure disclose(PendingProxyLogin pending, UpstreamUser user) {
        String service = pending.service();
        Optional<VerifiedRequest> request = requestOf(pending);
        ReleaseRules rules = rulesOf(service).release();
        EntityInfo info = idp.partner(service).info();
        Optional<AttributeService> requested = request.isPresent()
                ? idp.requestedAttributes(request.get())
                : info.attributeServices().stream().findFirst();
        List<SamlAttribute> released =
                user.renamed(new AttributeRelease(rules, info, requested).from(user.attributes()), rules.rename());
        VerifiedLogin login = user.login();
        if (transparent != null) {
            SamlAttributeValue name = login.session()
                    .sentNameId()
                    .orElseGet(() -> SamlAttributeValue.nameId(login.nameId(), null, null, null));
            return Disclosure.passedOn(
                    requalified(name, login, service),
                    released.stream()
                            .map(attribute -> attribute.withValues(attribute.values().stream()
                                    .map(value -> requalified(value, login, service))
                                    .toList()))
                            .toList());
        }
        boolean wantsTransient = request.flatMap(VerifiedRequest::nameIdFormat)
                .filter(Disclosure.TRANSIENT::equals)
                .isPresent();
        return Disclosure.pairwise(
                wantsTransient ? Optional.empty() : user.pairwiseId("saml", service),
                released.stream().map(SamlFrontend::underOwnName).toList());
    }

    /** Makes a NameID's qualifiers name the two parties that the service knows, where they named the identity provider and the hub. */
    private SamlAttributeValue requalified(SamlAttributeValue value, VerifiedLogin login, String service) {
        return value.type() != SamlAttributeValue.Type.NAME_ID
                ? value
                : SamlAttributeValue.nameId(
                        value.content(),
                        value.nameIdFormat().orElse(null),
                        value.nameQualifier()
                                .map(name -> name.equals(login.issuer()) ? entityId : name)
                                .orElse(null),
                        value.spNameQualifier()
                                .map(name -> name.equals(spEntityId) ? service : name)
                                .orElse(null));
    }

    /** Returns an attribute as the hub issues it: in the usual name format, and with a NameID as text, since its qualifiers name the hub. */
    private static SamlAttribute underOwnName(SamlAttribute attribute) {
        return SamlAttribute.of(attribute.name())
                .withValues(attribute.values().stream()
                        .map(value -> value.type() == SamlAttributeValue.Type.NAME_ID
                                ? SamlAttributeValue.text(value.content())
                                : value)
                        .toList());
    }

    @Override
    public Answer grant(PendingProxyLogin pending, AuthenticatedUser user, String period, Exchange exchange) {
        // One logout request then covers all of a browser's logins at a service, and no two services share an index.
        Authentication answer = authentication(pending.service(), user)
                .withSessionIndex("_" + Digest.SHA256.hex(period + pending.service()));
        String session = SamlSession.of(pending.service(), answer).encode();
        VerifiedRequest request = requestOf(pending).orElse(null);
        if (request == null) {
            return new Answer(
                    Reply.samlMessage(idp.startLogin(
                            pending.service(), answer, pending.state().isEmpty() ? null : pending.state())),
                    session);
        }
        LoginFailure unmet = unmetDemand(request, pending.demands().contexts(), answer);
        return unmet != null
                ? new Answer(refuseDemand(request, unmet, exchange), null)
                : new Answer(Reply.samlMessage(idp.respond(request, answer)), session);
    }

    /** Returns the status with which to refuse a request whose demands this user does not meet, or null if they meet all. */
    private static @Nullable LoginFailure unmetDemand(
            VerifiedRequest request, List<String> contexts, Authentication answer) {
        Optional<String> format =
                request.nameIdFormat().filter(asked -> !asked.equals(SamlFields.UNSPECIFIED_NAME_FORMAT));
        if (format.isPresent() && !format.equals(answer.nameIdFormat())) {
            return LoginFailure.INVALID_NAME_ID_POLICY;
        }
        if (!contexts.isEmpty()
                && answer.contextClass().filter(contexts::contains).isEmpty()) {
            return LoginFailure.NO_AUTHN_CONTEXT;
        }
        boolean otherUser = request.subject()
                        .filter(asked -> !asked.equals(answer.nameId()))
                        .isPresent()
                || (request.subjectFormat().isPresent()
                        && !request.subjectFormat().equals(answer.nameIdFormat()));
        return otherUser ? LoginFailure.AUTHN_FAILED : null;
    }

    private Authentication authentication(String service, AuthenticatedUser user) {
        PathProtection path = user.path();
        Authentication answer = named(user.disclosure().subject())
                .withAuthnInstant(user.authnInstant())
                .withAttribute(HubAttributes.PROTECTION, path.protection().label())
                .withAttribute(HubAttributes.ENCRYPTION, path.encryptionLabel());
        answer = user.contextClass() == null
                ? answer
                : answer.withContextClass(path.capContextClass(user.contextClass()));
        answer = user.sessionEnd().map(answer::withSessionNotOnOrAfter).orElse(answer);
        if (rulesOf(service).nameAuthority()) {
            answer = answer.withAuthenticatingAuthorities(
                    Stream.concat(user.authorities().stream(), Stream.of(user.idp()))
                            .distinct()
                            .toList());
        } else if (transparent != null) {
            answer = answer.withAuthenticatingAuthorities(user.authorities());
        }
        for (Disclosure.Attribute attribute : user.disclosure().attributes()) {
            answer = answer.withAttribute(attribute.toSaml());
        }
        return answer;
    }

    private static Authentication named(Disclosure.@Nullable Value subject) {
        if (subject == null) {
            return Authentication.of(SamlFields.newId()).withNameIdFormat(Disclosure.TRANSIENT);
        }
        Authentication user = Authentication.of(subject.content());
        user = subject.format() == null ? user : user.withNameIdFormat(subject.format());
        user = subject.qualifier() == null ? user : user.withNameQualifier(subject.qualifier());
        return subject.spQualifier() == null ? user : user.withSpNameQualifier(subject.spQualifier());
    }

    @Override
    public Reply refuse(PendingProxyLogin pending, LoginFailure failure) {
        return Reply.samlMessage(idp.refuse(idp.resume(pending.state()), failure));
    }

    private Reply refuseDemand(VerifiedRequest request, LoginFailure failure, Exchange exchange) {
        exchange.audit("reason", Reason.DEMAND_NOT_MET.name());
        exchange.audit("message", "The request was answered with " + failure + ".");
        return Reply.samlMessage(idp.refuse(request, failure));
    }

    private Optional<VerifiedRequest> requestOf(PendingProxyLogin pending) {
        return pending.protocol() == PendingProxyLogin.Protocol.SAML
                ? Optional.of(idp.resume(pending.state()))
                : Optional.empty();
    }

    private SpRules rulesOf(String service) {
        return settings.serviceProviders().get(service);
    }
}
