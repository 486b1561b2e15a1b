package org.pqtrust.xmldsig.internal.xml;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.charset.Charset;
import java.nio.charset.CharsetEncoder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import org.pqtrust.core.PqTrustException;
import org.pqtrust.core.Reason;
import org.w3c.dom.Document;
import org.w3c.dom.Element;
import org.w3c.dom.Node;

/**
 * Writes new elements into the text of the document that they were added to, and keeps every other byte: encoding, line
 * ends, quotes, character references and comments.
 *
 * <p>It steps through the text's tags beside the DOM's elements. The parser has accepted the text, so the two agree. A
 * new element must be its parent's first or last child, or directly follow another element.
 */
public final class Splicer {
    private final String text;
    private final Collection<Element> added;
    private final CharsetEncoder encoder;
    private final StringBuilder out;
    private int copied;
    private int tagStart;
    private int tagEnd;

    private Splicer(String text, Collection<Element> added, Charset charset) {
        this.text = text;
        this.added = added;
        this.encoder = charset.newEncoder();
        this.out = new StringBuilder(text.length() + 16_384);
    }

    public static byte[] insert(byte[] original, Document document, Collection<Element> added) {
        Charset charset = XmlEncoding.of(original);
        String text = new String(original, charset);
        if (!charset.canEncode() || !Arrays.equals(text.getBytes(charset), original)) {
            throw new PqTrustException(
                    Reason.XML_MALFORMED,
                    "The document cannot be written back unchanged in " + charset + "; save it as UTF-8.");
        }
        Splicer splicer = new Splicer(text, added, charset);
        splicer.visit(document.getDocumentElement());
        splicer.copyUpTo(text.length());
        return splicer.out.toString().getBytes(charset);
    }

    private void visit(Element element) {
        nextTag();
        if (text.charAt(tagEnd - 2) == '/') {
            if (element.hasChildNodes()) {
                copyUpTo(tagEnd - 2);
                out.append('>');
                Dom.children(element).forEach(this::write);
                out.append("</").append(element.getTagName());
                copied++;
            }
            return;
        }
        List<Element> last = new ArrayList<>();
        for (Element child : Dom.children(element)) {
            Node before = child.getPreviousSibling();
            if (!added.contains(child)) {
                visit(child);
            } else if (last.isEmpty() && (before == null || before instanceof Element)) {
                copyUpTo(tagEnd);
                write(child);
            } else {
                last.add(child);
            }
        }
        nextTag();
        copyUpTo(tagStart);
        last.forEach(this::write);
    }

    /** Moves to the next start or end tag. */
    private void nextTag() {
        while (true) {
            tagStart = text.indexOf('<', tagEnd);
            if (!skip("<!--", "-->") && !skip("<![CDATA[", "]]>") && !skip("<?", "?>")) {
                break;
            }
        }
        int position = tagStart;
        while (text.charAt(position) != '>') {
            char c = text.charAt(position);
            position = (c == '"' || c == '\'' ? text.indexOf(c, position + 1) : position) + 1;
        }
        tagEnd = position + 1;
    }

    private boolean skip(String open, String close) {
        boolean here = text.startsWith(open, tagStart);
        if (here) {
            tagEnd = text.indexOf(close, tagStart + open.length()) + close.length();
        }
        return here;
    }

    private void copyUpTo(int position) {
        out.append(text, copied, position);
        copied = position;
    }

    private void write(Element element) {
        new String(XmlWriter.toBytes(element), UTF_8).codePoints().forEach(c -> {
            if (c < 0x80 || encoder.canEncode(Character.toString(c))) {
                out.appendCodePoint(c);
            } else {
                out.append("&#").append(c).append(';');
            }
        });
    }
}
