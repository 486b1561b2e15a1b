package org.pqtrust.emrtd;

import java.time.Duration;
import java.util.List;
import org.pqtrust.core.PqTrustException;
import org.pqtrust.core.Reason;

/**
 * What was read from a chip, and what that cost. Nothing here says that the files are authentic.
 *
 * @param files the files, byte for byte
 * @param protocol how the chip was opened
 * @param skippedGroups the data groups that the chip has but that need Extended Access Control
 * @param apdus the number of commands, each with its response
 * @param bytesMoved the bytes of all commands and responses, with secure messaging
 */
public record ChipReading(
        ChipFiles files, AccessProtocol protocol, List<Integer> skippedGroups, int apdus, long bytesMoved) {
    /** ISO 14443 type A adds a parity bit. */
    private static final int BITS_A_BYTE = 9;

    /** Copies the list. */
    public ChipReading {
        skippedGroups = List.copyOf(skippedGroups);
    }

    /** Estimates the time on a contactless reader at 424 kbit/s and 10 ms an APDU. It is a model, not a measurement. */
    public Duration estimatedTime() {
        return estimatedTime(424_000, Duration.ofMillis(10));
    }

    /** Estimates the time as nine bits a byte at the given rate, plus a fixed time for each APDU. */
    public Duration estimatedTime(int bitsPerSecond, Duration perApdu) {
        if (bitsPerSecond <= 0 || perApdu.isNegative()) {
            throw new PqTrustException(
                    Reason.INVALID_ARGUMENT, "Give a positive bit rate and a time that is not negative.");
        }
        return Duration.ofSeconds(bytesMoved * BITS_A_BYTE)
                .dividedBy(bitsPerSecond)
                .plus(perApdu.multipliedBy(apdus));
    }
}
