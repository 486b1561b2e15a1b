/** Signatures and key encapsulation without XML, by provider. */
@NullMarked
package org.pqtrust.benchmarks.primitives;

import org.jspecify.annotations.NullMarked;
