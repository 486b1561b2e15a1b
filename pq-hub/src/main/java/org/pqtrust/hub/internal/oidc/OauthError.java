package org.pqtrust.hub.internal.oidc;

import com.nimbusds.oauth2.sdk.ErrorObject;
import org.pqtrust.core.Reason;
import org.pqtrust.hub.internal.web.Exchange;

/** A refusal that the client is told by its OAuth code, and the operator by ours. */
final class OauthError extends RuntimeException {
    private static final long serialVersionUID = 1L;

    private final ErrorObject error;
    private final Reason reason;

    OauthError(ErrorObject error, Reason reason, String description) {
        super(description, null, false, false);
        this.error = error.setDescription(description);
        this.reason = reason;
    }

    ErrorObject noteIn(Exchange exchange) {
        exchange.note("reason", reason.name());
        exchange.note("message", String.valueOf(getMessage()));
        return error;
    }
}
