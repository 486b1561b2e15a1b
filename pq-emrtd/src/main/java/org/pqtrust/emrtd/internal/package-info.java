/** The parts of the passport tooling. Not API: anything here may change in any release. */
@NullMarked
package org.pqtrust.emrtd.internal;

import org.jspecify.annotations.NullMarked;
