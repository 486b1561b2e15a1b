package org.pqtrust.hub.internal.oidc;

import com.nimbusds.oauth2.sdk.GrantType;
import com.nimbusds.oauth2.sdk.ResponseMode;
import com.nimbusds.oauth2.sdk.ResponseType;
import com.nimbusds.oauth2.sdk.Scope;
import com.nimbusds.oauth2.sdk.auth.ClientAuthenticationMethod;
import com.nimbusds.oauth2.sdk.id.Issuer;
import com.nimbusds.oauth2.sdk.pkce.CodeChallengeMethod;
import com.nimbusds.openid.connect.sdk.SubjectType;
import com.nimbusds.openid.connect.sdk.op.OIDCProviderMetadata;
import java.net.URI;
import java.util.List;
import java.util.Map;
import org.pqtrust.core.Protection;
import org.pqtrust.hub.internal.web.Reply;
import org.pqtrust.hub.internal.web.Route;

/** The discovery document and the public keys. */
final class ProviderDescription {
    private static final String JWKS = "/oidc/jwks";

    private ProviderDescription() {}

    static Map<String, Route> routes(String url, JoseKeys keys, boolean withLogout) {
        OIDCProviderMetadata provider =
                new OIDCProviderMetadata(new Issuer(url), List.of(SubjectType.PAIRWISE), URI.create(url + JWKS));
        provider.setAuthorizationEndpointURI(URI.create(url + OidcFrontend.AUTHORIZE));
        provider.setTokenEndpointURI(URI.create(url + TokenEndpoints.TOKEN));
        provider.setUserInfoEndpointURI(URI.create(url + TokenEndpoints.USERINFO));
        provider.setIntrospectionEndpointURI(URI.create(url + TokenEndpoints.INTROSPECT));
        provider.setScopes(new Scope(Tokens.SCOPE));
        provider.setResponseTypes(List.of(ResponseType.CODE));
        provider.setResponseModes(List.of(ResponseMode.QUERY));
        provider.setGrantTypes(List.of(GrantType.AUTHORIZATION_CODE, GrantType.REFRESH_TOKEN));
        provider.setCodeChallengeMethods(List.of(CodeChallengeMethod.S256));
        provider.setTokenEndpointAuthMethods(List.of(
                ClientAuthenticationMethod.CLIENT_SECRET_BASIC,
                ClientAuthenticationMethod.CLIENT_SECRET_POST,
                ClientAuthenticationMethod.NONE));
        provider.setIDTokenJWSAlgs(keys.algorithms());
        provider.setSupportsRequestURIParam(false);
        if (withLogout) {
            provider.setEndSessionEndpointURI(URI.create(url + EndSessionEndpoint.PATH));
            provider.setSupportsBackChannelLogout(true);
            provider.setSupportsBackChannelLogoutSession(true);
        }
        provider.setSupportsAuthorizationResponseIssuerParam(true);
        return Map.of(
                "/.well-known/openid-configuration",
                constant(provider.toJSONObject()),
                JWKS,
                constant(keys.jwks(algorithm -> true)),
                // A second key set serves libraries that refuse a whole set if it has one key type that they do not
                // know.
                JWKS + "-classical",
                constant(keys.jwks(algorithm -> algorithm.protection() == Protection.CLASSICAL)));
    }

    private static Route constant(Map<String, Object> document) {
        Reply reply = Reply.json(200, document).with("Access-Control-Allow-Origin", "*");
        return new Route(Route.GET, true, exchange -> reply);
    }
}
