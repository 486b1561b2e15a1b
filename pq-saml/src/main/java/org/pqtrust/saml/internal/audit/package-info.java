/** Reports how ready the entities in SAML metadata are. Not API: anything here may change in any release. */
@NullMarked
package org.pqtrust.saml.internal.audit;

import org.jspecify.annotations.NullMarked;
