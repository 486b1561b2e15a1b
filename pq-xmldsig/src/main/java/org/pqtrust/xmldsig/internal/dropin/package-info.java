/** Our algorithms behind other libraries' interfaces. Not API: anything here may change in any release. */
@NullMarked
package org.pqtrust.xmldsig.internal.dropin;

import org.jspecify.annotations.NullMarked;
