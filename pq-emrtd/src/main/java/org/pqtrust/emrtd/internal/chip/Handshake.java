package org.pqtrust.emrtd.internal.chip;

import java.security.GeneralSecurityException;
import javax.smartcardio.CommandAPDU;
import javax.smartcardio.ResponseAPDU;
import org.jspecify.annotations.Nullable;

/** The chip's side of one attempt at access control. */
interface Handshake {
    /** The chip's answer to one step, with the session if that was the last. */
    record Step(ResponseAPDU response, @Nullable ChipSession session) {}

    /** Answers the next command, or throws a {@link Refusal}, after which the attempt must be dropped. */
    Step answer(CommandAPDU command) throws GeneralSecurityException;
}
