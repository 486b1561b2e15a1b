/** Discovery: which identity providers a user may choose, and the page on which to find one. */
@NullMarked
package org.pqtrust.hub.internal.discovery;

import org.jspecify.annotations.NullMarked;
