package org.pqtrust.saml;

import java.util.List;
import org.pqtrust.saml.internal.message.ResponseData;

/** Why an identity provider does not log a user in: the second-level status codes of SAML core 3.2.2.2. */
public enum LoginFailure {
    /** The user could not be authenticated, or gave up. */
    AUTHN_FAILED("AuthnFailed"),
    /** The request is passive, and the user would have to be shown something. */
    NO_PASSIVE("NoPassive"),
    /** The user cannot authenticate in any of the ways that were requested. */
    NO_AUTHN_CONTEXT("NoAuthnContext"),
    /** The user has no NameID of the format that was requested. */
    INVALID_NAME_ID_POLICY("InvalidNameIDPolicy"),
    /** The user may not use this service provider. */
    REQUEST_DENIED("RequestDenied"),
    /** We would have to ask another identity provider, and the request does not allow a proxy. */
    PROXY_COUNT_EXCEEDED("ProxyCountExceeded"),
    /** A proxy can reach none of the identity providers that the request lists. */
    NO_SUPPORTED_IDP("NoSupportedIDP");

    private final String code;

    LoginFailure(String code) {
        this.code = code;
    }

    List<String> status() {
        return List.of(ResponseData.STATUS + "Responder", ResponseData.STATUS + code);
    }
}
