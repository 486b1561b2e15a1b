package org.pqtrust.hub.internal.web;

/** What a user is told of a failure. Every failed check of a message is {@link #FAILED}, so that a page tells a prober nothing. */
public enum Problem {
    EXPIRED("expired"),
    COOKIE_LOST("cookieLost"),
    USED("used"),
    CANCELLED("cancelled"),
    NOT_ALLOWED("notAllowed"),
    FAILED("failed"),
    LOGOUT_LOST("logoutLost"),
    NOT_FOUND("notFound"),
    BUSY("busy"),
    FAULT("fault");

    private final String topic;

    Problem(String topic) {
        this.topic = topic;
    }

    /** Returns how the names of this problem's texts begin. */
    public String topic() {
        return topic;
    }
}
