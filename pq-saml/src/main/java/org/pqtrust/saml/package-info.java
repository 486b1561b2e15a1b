/** SAML 2.0 Web Browser single sign-on: start at {@link org.pqtrust.saml.ServiceProvider} or {@link org.pqtrust.saml.IdentityProvider}. */
@NullMarked
package org.pqtrust.saml;

import org.jspecify.annotations.NullMarked;
