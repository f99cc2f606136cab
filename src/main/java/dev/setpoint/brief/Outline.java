package dev.setpoint.brief;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.stream.Stream;

/** A JSON Schema as a person would jot it down: a line for each field, with what it holds. */
public final class Outline {
    private Outline() {}

    public static String of(JsonNode schema) {
        return lines(schema, "").collect(joining("\n"));
    }

    private static Stream<String> lines(JsonNode object, String indent) {
        return object.path("properties").propertyStream().flatMap(field -> {
            JsonNode value = field.getValue();
            JsonNode item = value.has("items") ? value.path("items") : value;
            String type = item.has("enum")
                    ? item.path("enum").valueStream().map(JsonNode::toString).collect(joining("|"))
                    : item.has("properties")
                            ? "{…}"
                            : item.path("type").path(0).asText(item.path("type").asText());
            String about = value.path("description").asText();
            return Stream.concat(
                    Stream.of(indent + field.getKey() + ": " + (value.has("items") ? "[" + type + "]" : type)
                            + (about.isEmpty() ? "" : "  " + about)),
                    lines(item, indent + "  "));
        });
    }
}
