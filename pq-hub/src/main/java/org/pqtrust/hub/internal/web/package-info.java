/** Not API: HTTP, and what is counted and logged of it. */
@NullMarked
package org.pqtrust.hub.internal.web;

import org.jspecify.annotations.NullMarked;
