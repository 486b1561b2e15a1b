package org.pqtrust.cli;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.pqtrust.saml.LoginRequest;
import org.pqtrust.saml.LogoutResult;
import org.pqtrust.saml.VerifiedLogin;

/** One browser's latest login at the served demo. */
final class DemoVisit {
    final DemoParties parties;
    final String state;

    /** In order: the login's request and response, then the logout's. */
    final List<DemoMessage> messages = new ArrayList<>();

    @Nullable
    VerifiedLogin login;

    boolean loggedIn;

    @Nullable
    LogoutResult logout;

    DemoVisit(DemoParties parties, LoginRequest request) {
        this.parties = parties;
        this.state = request.state();
        messages.add(DemoMessage.of(request.message().fields()));
    }
}
