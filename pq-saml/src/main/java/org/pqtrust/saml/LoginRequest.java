package org.pqtrust.saml;

/** A login that {@link ServiceProvider#startLogin} began. */
public final class LoginRequest {
    private final BrowserMessage message;
    private final String state;

    LoginRequest(BrowserMessage message, String state) {
        this.message = message;
        this.state = state;
    }

    /** Returns the signed request, for the browser to take to the identity provider. */
    public BrowserMessage message() {
        return message;
    }

    /**
     * Returns the secret that ties the login to this browser. Keep it in a cookie that the identity provider's
     * cross-site POST carries ({@code Secure; HttpOnly; SameSite=None}), never in the form or a URL, and give it to {@link
     * ServiceProvider#finishLogin}.
     */
    public String state() {
        return state;
    }
}
