/** Reads and writes SAML metadata. Not API: anything here may change in any release. */
@NullMarked
package org.pqtrust.saml.internal.metadata;

import org.jspecify.annotations.NullMarked;
