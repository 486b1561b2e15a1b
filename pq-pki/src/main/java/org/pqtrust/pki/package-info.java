/** Certificate authorities and path validation for chains that mix any signing algorithms. */
@NullMarked
package org.pqtrust.pki;

import org.jspecify.annotations.NullMarked;
