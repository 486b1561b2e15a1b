/** Not API: the OpenID Connect gateway. */
@NullMarked
package org.pqtrust.hub.internal.oidc;

import org.jspecify.annotations.NullMarked;
