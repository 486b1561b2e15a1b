/** A service provider, an identity provider, and a program that logs in through both. */
@NullMarked
package org.pqtrust.examples;

import org.jspecify.annotations.NullMarked;
