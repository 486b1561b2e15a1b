/** The algorithm catalogue, keys and their files, {@link org.pqtrust.core.Policy} and the reason codes. */
@NullMarked
package org.pqtrust.core;

import org.jspecify.annotations.NullMarked;
