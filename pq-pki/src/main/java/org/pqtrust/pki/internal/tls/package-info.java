/** TLS on Bouncy Castle. Not API: anything here may change in any release. */
@NullMarked
package org.pqtrust.pki.internal.tls;

import org.jspecify.annotations.NullMarked;
