package org.pqtrust.emrtd.internal;

import static org.pqtrust.core.internal.Texts.quote;

import java.util.Locale;
import java.util.function.BiConsumer;
import java.util.regex.Pattern;
import org.pqtrust.core.PqTrustException;
import org.pqtrust.core.Reason;
import org.pqtrust.core.internal.Texts;

/** The binary attributes of an LDIF file (RFC 2849), in which ICAO's Public Key Directory comes. */
public final class Ldif {
    private Ldif() {}

    public static boolean isOne(String text) {
        return Pattern.compile("(?im)^dn::? ").matcher(text).find();
    }

    /** Gives each base64 value, with its attribute's name in lower case and without options. */
    public static void forEachBinary(String text, BiConsumer<String, byte[]> action) {
        text.replaceAll("\r?\n ", "").lines().forEach(line -> {
            int colon = line.indexOf(':');
            if (colon > 0 && !line.startsWith("#") && line.startsWith("::", colon)) {
                String name = line.substring(0, colon).split(";", -1)[0].toLowerCase(Locale.ROOT);
                byte[] value = Texts.base64(line.substring(colon + 2));
                if (value == null) {
                    throw new PqTrustException(
                            Reason.CERTIFICATE_MALFORMED,
                            "The LDIF's " + quote(name) + " is not base64; download it again.");
                }
                action.accept(name, value);
            }
        });
    }
}
