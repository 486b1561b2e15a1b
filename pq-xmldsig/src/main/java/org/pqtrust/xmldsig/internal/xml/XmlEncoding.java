package org.pqtrust.xmldsig.internal.xml;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.pqtrust.core.internal.Texts.quote;

import java.io.CharArrayReader;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.pqtrust.core.PqTrustException;
import org.pqtrust.core.Reason;
import org.pqtrust.core.internal.Texts;
import org.xml.sax.InputSource;

/** Finds a document's character encoding. The bytes outrank the declaration, which editors often leave wrong. */
final class XmlEncoding {
    private static final int HEAD_BYTES = 1024;
    private static final Pattern DECLARED = Pattern.compile("\\s*+<\\?xml\\s[^>]*?encoding\\s*=\\s*[\"']([\\w.:-]+)");
    private static final Pattern PROLOG = Pattern.compile("(\u00EF\u00BB\u00BF)?(<\\?xml\\s[^>]*+>)?");

    private XmlEncoding() {}

    static Charset of(byte[] xml) {
        Charset wide = Texts.wideCharset(xml);
        if (wide != null) {
            return wide;
        }
        Matcher declared = DECLARED.matcher(head(xml));
        if (!declared.lookingAt() || declared.group(1).toUpperCase(Locale.ROOT).startsWith("UTF")) {
            return UTF_8;
        }
        try {
            return Charset.forName(declared.group(1));
        } catch (IllegalArgumentException e) {
            throw new PqTrustException(
                    Reason.XML_MALFORMED,
                    "The XML declares the unknown encoding " + quote(declared.group(1)) + "; save it as UTF-8.");
        }
    }

    /** Returns the document's characters without a byte order mark or blank lines before the declaration. */
    static InputSource source(byte[] xml) {
        Charset charset = of(xml);
        CharBuffer text;
        try {
            text = charset.newDecoder().decode(ByteBuffer.wrap(xml));
        } catch (CharacterCodingException e) {
            throw new PqTrustException(
                    Reason.XML_MALFORMED,
                    "The input is not XML in " + charset
                            + "; check that it is the right file, complete, and saved as UTF-8.");
        }
        while (text.hasRemaining() && "\uFEFF \t\r\n".indexOf(text.charAt(0)) >= 0) {
            text.get();
        }
        return new InputSource(new CharArrayReader(text.array(), text.position(), text.remaining()));
    }

    /** Returns the length of the byte order mark and XML declaration that some senders encrypt with an element. */
    static int prologLength(byte[] utf8) {
        Matcher prolog = PROLOG.matcher(head(utf8));
        return prolog.lookingAt() ? prolog.end() : 0;
    }

    private static String head(byte[] xml) {
        return new String(xml, 0, Math.min(xml.length, HEAD_BYTES), ISO_8859_1);
    }
}
