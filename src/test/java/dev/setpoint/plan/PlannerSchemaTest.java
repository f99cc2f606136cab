package dev.setpoint.plan;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.setpoint.brief.Schemas;
import dev.setpoint.journal.Json;
import java.io.IOException;
import java.io.InputStream;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.RecordComponent;
import java.lang.reflect.Type;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class PlannerSchemaTest {
    static JsonNode schema() throws IOException {
        try (InputStream in = Plan.class.getResourceAsStream("/dev/setpoint/brief/planner.schema.json")) {
            // The plea and the decision are the answer's, not the plan's.
            ObjectNode schema = Json.read(in.readAllBytes(), ObjectNode.class);
            schema.withObjectProperty("properties").remove(List.of("plea", "decision"));
            schema.withArrayProperty("required").removeIf(name -> name.asText().matches("plea|decision"));
            return schema;
        }
    }

    /** The strict schema of {@code type}, in the keywords that every agent's structured output accepts. */
    static ObjectNode strict(Type type) {
        ObjectNode schema = Json.object();
        if (type instanceof ParameterizedType list) {
            return schema.put("type", "array").set("items", strict(list.getActualTypeArguments()[0]));
        }
        Class<?> plain = (Class<?>) type;
        if (plain.isEnum()) {
            return schema.put("type", "string").set("enum", Json.tree(plain.getEnumConstants()));
        }
        if (!plain.isRecord()) {
            return schema.put(
                    "type",
                    Map.of(
                                    String.class,
                                    "string",
                                    int.class,
                                    "integer",
                                    boolean.class,
                                    "boolean",
                                    double.class,
                                    "number")
                            .get(plain));
        }
        schema.put("type", "object").put("additionalProperties", false);
        for (RecordComponent component : plain.getRecordComponents()) {
            schema.withArrayProperty("required").add(component.getName());
            schema.withObjectProperty("properties").set(component.getName(), strict(component.getGenericType()));
        }
        return schema;
    }

    @Test
    void theRolesBeforeThePlannerHaveStrictSchemasOfTheirRecordsToo() {
        Map.of("interviewer", Understanding.class, "analyst", Analysis.class, "architect", Design.class)
                .forEach((role, type) -> {
                    JsonNode schema = Json.lenient(Schemas.of(role).orElseThrow());
                    ObjectNode expected = strict(type);
                    expected.withArrayProperty("required").add("plea");
                    expected.withObjectProperty("properties").set("plea", strict(String.class));
                    undescribe(schema);
                    assertThat(schema).isEqualTo(expected);
                });
    }

    static void undescribe(JsonNode schema) {
        schema.path("properties").forEach(property -> {
            assertThat(((ObjectNode) property).remove("description"))
                    .as("%s", property)
                    .isNotNull();
            undescribe(property.has("items") ? property.get("items") : property);
        });
    }

    static JsonNode example(JsonNode schema) {
        return switch (schema.get("type").asText()) {
            case "object" -> {
                ObjectNode object = Json.object();
                schema.get("properties").properties().forEach(it -> object.set(it.getKey(), example(it.getValue())));
                yield object;
            }
            case "array" -> Json.tree(List.of(example(schema.get("items"))));
            case "integer" -> Json.tree(3);
            case "boolean" -> Json.tree(true);
            default -> schema.has("enum") ? schema.get("enum").get(1) : Json.tree("text");
        };
    }

    @Test
    void theSchemaIsTheRecordsWithEveryFieldDescribed() throws IOException {
        JsonNode schema = schema();
        undescribe(schema);
        assertThat(schema).isEqualTo(strict(Plan.class));
    }

    @Test
    void anAnswerInTheSchemaIsReadAndWrittenUnchanged() throws IOException {
        JsonNode answer = example(schema());
        assertThat(Json.tree(Json.value(answer, Plan.class))).isEqualTo(answer);
    }
}
