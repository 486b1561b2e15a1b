package org.pqtrust.xmldsig.internal.shared;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.pqtrust.core.internal.shared.Texts.quote;

import java.io.IOException;
import java.io.InputStreamReader;
import java.io.OutputStreamWriter;
import java.io.PushbackReader;
import java.io.Reader;
import java.io.Writer;
import java.nio.charset.Charset;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.io.input.XmlStreamReader;
import org.pqtrust.core.PqTrustException;
import org.pqtrust.core.Reason;
import org.pqtrust.core.internal.shared.Texts;

/**
 * Decodes XML with Commons IO. The XML parser is not left to do it, because it refuses a declaration that the bytes
 * contradict, and blank lines before the declaration; editors and shells leave both.
 */
public final class XmlEncoding {
    private static final int HEAD_BYTES = 1024;

    private static final Pattern PROLOG = Pattern.compile("(\u00EF\u00BB\u00BF(?=<))?(<\\?xml\\s[^>]*+>)?");

    private XmlEncoding() {}

    public static Charset of(Octets xml) {
        byte[] head = xml.slice(0, HEAD_BYTES).toBytes();
        // Most messages begin with their root's tag, and so have neither a byte order mark nor a declaration to look
        // for.
        if (head.length > 1 && head[0] == '<' && head[1] >= 'A') {
            return UTF_8;
        }
        return Texts.evidentCharset(head).orElseGet(() -> declared(head));
    }

    /** A file that is not UTF-16 by its bytes is UTF-8, even if it declares UTF-16, as what .NET writes to a string does. */
    private static Charset declared(byte[] head) {
        byte[] prolog = new String(head, ISO_8859_1).stripLeading().getBytes(ISO_8859_1);
        try (XmlStreamReader reader =
                XmlStreamReader.builder().setByteArray(prolog).get()) {
            return reader.getEncoding().startsWith("UTF") ? UTF_8 : Charset.forName(reader.getEncoding());
        } catch (IOException | IllegalArgumentException e) {
            throw new PqTrustException(
                    Reason.XML_MALFORMED,
                    "The XML declares the unknown encoding " + quote(e.getMessage()) + "; save it as UTF-8.");
        }
    }

    /** Returns the document's characters without a byte order mark or blank lines before the declaration. */
    static Reader text(Octets xml) throws IOException {
        // The decoder throws on bad bytes, and a reader keeps a large document from being held as characters too.
        PushbackReader text = new PushbackReader(new InputStreamReader(xml.open(), of(xml).newDecoder()));
        int first = text.read();
        while (first >= 0 && "\uFEFF \t\r\n".indexOf(first) >= 0) {
            first = text.read();
        }
        if (first >= 0) {
            text.unread(first);
        }
        return text;
    }

    /** Returns a text in another encoding. Throws if the text is not valid in the first, or does not fit the second. */
    public static Octets transcode(Octets text, Charset from, Charset to) throws IOException {
        Spool out = text.newSpool();
        try (Reader reader = new InputStreamReader(text.open(), from.newDecoder());
                Writer writer = new OutputStreamWriter(out, to.newEncoder())) {
            reader.transferTo(writer);
        }
        return out.finish();
    }

    /** Returns a document that is in UTF-8, with its declaration saying so. */
    public static Octets declaringUtf8(Octets xml) {
        String head = head(xml).replaceFirst("^(\\s*+<\\?xml\\s[^>]*?encoding\\s*=\\s*[\"'])[\\w.:-]+", "$1UTF-8");
        return Octets.join(List.of(Octets.of(head.getBytes(ISO_8859_1)), xml.from(HEAD_BYTES)));
    }

    /** Returns the length of the byte order mark and XML declaration that some senders encrypt with an element. */
    static int prologLength(Octets utf8) {
        Matcher prolog = PROLOG.matcher(head(utf8));
        return prolog.lookingAt() ? prolog.end() : 0;
    }

    private static String head(Octets xml) {
        return new String(xml.slice(0, HEAD_BYTES).toBytes(), ISO_8859_1);
    }
}
