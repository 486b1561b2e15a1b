/** Signing and encrypting one SAML response. */
@NullMarked
package org.pqtrust.benchmarks.xml;

import org.jspecify.annotations.NullMarked;
