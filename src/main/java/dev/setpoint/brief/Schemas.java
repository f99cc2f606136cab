package dev.setpoint.brief;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.SpecificationVersion;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** The format of each role's answer. */
public final class Schemas {
    private Schemas() {}

    /** A role's JSON Schema; nothing where it answers in free text. */
    public static Optional<String> of(String role) {
        return Optional.of(role.endsWith("reviewer") ? "verdict" : role)
                .filter(name -> Set.of("verdict", "planner", "qa", "interviewer", "analyst", "architect")
                        .contains(name))
                .map(name -> Template.resource("brief/" + name + ".schema.json"));
    }

    /** Gives {@code value} the empty value of each field that it left out. A number or a choice has none. */
    public static void fillIn(JsonNode schema, JsonNode value) {
        value.valueStream().filter(item -> value.isArray()).forEach(item -> fillIn(schema.path("items"), item));
        if (value instanceof ObjectNode object) {
            schema.path("properties").properties().forEach(field -> {
                JsonNode part = field.getValue();
                if (!object.hasNonNull(field.getKey()) && !part.has("enum")) {
                    switch (part.path("type").isArray()
                            ? "null"
                            : part.path("type").asText()) {
                        case "string" -> object.put(field.getKey(), "");
                        case "boolean" -> object.put(field.getKey(), false);
                        case "array" -> object.putArray(field.getKey());
                        case "object" -> object.putObject(field.getKey());
                        case "null" -> object.putNull(field.getKey());
                        default -> {}
                    }
                }
                fillIn(part, object.path(field.getKey()));
            });
        }
    }

    /** Each way in which {@code answer} breaks the role's schema. */
    public static List<String> faults(String role, JsonNode answer) {
        return SchemaRegistry.withDefaultDialect(SpecificationVersion.DRAFT_2020_12)
                .getSchema(of(role).orElseThrow())
                .validate(answer)
                .stream()
                .map(fault -> fault.toString().replaceFirst("^: ", ""))
                .toList();
    }
}
