/** A federation hub that bridges classical and post-quantum parties. */
@NullMarked
package org.pqtrust.hub;

import org.jspecify.annotations.NullMarked;
