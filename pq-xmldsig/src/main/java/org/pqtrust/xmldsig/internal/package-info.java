/** The structure of XML signatures. Not API: anything here may change in any release. */
@NullMarked
package org.pqtrust.xmldsig.internal;

import org.jspecify.annotations.NullMarked;
