/** What SAML messages say, as plain values. Holding one proves nothing. Not API. */
@NullMarked
package org.pqtrust.saml.internal.model;

import org.jspecify.annotations.NullMarked;
