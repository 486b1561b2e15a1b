package org.pqtrust.cli.demo;

import java.util.Map;
import org.pqtrust.core.PqTrustException;
import org.pqtrust.core.internal.shared.Texts;
import org.pqtrust.saml.internal.shared.HtmlTemplate;

/** What can go wrong in the served demo, in words for the person at the browser. */
enum Problem {
    NOT_FOUND(404, "There is no such page", "Check the address, or start again."),
    WRONG_ADDRESS(421, "This is not the demo's address", "Open the address that the command printed."),
    FORGOTTEN(
            403,
            "This login is too old",
            "The demo remembers an unfinished login for some minutes, and forgets everything when it stops. Start a new login."),
    COOKIE_LOST(
            403,
            "Your browser has lost the demo's cookie",
            "Only the browser that began a login can finish it, and a cookie shows which one that is. Allow cookies, and start again."),
    USED(
            403,
            "This step is already done",
            "Each message counts once, and your browser has sent this one before. The start page shows whether you are logged in."),
    ANSWERED(
            200,
            "This login is finished",
            "The identity provider has already answered this request. The start page shows whether you are logged in, and can begin a new login."),
    DECLINED(403, "You were not logged in", "The login was cancelled, or the identity provider declined it."),
    NAME_UNUSABLE(
            403,
            "That name will not do",
            "Type a name of 1 to " + DemoIdp.LONGEST_NAME + " characters that is not only spaces."),
    PASSKEY_UNKNOWN(
            403,
            "The demo does not know that passkey",
            "The demo forgets its passkeys when it stops, although your browser keeps them. Create a new one."),
    PASSKEY_TOO_WEAK(
            403,
            "That passkey is too weak for this name",
            "The name has a post-quantum passkey, so a classical one no longer counts. Use the software passkey, or another name."),
    PASSKEY_REFUSED(403, "The passkey was not accepted", "Its answer came too late or failed a check. Try again."),
    REFUSED(403, "That request was refused", "What your browser sent failed one of the demo's checks. Start again."),
    FAILED(500, "The demo has failed", "The fault is the demo's, not yours. Start again.");

    private static final HtmlTemplate TEMPLATE = new HtmlTemplate("problem", Problem.class::getResourceAsStream);

    private final int status;
    private final String heading;
    private final String advice;

    Problem(int status, String heading, String advice) {
        this.status = status;
        this.heading = heading;
        this.advice = advice;
    }

    /**
     * Returns the page for a refusal. A real server keeps the cause from the browser. The demo adds it as a technical
     * detail, because its user is its operator.
     */
    static DemoReply explain(PqTrustException refusal) {
        Problem problem = switch (refusal.reason()) {
            case LOGIN_UNKNOWN, EXPIRED -> FORGOTTEN;
            case REPLAYED -> USED;
            case STATUS_NOT_SUCCESS -> DECLINED;
            default -> REFUSED;
        };
        return problem.page(refusal.reason() + ": " + refusal.getMessage(), "/");
    }

    static Problem ofPasskey(PqTrustException refusal) {
        return switch (refusal.reason()) {
            case PASSKEY_UNKNOWN -> PASSKEY_UNKNOWN;
            case CLASSICAL_NOT_ALLOWED, PROTECTION_TOO_LOW -> PASSKEY_TOO_WEAK;
            default -> PASSKEY_REFUSED;
        };
    }

    String inWords() {
        return heading + ". " + advice;
    }

    DemoReply page() {
        return page("", "/");
    }

    DemoReply page(String detail, String homeUrl) {
        return DemoReply.page(
                status,
                TEMPLATE.render(Map.of(
                        "heading", heading, "advice", advice, "detail", Texts.printable(detail), "home", homeUrl)));
    }
}
