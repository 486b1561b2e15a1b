/** Encrypts and decrypts XML with post-quantum and classical keys. */
@NullMarked
package org.pqtrust.xmlenc;

import org.jspecify.annotations.NullMarked;
