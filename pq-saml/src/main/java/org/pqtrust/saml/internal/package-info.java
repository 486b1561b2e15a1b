/** The rules of the SAML profile and bindings. Not API: anything here may change in any release. */
@NullMarked
package org.pqtrust.saml.internal;

import org.jspecify.annotations.NullMarked;
