/** Single logout through the hub, for SAML and OpenID Connect. Start with {@code LogoutChain}. */
@NullMarked
package org.pqtrust.hub.internal.logout;

import org.jspecify.annotations.NullMarked;
