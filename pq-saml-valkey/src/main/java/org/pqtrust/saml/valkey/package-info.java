/** Pending logins and replay records on Valkey or Redis. */
@NullMarked
package org.pqtrust.saml.valkey;

import org.jspecify.annotations.NullMarked;
