/** Whole logins, on pqtrust and on the stock libraries. */
@NullMarked
package org.pqtrust.benchmarks.logins;

import org.jspecify.annotations.NullMarked;
