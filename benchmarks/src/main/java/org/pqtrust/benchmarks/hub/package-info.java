/** A hub in a process of its own, under the load of a whole federation. */
@NullMarked
package org.pqtrust.benchmarks.hub;

import org.jspecify.annotations.NullMarked;
