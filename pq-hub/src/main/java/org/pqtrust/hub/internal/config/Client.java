package org.pqtrust.hub.internal.config;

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
 * @param resourceServer whether the client may introspect other clients' tokens
 */
public record Client(
        String id,
        @Nullable SecretKey secret,
        Set<String> redirectUris,
        PrivateCredential key,
        Map<String, String> claims,
        boolean resourceServer,
        AdmissionRules admission) {}
