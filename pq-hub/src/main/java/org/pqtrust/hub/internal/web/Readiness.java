package org.pqtrust.hub.internal.web;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.pqtrust.core.PqTrustException;
import org.pqtrust.core.internal.shared.Texts;

/** Whether a node can serve logins, with the facts that decide it. */
public record Readiness(boolean storeWorks, boolean logWorks, List<SourceState> sources) {
    /** Returns the answer to {@code /ready}. With {@code verbose}, a line for each fact follows the verdict. */
    Reply reply(boolean verbose) {
        boolean ready = storeWorks
                && logWorks
                && sources.stream().noneMatch(source -> source.neededForReady() && source.hasExpired());
        List<String> lines = new ArrayList<>(List.of(ready ? "ready" : "not ready"));
        if (verbose) {
            lines.add("store: " + (storeWorks ? "works" : "fails"));
            lines.add("audit log: " + (logWorks ? "works" : "fails"));
            sources.forEach(source -> lines.add(Texts.printable(describe(source))));
        }
        return Reply.text(ready ? 200 : 503, String.join("\n", lines));
    }

    private static String describe(SourceState source) {
        PqTrustException failure = source.failure();
        return source.name() + ": read " + source.age().toSeconds() + " s ago, "
                + (source.hasExpired() ? "expired " : "expires ") + Objects.toString(source.expiry(), "never")
                + ", failures: " + source.failures()
                + (failure == null ? "" : ", now failing with " + failure.reason());
    }
}
