/** Not API: what a federation's traffic costs under each algorithm suite. */
@NullMarked
package org.pqtrust.hub.internal.capacity;

import org.jspecify.annotations.NullMarked;
