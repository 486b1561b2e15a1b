package org.pqtrust.cli.demo;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.HashMap;
import java.util.Map;
import org.pqtrust.cli.common.Resources;
import org.pqtrust.saml.BrowserMessage;

/** An HTTP response of the demo. */
record DemoReply(int status, String type, String body, Map<String, String> headers) {
    static final String POLICY = "Content-Security-Policy";

    static DemoReply page(int status, String html) {
        return new DemoReply(status, "text/html", html, Map.of());
    }

    static DemoReply text(String type, String body) {
        return new DemoReply(200, type, body, Map.of());
    }

    static DemoReply resource(String type, String name) {
        return text(type, new String(Resources.read(DemoReply.class, name), UTF_8));
    }

    static DemoReply redirect(String url) {
        return page(303, "").with("Location", url);
    }

    static DemoReply deliver(BrowserMessage message) {
        return page(200, message.html()).with(POLICY, message.contentSecurityPolicy());
    }

    boolean isPage() {
        return type.equals("text/html") && !body.isEmpty();
    }

    DemoReply with(String header, String value) {
        Map<String, String> all = new HashMap<>(headers);
        all.put(header, value);
        return new DemoReply(status, type, body, all);
    }
}
