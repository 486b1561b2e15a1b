/** Signs and verifies XML with post-quantum and classical keys. */
@NullMarked
package org.pqtrust.xmldsig;

import org.jspecify.annotations.NullMarked;
