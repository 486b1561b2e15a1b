package org.pqtrust.xmldsig.internal.shared;

import static org.pqtrust.core.internal.shared.Texts.quote;

import java.io.IOException;
import java.nio.charset.CharacterCodingException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.OptionalInt;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.function.UnaryOperator;
import javax.xml.XMLConstants;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.parsers.ParserConfigurationException;
import javax.xml.parsers.SAXParserFactory;
import org.jspecify.annotations.Nullable;
import org.pqtrust.core.Limits;
import org.pqtrust.core.PqTrustException;
import org.pqtrust.core.Reason;
import org.pqtrust.core.internal.shared.Checks;
import org.pqtrust.xmldsig.internal.version.SantuarioVersion;
import org.w3c.dom.DOMImplementation;
import org.w3c.dom.Document;
import org.w3c.dom.Element;
import org.w3c.dom.Node;
import org.xml.sax.InputSource;
import org.xml.sax.SAXException;
import org.xml.sax.SAXParseException;
import org.xml.sax.XMLReader;

/**
 * The only way that outside XML becomes a DOM: the JDK's own parser, with no DTD, no external resource, and limits that
 * apply while it reads.
 */
public final class XmlParser {

    private static final String SOURCE_BYTES = "org.pqtrust.sourceBytes";
    private static final String OURS = "org.pqtrust.ours";
    private static final String NEAR_LIMIT = "org.pqtrust.nearLimit";
    private static final String NO_DOCTYPE = "http://apache.org/xml/features/disallow-doctype-decl";
    private static final String ATTRIBUTE_LIMIT_ERROR = "JAXP00010002";
    private static final String NAME_LIMIT_ERROR = "JAXP00010005";

    /** How much input a pooled parser reads before it is dropped. It remembers every name that it has seen. */
    private static final int RETIRE_AFTER_BYTES = 4 << 20;

    private static final BlockingQueue<XmlParser> IDLE =
            new ArrayBlockingQueue<>(2 * Runtime.getRuntime().availableProcessors());
    private static final DOMImplementation DOM = domImplementation();

    private final XMLReader reader;
    private final DomBuilder builder = new DomBuilder();
    private long bytesRead;

    private XmlParser() {
        try {
            SAXParserFactory factory = SAXParserFactory.newDefaultInstance();
            factory.setNamespaceAware(true);
            factory.setFeature(XMLConstants.FEATURE_SECURE_PROCESSING, true);
            factory.setFeature(NO_DOCTYPE, true);
            reader = factory.newSAXParser().getXMLReader();
            reader.setProperty(XMLConstants.ACCESS_EXTERNAL_DTD, "");
            reader.setProperty("jdk.xml.elementAttributeLimit", String.valueOf(OversizedEntities.CEILING));
            // Switch off three of the JDK's limits. DomBuilder limits the depth, and without a DTD the entity limits
            // would count only the likes of &amp;.
            for (String limit : List.of("maxElementDepth", "maxGeneralEntitySizeLimit", "totalEntitySizeLimit")) {
                reader.setProperty("jdk.xml." + limit, "0");
            }
            reader.setProperty("http://xml.org/sax/properties/lexical-handler", builder);
            reader.setContentHandler(builder);
            reader.setErrorHandler(builder);
        } catch (ParserConfigurationException | SAXException e) {
            throw new IllegalStateException("The JDK's XML parser cannot be hardened", e);
        }
    }

    public static Document newDocument() {
        SantuarioVersion.check();
        Document document = DOM.createDocument(null, null, null);
        // The DOM need not check names: each is a constant of pqtrust's, or has been checked by the parser.
        document.setStrictErrorChecking(false);
        document.setUserData(OURS, true, null);
        return document;
    }

    /**
     * Returns whether pqtrust made a node's document, and so may change it for a moment. An application's document may
     * be read by other threads.
     */
    public static boolean isOurs(Node node) {
        return Dom.documentOf(node).getUserData(OURS) != null;
    }

    /**
     * Returns signed or encrypted output, and refuses it if the additions took it past a limit, so that it could not be
     * read back.
     */
    public static Octets readable(Octets output, List<Document> sources, Limits limits) {
        Checks.limit(output.length(), limits.documentBytes(), "bytes once it is signed or encrypted");
        if (sources.stream().anyMatch(source -> Boolean.TRUE.equals(source.getUserData(NEAR_LIMIT)))) {
            parsePaged(output, limits, PagingRules.CHECK_ONLY);
        }
        return output;
    }

    /** Returns the size of the input that a node was parsed from; empty for one that we built. */
    public static OptionalInt sourceBytes(Node node) {
        return Dom.documentOf(node).getUserData(SOURCE_BYTES) instanceof Integer bytes
                ? OptionalInt.of(bytes)
                : OptionalInt.empty();
    }

    public static Document parse(byte[] xml, int maxBytes, Limits limits) {
        return parse(xml, maxBytes, limits, ParseListener.NONE);
    }

    public static Document parse(byte[] xml, int maxBytes, Limits limits, ParseListener listener) {
        return parse(Octets.of(xml), maxBytes, limits, listener, null);
    }

    public static Document parse(Octets xml, Limits limits, ParseListener listener) {
        return parse(xml, limits.documentBytes(), limits, listener, null);
    }

    /** Parses a document. If it is spooled, only what the rules keep is sure to be in the DOM, and the rest is in {@link Pages}. */
    public static Document parsePaged(Octets xml, Limits limits, PagingRules rules) {
        return parsePaged(xml, limits, rules, UnaryOperator.identity());
    }

    /** Parses likewise, with a listener that {@code around} puts around the one that pages. */
    public static Document parsePaged(
            Octets xml, Limits limits, PagingRules rules, UnaryOperator<ParseListener> around) {
        ScratchFile scratch = xml.scratch();
        if (scratch == null) {
            return parse(xml, limits, around.apply(ParseListener.NONE));
        }
        Pages pages = new Pages(scratch, limits);
        Document document = parse(xml, limits, around.apply(new Pager(rules, pages)));
        pages.attachTo(document);
        return document;
    }

    /** Parses SAML metadata, in which one entity may exceed the limits. See {@link OversizedEntities}. */
    public static Document parseMetadata(Octets xml, Limits limits, ParseListener listener) {
        OversizedEntities oversized = new OversizedEntities();
        try {
            return parse(xml, limits.documentBytes(), limits, listener, oversized);
        } catch (PqTrustException e) {
            throw oversized.located(e);
        }
    }

    private static Document parse(
            Octets xml, int maxBytes, Limits limits, ParseListener listener, @Nullable OversizedEntities oversized) {
        Checks.limit(xml.length(), maxBytes, "bytes of XML");
        try {
            return parse(
                    new InputSource(listener.watch(XmlEncoding.text(xml))), xml, limits.depth(), listener, oversized);
        } catch (IOException e) {
            throw refusal(e);
        }
    }

    /**
     * Parses decrypted UTF-8 as it would read inside {@code context} (XML Encryption 1.1, section 4.5), and returns the
     * nodes, owned by that document but not yet placed in it.
     */
    public static List<Node> parseInContext(byte[] content, Node context, Limits limits) {
        return parseInContext(Octets.of(content), context, limits, PagingRules.CHECK_ONLY);
    }

    /** Parses like {@link #parseInContext(byte[], Node, Limits)}. If the context's document is paged, so are the nodes. */
    public static List<Node> parseInContext(Octets content, Node context, Limits limits, PagingRules rules) {
        int depth = 0;
        for (Node node = context; node instanceof Element; node = node.getParentNode()) {
            depth++;
        }
        Octets empty = Octets.of(XmlWriter.toBytes(Dom.wrapperFor(context, newDocument())));
        long startTag = empty.length() - "</context>".length();
        Octets xml = Octets.join(List.of(empty.slice(0, startTag), withoutProlog(content), empty.from(startTag)));
        Pages pages = Pages.of(context);
        Element parsed = parse(
                        new InputSource(xml.open()),
                        xml,
                        limits.depth() - depth + 1L,
                        pages == null ? ParseListener.NONE : new Pager(rules, pages),
                        null)
                .getDocumentElement();
        Document owner = Dom.documentOf(context);
        List<Node> nodes = new ArrayList<>();
        while (parsed.hasChildNodes()) {
            nodes.add(owner.adoptNode(parsed.getFirstChild()));
        }
        return nodes;
    }

    /** Returns the text that {@link #parseInContext} reads. */
    public static Octets withoutProlog(Octets content) {
        return content.from(XmlEncoding.prologLength(content));
    }

    private static Document parse(
            InputSource source,
            Octets xml,
            long maxDepth,
            ParseListener listener,
            @Nullable OversizedEntities oversized) {
        ScratchFile scratch = xml.scratch();
        XmlParser parser =
                scratch != null ? new XmlParser() : Objects.requireNonNullElseGet(IDLE.poll(), XmlParser::new);
        try {
            if (scratch != null) {
                // The parser hands other text on in pieces, but would collect a CDATA section whole.
                parser.reader.setProperty("jdk.xml.cdataChunkSize", String.valueOf(scratch.pageBytes()));
            }
            parser.builder.begin(
                    newDocument(),
                    maxDepth,
                    scratch == null ? Long.MAX_VALUE : scratch.pageBytes(),
                    listener,
                    oversized);
            parser.reader.parse(source);
        } catch (SAXException | IOException e) {
            throw refusal(e);
        }
        Document document = parser.builder.finish();
        document.setUserData(SOURCE_BYTES, (int) Math.min(xml.length(), Integer.MAX_VALUE), null);
        document.setUserData(NEAR_LIMIT, parser.builder.cameNearLimit(), null);
        parser.bytesRead += xml.length();
        if (scratch == null && parser.bytesRead < RETIRE_AFTER_BYTES) {
            IDLE.offer(parser);
        }
        return document;
    }

    /**
     * Turns a parser's failure into a refusal. The parser's messages are localised, so they are told apart by the
     * feature name and the error numbers in them.
     */
    private static PqTrustException refusal(Exception e) {
        if (e instanceof CharacterCodingException) {
            return new PqTrustException(
                    Reason.XML_MALFORMED,
                    "The input is not XML in the encoding that it declares; check that it is the right file, complete, and saved as UTF-8.");
        }
        String message = String.valueOf(e.getMessage());
        if (message.contains(NO_DOCTYPE)) {
            return new PqTrustException(
                    Reason.DTD_FORBIDDEN, "The XML has a DOCTYPE, which is never accepted; remove it.");
        }
        if (message.startsWith(ATTRIBUTE_LIMIT_ERROR) || message.startsWith(NAME_LIMIT_ERROR)) {
            return new PqTrustException(
                    Reason.LIMIT_EXCEEDED,
                    "An element has more than " + DomBuilder.MAX_ATTRIBUTES
                            + " attributes or a name of more than 1000 characters; send less.");
        }
        String where = e instanceof SAXParseException at && at.getLineNumber() > 0
                ? " at line " + at.getLineNumber() + ", column " + at.getColumnNumber()
                : "";
        return new PqTrustException(
                Reason.XML_MALFORMED,
                "The input is not well-formed XML" + where + " (" + quote(message)
                        + "); check that it is the right file and complete.");
    }

    private static DOMImplementation domImplementation() {
        try {
            return DocumentBuilderFactory.newDefaultInstance()
                    .newDocumentBuilder()
                    .getDOMImplementation();
        } catch (ParserConfigurationException e) {
            throw new IllegalStateException("The JDK has no DOM", e);
        }
    }
}
