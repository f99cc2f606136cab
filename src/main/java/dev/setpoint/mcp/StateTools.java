package dev.setpoint.mcp;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.setpoint.control.Halt;
import dev.setpoint.journal.Json;
import dev.setpoint.workspace.Host;
import io.modelcontextprotocol.spec.McpSchema.CallToolRequest;
import io.modelcontextprotocol.spec.McpSchema.CallToolResult;
import java.io.IOException;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** oh-my-codex's five state tools, with its parameters and results. Nothing in a run reads what they keep. */
record StateTools(Host host) {
    private static final List<String> NOT_STORED = List.of("mode", "workingDirectory", "session_id", "state");

    CallToolResult call(CallToolRequest request) {
        try {
            return result(answer(request.name(), Server.arguments(request)), false);
        } catch (Halt halt) {
            return result(Json.object().put("error", halt.stop().message()), true);
        } catch (IOException | InvalidPathException e) {
            return result(Json.object().put("error", e.toString()), true);
        }
    }

    private JsonNode answer(String tool, ObjectNode given) throws IOException {
        StateFolder folder = StateFolder.of(
                host,
                given.path("workingDirectory").asText(),
                given.path("session_id").asText());
        String mode = given.path("mode").asText();
        ObjectNode answer = Json.object();
        switch (tool) {
            case "state_read" -> {
                Path file = folder.visible().get(mode);
                return file == null ? answer.put("exists", false).put("mode", mode) : folder.read(file);
            }
            case "state_write" -> {
                ObjectNode fields = given.deepCopy().without(NOT_STORED);
                fields.setAll(given.withObjectProperty("state"));
                answer.put("success", true)
                        .put("mode", mode)
                        .put("path", folder.merge(mode, fields).toString());
            }
            case "state_clear" -> {
                answer.put("cleared", true).put("mode", mode);
                if (given.path("all_sessions").asBoolean()) {
                    List<String> removed = folder.delete(folder.everywhere(mode)).stream()
                            .map(Path::toString)
                            .toList();
                    answer.put("all_sessions", true)
                            .put("removed", removed.size())
                            .put("warning", "all_sessions clears global and session-scoped state files")
                            .set("paths", Json.tree(removed));
                } else {
                    folder.delete(List.of(folder.file(mode)));
                    answer.put("path", folder.file(mode).toString());
                }
            }
            case "state_list_active" -> {
                ArrayNode active = answer.putArray("active_modes");
                statuses(folder, "").properties().stream()
                        .filter(status -> status.getValue().path("active").asBoolean())
                        .forEach(status -> active.add(status.getKey()));
            }
            default -> answer.set("statuses", statuses(folder, mode));
        }
        return answer;
    }

    /** One damaged file doesn't hide the others. */
    private static ObjectNode statuses(StateFolder folder, String only) throws IOException {
        ObjectNode statuses = Json.object();
        for (Map.Entry<String, Path> mode : folder.visible().entrySet()) {
            if (only.isEmpty() || only.equals(mode.getKey())) {
                ObjectNode status = statuses.putObject(mode.getKey());
                try {
                    ObjectNode data = folder.read(mode.getValue());
                    status.set("active", data.get("active"));
                    status.set("phase", data.get("current_phase"));
                    status.put("path", mode.getValue().toString()).set("data", data);
                } catch (Halt damaged) {
                    status.put("error", damaged.stop().message());
                }
            }
        }
        return statuses;
    }

    private static CallToolResult result(JsonNode answer, boolean failed) {
        return CallToolResult.builder()
                .addTextContent(Json.text(answer))
                .isError(failed)
                .build();
    }
}
