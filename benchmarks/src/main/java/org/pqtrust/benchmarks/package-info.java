/** JMH suites. Each compares pqtrust with the stock libraries in one run. */
@NullMarked
package org.pqtrust.benchmarks;

import org.jspecify.annotations.NullMarked;
