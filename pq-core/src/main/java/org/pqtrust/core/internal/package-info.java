/** Shared by the pqtrust modules. Not API: anything here may change in any release. */
@NullMarked
package org.pqtrust.core.internal;

import org.jspecify.annotations.NullMarked;
