package org.pqtrust.xmldsig.internal.xml;

import org.apache.xml.security.Init;

/** Santuario's one-time set-up. It changes no setting that an application has made. */
public final class Santuario {
    private static volatile boolean ready;

    private Santuario() {}

    public static void initialize() {
        // Init.init() is idempotent but takes a global lock.
        if (!ready) {
            Init.init();
            ready = true;
        }
    }
}
