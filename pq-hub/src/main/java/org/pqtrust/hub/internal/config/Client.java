package org.pqtrust.hub.internal.config;

import java.net.URI;
import java.util.Map;
import java.util.Set;
import javax.crypto.SecretKey;
import org.jspecify.annotations.Nullable;
import org.pqtrust.core.PrivateCredential;

/**
 * An OpenID Connect client.
 *
 * @param secret the client secret; null for a public client
 * @param key the hub's key that signs this client's tokens
 * @param claims the name of the SAML attribute behind each claim that the client gets
 * @param requirePkce whether each request needs a code challenge; only a client with a secret may do without
 * @param logoutRedirectUris where the user may be sent after a logout
 * @param backChannelLogoutUri where the client takes logout tokens; null if it takes none
 * @param resourceServer whether the client may introspect other clients' tokens
 */
public record Client(
        String id,
        @Nullable SecretKey secret,
        Set<String> redirectUris,
        PrivateCredential key,
        Map<String, String> claims,
        boolean requirePkce,
        Set<String> logoutRedirectUris,
        @Nullable URI backChannelLogoutUri,
        boolean resourceServer,
        AdmissionRules admission,
        Presentation presentation) {}
