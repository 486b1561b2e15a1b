package org.pqtrust.emrtd.internal.chip;

import java.util.List;
import java.util.logging.Level;
import java.util.logging.Logger;

/** Keeps JMRTD's warnings, which repeat our errors and may hold a chip's bytes, off standard error. */
final class JmrtdLogs {
    /** Held here because a logger that nothing refers to forgets its level. */
    private static final List<Logger> LOGGERS =
            List.of(Logger.getLogger("org.jmrtd"), Logger.getLogger("net.sf.scuba"));

    private JmrtdLogs() {}

    /** Leaves a level that the application chose. */
    static void quieten() {
        LOGGERS.stream().filter(logger -> logger.getLevel() == null).forEach(logger -> logger.setLevel(Level.OFF));
    }
}
