package dev.setpoint.workflow;

import com.fasterxml.jackson.databind.JsonNode;
import dev.setpoint.agent.Answer;
import dev.setpoint.agent.EmbeddedJson;
import dev.setpoint.brief.Schemas;
import dev.setpoint.control.Finding;
import dev.setpoint.control.Stop;
import dev.setpoint.journal.Json;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A structured answer, read.
 *
 * @param value null unless it fits its schema and makes no plea
 * @param faults why there is no value
 */
record Reply<T>(
        @Nullable T value,
        String text,
        List<Finding> faults,
        @Nullable Stop trouble) {
    private static final String CRITERION = "the answer fits its schema";

    /** {@code field} is one that the answer has and nothing inside it does. */
    static <T> Reply<T> of(Answer answer, String role, String field, Class<T> type) {
        List<JsonNode> found = objects(answer.text(), field);
        JsonNode json = found.isEmpty() ? Json.object() : found.getLast();
        String plea = json.path("plea").asText("").strip();
        Stop trouble = answer.trouble()
                .or(() -> new Answer(answer.ending(), plea, answer.usage()).trouble())
                .orElse(null);
        if (trouble != null) {
            return new Reply<>(null, "", List.of(fault("the turn ended without one")), trouble);
        }
        if (found.isEmpty()) {
            return new Reply<>(null, "", List.of(fault("it holds no JSON object with `" + field + "`")), null);
        }
        Schemas.fillIn(Json.lenient(Schemas.of(role).orElseThrow()), json);
        // A key's mark gets its key back when a command runs, which is for the user's own commands alone.
        Stream<String> keys = Stream.of("check", "heldOutCheck")
                .flatMap(name -> json.findValuesAsText(name).stream())
                .filter(command -> command.contains("[secret"))
                .map(command -> "a command may not hold a key");
        List<Finding> faults = Stream.concat(Schemas.faults(role, json).stream(), keys)
                .map(Reply::fault)
                .toList();
        return new Reply<>(faults.isEmpty() ? Json.value(json, type) : null, json.toString(), faults, null);
    }

    static Finding fault(String message) {
        return Finding.of(Finding.Kind.REJECTED, "the answer", message, CRITERION);
    }

    /** The JSON objects in a text that have {@code field}. */
    static List<JsonNode> objects(String text, String field) {
        return EmbeddedJson.objects(text).stream()
                .filter(node -> node.has(field))
                .toList();
    }
}
