/** Not API: the configuration file. */
@NullMarked
package org.pqtrust.hub.internal.config;

import org.jspecify.annotations.NullMarked;
