/** Contenders that take turns, so that a drift in the machine's speed cancels out of their ratios. */
@NullMarked
package org.pqtrust.benchmarks.targets;

import org.jspecify.annotations.NullMarked;
