/** Both ends of the chip protocol: a simulated chip, and the terminal that writes and reads one. Not API. */
@NullMarked
package org.pqtrust.emrtd.internal.chip;

import org.jspecify.annotations.NullMarked;
