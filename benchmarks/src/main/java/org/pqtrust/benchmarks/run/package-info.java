/** The profiles, and the parts that they run. */
@NullMarked
package org.pqtrust.benchmarks.run;

import org.jspecify.annotations.NullMarked;
