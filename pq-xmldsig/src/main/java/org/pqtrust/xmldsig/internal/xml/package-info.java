/** Reading, walking and writing XML. Not API: anything here may change in any release. */
@NullMarked
package org.pqtrust.xmldsig.internal.xml;

import org.jspecify.annotations.NullMarked;
