/** The parts of the PKI. Not API: anything here may change in any release. */
@NullMarked
package org.pqtrust.pki.internal;

import org.jspecify.annotations.NullMarked;
