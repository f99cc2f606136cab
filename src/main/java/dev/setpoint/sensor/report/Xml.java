package dev.setpoint.sensor.report;

import static javax.xml.stream.XMLStreamConstants.CDATA;
import static javax.xml.stream.XMLStreamConstants.CHARACTERS;
import static javax.xml.stream.XMLStreamConstants.END_ELEMENT;
import static javax.xml.stream.XMLStreamConstants.START_ELEMENT;

import java.io.IOException;
import java.io.Reader;
import javax.xml.XMLConstants;
import javax.xml.stream.XMLInputFactory;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;

/**
 * A forward-only cursor over XML elements. Whatever a reader doesn't ask for is skipped unstored, and no DTD or entity
 * is ever loaded.
 */
final class Xml {
    /** Readers recurse, so nesting must have an end. */
    private static final int MAX_DEPTH = 200;

    private final XMLStreamReader stream;
    private int depth;

    private Xml(XMLStreamReader stream) {
        this.stream = stream;
    }

    /** Hands the root element to {@code parser}, then checks that the rest of the file is well formed. */
    static Report read(ReportFile file, Parser<Xml> parser) throws IOException {
        try (var text = new Printable(file.open())) {
            var xml = new Xml(factory().createXMLStreamReader(text));
            while (xml.depth == 0) {
                xml.advance();
            }
            text.rootSeen = true;
            var report = parser.parse(xml);
            while (xml.stream.hasNext()) {
                xml.advance();
            }
            return report;
        } catch (XMLStreamException e) {
            throw malformed(e);
        }
    }

    String name() {
        return stream.getLocalName();
    }

    /** Empty if absent. Attributes can be read until the cursor moves. */
    String attribute(String name) {
        var value = stream.getAttributeValue(null, name);
        return value == null ? "" : value;
    }

    /** An attribute as a count or line number; 0 if it is neither. */
    int number(String name) {
        return Text.number(attribute(name));
    }

    /** The depth of the current element, to pass to {@link #nextChild} and {@link #nextDescendant}. */
    int depth() {
        return depth;
    }

    /** Moves to the next child of the element at depth {@code parent}; false at that element's end. */
    boolean nextChild(int parent) throws IOException {
        while (nextDescendant(parent)) {
            if (depth == parent + 1) {
                return true;
            }
        }
        return false;
    }

    /** Moves to the next element anywhere inside the one at depth {@code ancestor}; false at that one's end. */
    boolean nextDescendant(int ancestor) throws IOException {
        while (depth >= ancestor) {
            if (advance() == START_ELEMENT) {
                return true;
            }
        }
        return false;
    }

    /** Consumes the current element and returns the beginning of its text. */
    String text() throws IOException {
        var text = new StringBuilder();
        for (int element = depth; depth >= element; ) {
            int event = advance();
            if ((event == CHARACTERS || event == CDATA) && Text.hasRoom(text)) {
                text.append(stream.getTextCharacters(), stream.getTextStart(), stream.getTextLength());
            }
        }
        return text.toString();
    }

    private int advance() throws IOException {
        try {
            int event = stream.next();
            if (event == START_ELEMENT) {
                depth++;
            } else if (event == END_ELEMENT) {
                depth--;
            }
            return event;
        } catch (XMLStreamException e) {
            throw malformed(e);
        } catch (RuntimeException _) {
            // The JDK's parser lacks the wording for some errors in a DOCTYPE, and throws when it looks for it.
            throw BadReportException.malformed("XML", 0, "it cannot be parsed");
        }
    }

    private static XMLInputFactory factory() {
        var factory = XMLInputFactory.newDefaultFactory();
        factory.setProperty(XMLInputFactory.SUPPORT_DTD, false);
        factory.setProperty(XMLInputFactory.IS_SUPPORTING_EXTERNAL_ENTITIES, false);
        factory.setProperty(XMLConstants.ACCESS_EXTERNAL_DTD, "");
        factory.setProperty(XMLInputFactory.IS_NAMESPACE_AWARE, false);
        factory.setProperty("jdk.xml.maxElementDepth", MAX_DEPTH);
        factory.setProperty("jdk.xml.cdataChunkSize", 8192);
        // No entity can be declared, yet these limits count every &lt; and would refuse a long report.
        factory.setProperty("jdk.xml.maxGeneralEntitySizeLimit", 0);
        factory.setProperty("jdk.xml.totalEntitySizeLimit", 0);
        return factory;
    }

    private static BadReportException malformed(XMLStreamException e) {
        var detail = String.valueOf(e.getMessage()).replaceFirst("(?s)^ParseError.*?Message: ", "");
        return BadReportException.malformed(
                "XML", e.getLocation() == null ? 0 : e.getLocation().getLineNumber(), Text.message(detail));
    }

    /** Replaces the control characters that XML forbids and runners copy from test output all the same. */
    private static final class Printable extends Reader {
        private final Reader in;
        private boolean rootSeen;

        Printable(Reader in) {
            this.in = in;
        }

        @Override
        public int read(char[] buffer, int offset, int length) throws IOException {
            int count = in.read(buffer, offset, length);
            if (count < 0 && !rootSeen) {
                // Left to meet the end inside a DOCTYPE, the JDK's parser prints to standard error.
                throw new IOException("the file ends before its first element");
            }
            for (int i = offset; i < offset + count; i++) {
                char c = buffer[i];
                if (c < ' ' && c != '\n' && c != '\r' && c != '\t') {
                    buffer[i] = Text.REPLACEMENT;
                }
            }
            return count;
        }

        @Override
        public void close() throws IOException {
            in.close();
        }
    }
}
