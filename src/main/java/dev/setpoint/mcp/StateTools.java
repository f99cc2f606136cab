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
import java.util.Objects;
import java.util.SortedSet;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** oh-my-codex's five state tools, with its parameters and results. They show the latest run too, but no run reads what they keep. */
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
                ObjectNode derived = derived(folder).get(mode);
                return file == null && derived == null
                        ? answer.put("exists", false).put("mode", mode)
                        : state(folder, file, derived);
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
                ObjectNode derived = derived(folder).get(mode);
                if (derived != null) {
                    answer.put(
                            "note",
                            "Run " + derived.path("run").asText()
                                    + " shows as this mode until it converges or another starts. The cancel tool stops it.");
                }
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
    private ObjectNode statuses(StateFolder folder, String only) throws IOException {
        Map<String, Path> files = folder.visible();
        Map<String, ObjectNode> derived = derived(folder);
        SortedSet<String> modes = new TreeSet<>(files.keySet());
        modes.addAll(derived.keySet());
        ObjectNode statuses = Json.object();
        for (String mode : modes) {
            if (only.isEmpty() || only.equals(mode)) {
                ObjectNode status = statuses.putObject(mode);
                try {
                    ObjectNode data = state(folder, files.get(mode), derived.get(mode));
                    status.set("active", data.get("active"));
                    status.set("phase", data.get("current_phase"));
                    status.put("path", Objects.toString(files.get(mode), null)).set("data", data);
                } catch (Halt damaged) {
                    status.put("error", damaged.stop().message());
                }
            }
        }
        return statuses;
    }

    private Map<String, ObjectNode> derived(StateFolder folder) throws IOException {
        return Modes.of(new Host(host.detached(), folder.project()));
    }

    /** What a run says of a mode that is active in it holds over the notes. Once it is not, any notes hold. */
    private static ObjectNode state(StateFolder folder, @Nullable Path file, @Nullable ObjectNode derived)
            throws IOException {
        ObjectNode state = file == null ? Json.object() : folder.read(file);
        return derived != null && (file == null || derived.path("active").asBoolean()) ? state.setAll(derived) : state;
    }

    private static CallToolResult result(JsonNode answer, boolean failed) {
        return CallToolResult.builder()
                .addTextContent(Json.text(answer))
                .isError(failed)
                .build();
    }
}
