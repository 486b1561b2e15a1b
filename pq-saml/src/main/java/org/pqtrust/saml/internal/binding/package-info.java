/** How messages travel: the POST, Redirect, Artifact and SOAP bindings. Not API. */
@NullMarked
package org.pqtrust.saml.internal.binding;

import org.jspecify.annotations.NullMarked;
