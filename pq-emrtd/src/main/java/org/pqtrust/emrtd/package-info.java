/** Electronic passports of ICAO Doc 9303 with post-quantum or hybrid passive authentication. */
@NullMarked
package org.pqtrust.emrtd;

import org.jspecify.annotations.NullMarked;
