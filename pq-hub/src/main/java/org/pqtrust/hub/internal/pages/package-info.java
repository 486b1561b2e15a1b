/** The frame, the style and the templates of the pages that users see. */
@NullMarked
package org.pqtrust.hub.internal.pages;

import org.jspecify.annotations.NullMarked;
