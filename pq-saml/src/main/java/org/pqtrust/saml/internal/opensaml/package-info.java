/** The only package that touches OpenSAML: it turns DOM elements into the model and back. Not API. */
@NullMarked
package org.pqtrust.saml.internal.opensaml;

import org.jspecify.annotations.NullMarked;
