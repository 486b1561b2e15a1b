/** The structure of XML Encryption. Not API: anything here may change in any release. */
@NullMarked
package org.pqtrust.xmlenc.internal;

import org.jspecify.annotations.NullMarked;
