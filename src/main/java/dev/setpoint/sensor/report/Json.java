package dev.setpoint.sensor.report;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.io.JsonEOFException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.MissingNode;
import java.io.IOException;
import java.util.List;

/**
 * A forward-only cursor over JSON. Readers walk the long arrays and take each small item as a {@link #tree}, so memory
 * follows the largest item and not the file. There is no ObjectMapper, which is slow to start.
 */
final class Json {
    static final JsonFactory FACTORY = new JsonFactory();

    private final JsonParser parser;

    private Json(JsonParser parser) {
        this.parser = parser;
    }

    /** Called with the cursor on a field's value, which is skipped if left alone. */
    @FunctionalInterface
    interface FieldVisitor {
        void visit(String name) throws IOException;
    }

    /** Called with the cursor on an array's element, which is skipped if left alone. */
    @FunctionalInterface
    interface ElementVisitor {
        void visit() throws IOException;
    }

    /** Hands the top-level value to {@code reader}, then checks that nothing follows it. */
    static Report read(ReportFile file, Parser<Json> reader) throws IOException {
        try (var parser = FACTORY.createParser(file.open())) {
            parser.nextToken();
            var report = reader.parse(new Json(parser));
            if (parser.nextToken() != null) {
                throw new BadReportException("more than one JSON document; give each run a file of its own");
            }
            return report;
        } catch (JsonProcessingException e) {
            throw malformed(e);
        }
    }

    /** The first top-level field that has one of these names and holds an array; empty if there is none. */
    static String firstArrayAmong(ReportFile file, String... names) throws IOException {
        try (var parser = FACTORY.createParser(file.open())) {
            parser.nextToken();
            for (var name = parser.nextFieldName(); name != null; name = parser.nextFieldName()) {
                if (parser.nextToken() == JsonToken.START_ARRAY
                        && List.of(names).contains(name)) {
                    return name;
                }
                parser.skipChildren();
            }
            return "";
        } catch (JsonProcessingException e) {
            throw malformed(e);
        }
    }

    boolean atArray() {
        return parser.hasToken(JsonToken.START_ARRAY);
    }

    void fields(FieldVisitor visitor) throws IOException {
        expect(JsonToken.START_OBJECT, "an object");
        for (var name = parser.nextFieldName(); name != null; name = parser.nextFieldName()) {
            parser.nextToken();
            visitor.visit(name);
            parser.skipChildren();
        }
    }

    void elements(ElementVisitor visitor) throws IOException {
        expect(JsonToken.START_ARRAY, "an array");
        while (parser.nextToken() != JsonToken.END_ARRAY) {
            visitor.visit();
            parser.skipChildren();
        }
    }

    /** Empty unless the current value is a string, number or boolean. */
    String text() throws IOException {
        return parser.getValueAsString("");
    }

    int number() throws IOException {
        return Text.number(text());
    }

    /** Consumes the current value. Null reads as missing, so that {@code asText()} gives an empty string. */
    JsonNode tree() throws IOException {
        var nodes = JsonNodeFactory.instance;
        return switch (parser.currentToken()) {
            case START_OBJECT -> {
                var object = nodes.objectNode();
                fields(name -> object.set(name, tree()));
                yield object;
            }
            case START_ARRAY -> {
                var array = nodes.arrayNode();
                elements(() -> array.add(tree()));
                yield array;
            }
            case VALUE_NULL -> MissingNode.getInstance();
            // Numbers and booleans too: asInt() and asBoolean() convert the few that are used.
            default -> nodes.textNode(parser.getText());
        };
    }

    private void expect(JsonToken token, String what) throws BadReportException {
        if (!parser.hasToken(token)) {
            throw BadReportException.foreign("JSON without " + what + " at line "
                    + parser.currentTokenLocation().getLineNr());
        }
    }

    private static BadReportException malformed(JsonProcessingException e) {
        return BadReportException.malformed(
                "JSON",
                e.getLocation() == null ? 0 : e.getLocation().getLineNr(),
                e instanceof JsonEOFException ? "it ends too early" : Text.message(e.getOriginalMessage()));
    }
}
