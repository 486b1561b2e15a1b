package org.pqtrust.cli.demo;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.pqtrust.saml.LogoutResult;
import org.pqtrust.saml.VerifiedLogin;

/** One login at the served demo's service provider, from its request to its logout. Each tab can have its own. */
final class SpLogin {
    final DemoSp.Connection connection;

    /** The cookie of the browser that started the login. No other browser can finish it. */
    final String browser;

    /** The messages so far, in order: the login's request and response, then the logout's. */
    final List<CapturedMessage> messages = new ArrayList<>();

    /** The request's {@link org.pqtrust.saml.LoginRequest#state()}. */
    String state = "";

    @Nullable
    VerifiedLogin verified;

    /** Whether this is the login that its browser finished last, and so the one that the home page shows. */
    boolean latest;

    boolean loggedIn;

    @Nullable
    LogoutResult logout;

    SpLogin(DemoSp.Connection connection, String browser) {
        this.connection = connection;
        this.browser = browser;
    }
}
