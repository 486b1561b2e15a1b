package org.pqtrust.hub.internal.saml;

import static org.pqtrust.core.internal.shared.Texts.quote;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import org.pqtrust.core.PqTrustException;
import org.pqtrust.core.Protection;
import org.pqtrust.core.Reason;
import org.pqtrust.hub.internal.config.AdmissionRules;
import org.pqtrust.hub.internal.config.HubAttributes;
import org.pqtrust.hub.internal.config.HubConfig;
import org.pqtrust.hub.internal.config.SpRules;
import org.pqtrust.hub.internal.proxy.AuthenticatedUser;
import org.pqtrust.hub.internal.proxy.LoginBroker;
import org.pqtrust.hub.internal.proxy.PathProtection;
import org.pqtrust.hub.internal.proxy.PendingProxyLogin;
import org.pqtrust.hub.internal.proxy.ProtocolFrontend;
import org.pqtrust.hub.internal.web.Exchange;
import org.pqtrust.hub.internal.web.Reply;
import org.pqtrust.hub.internal.web.Route;
import org.pqtrust.saml.Authentication;
import org.pqtrust.saml.ContextComparison;
import org.pqtrust.saml.IdentityProvider;
import org.pqtrust.saml.LoginFailure;
import org.pqtrust.saml.SamlAttribute;
import org.pqtrust.saml.SamlAttributeValue;
import org.pqtrust.saml.VerifiedLogin;
import org.pqtrust.saml.VerifiedRequest;
import org.pqtrust.saml.internal.shared.SamlFields;

/** The hub as a SAML identity provider. */
public final class SamlFrontend implements ProtocolFrontend {
    public static final String LOGIN = "/idp/single-sign-on";

    private static final String UNSOLICITED = "/idp/unsolicited-single-sign-on";
    private static final String PERSISTENT = "urn:oasis:names:tc:SAML:2.0:nameid-format:persistent";
    private static final Set<String> FORMATS =
            Set.of(PERSISTENT, AuthenticatedUser.TRANSIENT, SamlFields.UNSPECIFIED_NAME_FORMAT);

    private final HubConfig config;
    private final IdentityProvider idp;

    public SamlFrontend(HubConfig config, IdentityProvider idp) {
        this.config = config;
        this.idp = idp;
    }

    public Map<String, Route> routes(LoginBroker broker) {
        return Map.of(
                LOGIN, new Route(Route.GET_OR_POST, false, exchange -> onAuthnRequest(broker, exchange)),
                UNSOLICITED, new Route(Route.GET, false, exchange -> onPortalLink(broker, exchange)));
    }

    private Reply onAuthnRequest(LoginBroker broker, Exchange exchange) {
        VerifiedRequest request = idp.verifyRequest(exchange.saml());
        exchange.audit("service", request.issuer());
        // The hub treats the comparisons "minimum" and "maximum" as "exact", which satisfies both. It refuses "better",
        // because only the service and the identity provider know how the classes rank.
        LoginFailure failure = !FORMATS.contains(request.nameIdFormat().orElse(PERSISTENT))
                ? LoginFailure.INVALID_NAME_ID_POLICY
                : request.contextComparison() == ContextComparison.BETTER ? LoginFailure.NO_AUTHN_CONTEXT : null;
        OptionalInt proxies = request.proxyCount();
        if (proxies.equals(OptionalInt.of(0))) {
            return refuseDemand(request, LoginFailure.PROXY_COUNT_EXCEEDED, exchange);
        }
        if (failure != null) {
            return refuseDemand(request, failure, exchange);
        }
        PendingProxyLogin pending = new PendingProxyLogin(
                PendingProxyLogin.Protocol.SAML,
                request.issuer(),
                idp.suspend(request),
                request.isForceAuthn(),
                request.isPassive(),
                request.contextClasses(),
                proxies.isPresent() ? proxies.getAsInt() - 1 : null);
        return broker.begin(pending, null, exchange);
    }

    /** Starts a login from a portal's link, for a service that sends no requests of its own. */
    private Reply onPortalLink(LoginBroker broker, Exchange exchange) {
        Map<String, String> fields = exchange.fields();
        String relayState = Objects.requireNonNullElse(SamlFields.relayState(fields), "");
        PendingProxyLogin pending = PendingProxyLogin.of(
                PendingProxyLogin.Protocol.UNSOLICITED_SAML, fields.getOrDefault("sp", ""), relayState, false, false);
        admission(pending);
        return broker.begin(pending, fields.get("idp"), exchange);
    }

    private static PqTrustException notUnsolicited(String service) {
        return new PqTrustException(
                Reason.UNSOLICITED_NOT_ALLOWED,
                quote(service)
                        + " takes no logins that it did not ask for; start there, or set allowUnsolicited for it.");
    }

    @Override
    public AdmissionRules admission(PendingProxyLogin pending) {
        SpRules rules = config.logins().serviceProviders().get(pending.service());
        if (pending.protocol() == PendingProxyLogin.Protocol.UNSOLICITED_SAML) {
            if (!rules.unsolicited()) {
                throw notUnsolicited(pending.service());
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
    public Reply grant(PendingProxyLogin pending, AuthenticatedUser user, PathProtection path, Exchange exchange) {
        VerifiedRequest request =
                pending.protocol() == PendingProxyLogin.Protocol.SAML ? idp.resume(pending.frontendState()) : null;
        String format = request == null ? "" : request.nameIdFormat().orElse("");
        Optional<String> pairwise = format.equals(AuthenticatedUser.TRANSIENT)
                ? Optional.empty()
                : user.pairwiseId("saml", pending.service());
        if (request != null && format.equals(PERSISTENT) && pairwise.isEmpty()) {
            return refuseDemand(request, LoginFailure.INVALID_NAME_ID_POLICY, exchange);
        }
        VerifiedLogin login = user.login();
        Authentication answer = Authentication.of(pairwise.orElseGet(SamlFields::newId))
                .withNameIdFormat(pairwise.isPresent() ? PERSISTENT : AuthenticatedUser.TRANSIENT)
                .withAuthnInstant(login.authnInstant())
                .withAttribute(HubAttributes.PROTECTION, path.protection().label())
                .withAttribute(HubAttributes.ENCRYPTION, path.encryptionLabel());
        Optional<String> context =
                login.contextClass().filter(uri -> !uri.isEmpty()).map(path::capContextClass);
        if (request != null
                && !request.contextClasses().isEmpty()
                && context.filter(request.contextClasses()::contains).isEmpty()) {
            return refuseDemand(request, LoginFailure.NO_AUTHN_CONTEXT, exchange);
        }
        answer = context.map(answer::withContextClass).orElse(answer);
        answer =
                login.sessionNotOnOrAfter().map(answer::withSessionNotOnOrAfter).orElse(answer);
        List<String> released = new ArrayList<>();
        for (String name :
                config.logins().serviceProviders().get(pending.service()).release()) {
            List<SamlAttributeValue> values = user.typedAttribute(name);
            if (!values.isEmpty()) {
                answer = answer.withAttribute(SamlAttribute.of(name).withValues(values));
                released.add(name);
            }
        }
        exchange.audit("released", released);
        return Reply.samlMessage(
                request != null
                        ? idp.respond(request, answer)
                        : idp.startLogin(
                                pending.service(),
                                answer,
                                pending.frontendState().isEmpty() ? null : pending.frontendState()));
    }

    @Override
    public Reply refuse(PendingProxyLogin pending, LoginFailure failure) {
        return Reply.samlMessage(idp.refuse(idp.resume(pending.frontendState()), failure));
    }

    private Reply refuseDemand(VerifiedRequest request, LoginFailure failure, Exchange exchange) {
        exchange.audit("reason", Reason.DEMAND_NOT_MET.name());
        exchange.audit("message", "The request was answered with " + failure + ".");
        return Reply.samlMessage(idp.refuse(request, failure));
    }
}
