package dev.setpoint.install;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonPointer;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.json.JsonMapper;
import dev.setpoint.journal.Json;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A JSON file, with or without comments, edited in place: every character that an edit doesn't concern stays as it was. */
final class JsonText {
    private static final ObjectMapper READER = JsonMapper.builder()
            .enable(JsonReadFeature.ALLOW_JAVA_COMMENTS, JsonReadFeature.ALLOW_TRAILING_COMMA)
            .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
            .enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
            .build();
    private static final Pattern COMMA = Pattern.compile("(?:\\s++|//[^\\r\\n]*+|/\\*(?s:.*?)\\*/)*+,");
    private static final Pattern INDENT = Pattern.compile("(?m)^([ \\t]+)\"");

    /** A member or an element: where it starts, with its name if it has one, where its value starts, and where that ends. */
    private record Span(int start, int value, int end) {}

    private final Path file;
    private final String original;
    private final String mark;
    private final String newline;
    private final String indent;
    private String text = "";
    private JsonNode tree = Json.object();
    private boolean edited;

    JsonText(Path file, String original) {
        this.file = file;
        this.original = original;
        this.mark = original.startsWith("\uFEFF") ? "\uFEFF" : "";
        this.newline = original.contains("\r\n") ? "\r\n" : "\n";
        this.indent = INDENT.matcher(original)
                .results()
                .findFirst()
                .map(line -> line.group(1))
                .orElse("  ");
        load(original.substring(mark.length()));
        if (tree.isMissingNode()) {
            load((text.isBlank() ? "" : text.stripTrailing() + newline) + "{}" + newline);
        }
    }

    /** Empty once nothing at all is left in it. */
    String text() {
        return !edited ? original : text.matches("\\s*\\{\\s*}\\s*") ? "" : mark + text;
    }

    JsonNode at(JsonPointer place) {
        return tree.at(place);
    }

    /** Sets a member, making the objects above it as needed. */
    void set(JsonPointer place, JsonNode value) throws IOException {
        if (at(place).equals(value)) {
            return;
        }
        String name = place.last().getMatchingProperty();
        if (!at(place).isMissingNode()) {
            Span old = span(place);
            splice(old.value(), old.end(), Json.text(value));
        } else if (at(place.head()).isMissingNode()) {
            set(place.head(), Json.object().set(name, value));
        } else {
            require(at(place.head()).isObject(), place.head(), "an object");
            insert(place.head(), Json.text(name) + ": ", value);
        }
    }

    void append(JsonPointer list, JsonNode value) throws IOException {
        if (at(list).isMissingNode()) {
            set(list, Json.object().arrayNode().add(value));
        } else {
            require(at(list).isArray(), list, "a list");
            insert(list, "", value);
        }
    }

    /** Removes a member or an element, and whatever that leaves with nothing in it, not even a comment. */
    void remove(JsonPointer place) throws IOException {
        JsonPointer parent = place.head();
        List<Span> siblings = children(parent);
        Span gone = span(place);
        int index = siblings.indexOf(gone);
        int comma = commaAfter(gone);
        int before = comma < 0 && index > 0 ? commaAfter(siblings.get(index - 1)) : -1;
        String head = before < 0
                ? text.substring(0, gone.start())
                : text.substring(0, before) + text.substring(before + 1, gone.start());
        String tail =
                comma < 0 ? text.substring(gone.end()) : text.substring(gone.end(), comma) + text.substring(comma + 1);
        // Its line goes with it, unless more follows there, which a comment on the line above would swallow.
        boolean lastOnLine = tail.startsWith("\n") || tail.startsWith("\r\n");
        boolean firstOnLine = head.substring(head.stripTrailing().length()).contains("\n");
        splice(0, text.length(), (lastOnLine || !firstOnLine ? head.stripTrailing() : head) + tail);
        Span left = span(parent);
        if (!parent.matches()
                && text.substring(left.value() + 1, left.end() - 1).isBlank()) {
            remove(parent);
        }
    }

    private void insert(JsonPointer container, String name, JsonNode value) throws IOException {
        Span whole = span(container);
        List<Span> children = children(container);
        int close = whole.end() - 1;
        int end = text.substring(0, close).stripTrailing().length();
        Span last = children.isEmpty() ? null : children.getLast();
        boolean ownLine = text.substring(end, close).contains("\n");
        String margin = margin(whole.start());
        String item = ownLine || last == null
                ? (newline + name + layOut(value))
                        .replace(newline, newline + (last == null ? margin + indent : margin(last.start())))
                : " " + name + Json.text(value);
        if (last == null) {
            splice(end, close, item + newline + margin);
        } else if (commaAfter(last) >= 0) {
            splice(end, end, item + ",");
        } else {
            splice(last.end(), end, "," + text.substring(last.end(), end) + item);
        }
    }

    private String layOut(JsonNode value) {
        return Json.indented(value)
                .lines()
                .map(line -> indent.repeat((line.length() - line.stripLeading().length()) / 2) + line.stripLeading())
                .collect(joining(newline));
    }

    /** The white space that starts the line of this position. */
    private String margin(int position) {
        String line = text.substring(text.lastIndexOf('\n', position) + 1, position);
        return line.substring(0, line.length() - line.stripLeading().length());
    }

    private int commaAfter(Span span) {
        Matcher comma = COMMA.matcher(text).region(span.end(), text.length());
        return comma.lookingAt() ? comma.end() - 1 : -1;
    }

    private Span span(JsonPointer place) throws IOException {
        return spans(place::equals).getFirst();
    }

    private List<Span> children(JsonPointer container) throws IOException {
        return spans(place -> container.equals(place.head()));
    }

    private List<Span> spans(Predicate<JsonPointer> wanted) throws IOException {
        List<Span> spans = new ArrayList<>();
        try (JsonParser parser = READER.createParser(text.toCharArray())) {
            int name = -1;
            for (JsonToken token = parser.nextToken(); token != null; token = parser.nextToken()) {
                int start = (int) parser.currentTokenLocation().getCharOffset();
                if ((token.isScalarValue() || token.isStructStart())
                        && wanted.test(parser.getParsingContext().pathAsPointer())) {
                    parser.skipChildren().finishToken();
                    spans.add(new Span(name < 0 ? start : name, start, (int)
                            parser.currentLocation().getCharOffset()));
                }
                name = token == JsonToken.FIELD_NAME ? start : -1;
            }
        }
        return spans;
    }

    private void splice(int from, int to, String replacement) {
        load(text.substring(0, from) + replacement + text.substring(to));
        edited = true;
    }

    private void load(String json) {
        try {
            tree = READER.readTree(json);
            text = json;
        } catch (JsonProcessingException e) {
            throw Installation.malformed(file, "JSON", e);
        }
    }

    private void require(boolean holds, JsonPointer place, String kind) {
        if (!holds) {
            throw Installation.refusal(
                    file, "should have " + kind + " at " + (place.matches() ? "its top" : place), "Mend it");
        }
    }
}
