/** Not API: the way of a login through the hub. */
@NullMarked
package org.pqtrust.hub.internal.proxy;

import org.jspecify.annotations.NullMarked;
