package org.pqtrust.emrtd.internal.chip;

import javax.smartcardio.CommandAPDU;
import javax.smartcardio.ResponseAPDU;

/** Carries one command to a chip and its response back. */
@FunctionalInterface
public interface Transport {
    /** Throws {@code CHIP_UNAVAILABLE} when the chip is gone. */
    ResponseAPDU transmit(CommandAPDU command);
}
