package dev.setpoint.agent;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.setpoint.journal.Json;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Pieces an ACP agent's tool calls together from their updates, and tells the observer of those that wrote or ran. */
final class AcpCalls {
    private static final Pattern FAILURE = Pattern.compile("(?m)^(Exit Code: -?[1-9]\\d*|Signal: \\w+)$");

    private final Agent.Observer observer;
    private final Map<String, ObjectNode> open = new HashMap<>();

    AcpCalls(Agent.Observer observer) {
        this.observer = observer;
    }

    /** An update holds only what changed. Returns the call's kind, as far as it is known. */
    String update(JsonNode update) {
        String id = update.path("toolCallId").asText();
        ObjectNode call = open.computeIfAbsent(id, _ -> Json.object());
        update.properties().stream()
                .filter(field -> !field.getValue().isNull())
                .forEach(field -> call.set(field.getKey(), field.getValue()));
        String kind = call.path("kind").asText();
        String status = call.path("status").asText();
        if (status.matches("completed|failed")) {
            open.remove(id);
            ended(call, kind, status.equals("completed"));
        }
        return kind;
    }

    private void ended(JsonNode call, String kind, boolean completed) {
        String title = call.path("title").asText();
        if (kind.equals("execute")) {
            observer.tool(
                    "run " + call.at("/rawInput/command").asText(title), List.of(), completed && !exitedBadly(call));
        } else if (kind.matches("edit|delete|move")) {
            List<String> files = Stream.of("locations", "content")
                    .flatMap(field -> call.path(field).findValuesAsText("path").stream())
                    .distinct()
                    .toList();
            observer.tool("write " + (files.isEmpty() ? title : String.join(", ", files)), files, completed);
        }
    }

    /** A command that ran is "completed", whatever its exit code. opencode gives that as data, and Gemini CLI as text. */
    private static boolean exitedBadly(JsonNode call) {
        return call.at("/rawOutput/metadata/exit").asInt() != 0
                || call.path("content").findValuesAsText("text").stream().anyMatch(FAILURE.asPredicate());
    }
}
