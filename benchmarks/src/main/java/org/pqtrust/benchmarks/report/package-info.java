/** Results, their statistics, and the files that show them. */
@NullMarked
package org.pqtrust.benchmarks.report;

import org.jspecify.annotations.NullMarked;
