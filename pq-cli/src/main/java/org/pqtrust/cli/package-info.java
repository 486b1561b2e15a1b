/** The {@code pqtrust} command. Its flags and output are promised; these classes are not API. */
@NullMarked
package org.pqtrust.cli;

import org.jspecify.annotations.NullMarked;
