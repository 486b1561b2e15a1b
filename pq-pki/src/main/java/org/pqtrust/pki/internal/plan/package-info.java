/** The cost of mixed chains. Not API: anything here may change in any release. */
@NullMarked
package org.pqtrust.pki.internal.plan;

import org.jspecify.annotations.NullMarked;
