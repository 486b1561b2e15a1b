/** Not API: one running node. */
@NullMarked
package org.pqtrust.hub.internal;

import org.jspecify.annotations.NullMarked;
