package dev.setpoint.mcp;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.setpoint.control.Halt;
import dev.setpoint.control.Outcome;
import dev.setpoint.control.Reason;
import dev.setpoint.control.Words;
import dev.setpoint.journal.Json;
import io.modelcontextprotocol.server.McpSyncServerExchange;
import io.modelcontextprotocol.spec.McpSchema.CallToolRequest;
import io.modelcontextprotocol.spec.McpSchema.CallToolResult;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** The tools that drive a run. */
final class RunTools {
    /** Given structured content, Claude Code shows the model nothing else, and Codex shows it everything twice. */
    private static final Set<String> READ_TEXT = Set.of("claude", "codex");

    private final Commands commands;
    private final Predicate<CallToolRequest> withdrawn;
    /** The run that {@code plan} began, while it has a step or a question. Plan Mode allows only that tool, so it may go on with no other. */
    private volatile String planning = "";

    RunTools(Commands commands, Predicate<CallToolRequest> withdrawn) {
        this.commands = commands;
        this.withdrawn = withdrawn;
    }

    CallToolResult call(McpSyncServerExchange client, CallToolRequest request) {
        String tool = request.name();
        ObjectNode given = Server.arguments(request);
        String agent = client.getClientInfo().name().replaceFirst("^(claude)-code$|^(codex|gemini)\\W.*", "$1$2");
        try (Progress progress = new Progress(client, request.progressToken())) {
            Call call = new Call(agent, given.path("answer").asText(), progress::report, () -> withdrawn.test(request));
            List<String> line = commandLine(tool, given);
            boolean failed = commands.run(line, call) == Outcome.ERROR.exitCode();
            ObjectNode last = call.last();
            String run = last.path("run").asText("");
            if (!failed && (tool.equals("plan") || run.equals(planning))) {
                planning = last.path("reason").asText().matches("host-turn|question") ? run : "";
            }
            String guidance = tool.equals("status")
                    ? ""
                    : Guidance.on(last, !line.getFirst().matches("submit|answer|steer"), run.equals(planning));
            CallToolResult.Builder result = CallToolResult.builder()
                    .addTextContent(call.text().strip()
                            + tasks(last)
                            + (guidance.isEmpty() ? "" : "\n\nWHAT TO DO\n" + guidance))
                    .isError(failed);
            if (!READ_TEXT.contains(agent)) {
                result.structuredContent(
                        last.put("guidance", guidance).set("signals", Json.tree(call.lines("signal"))));
            }
            return result.build();
        } catch (Halt refused) {
            return CallToolResult.builder()
                    .addTextContent(refused.stop().message())
                    .isError(true)
                    .build();
        }
    }

    private List<String> commandLine(String tool, ObjectNode given) {
        if (tool.equals("start")) {
            return CommandLine.starting(given);
        }
        if (!tool.equals("plan")) {
            return CommandLine.of(tool, given);
        }
        if (!given.has("answer") && !given.has("reply")) {
            boolean agreed = Stream.of("review", "deliberate")
                    .anyMatch(name -> !given.path(name).asText().matches("|false"));
            return CommandLine.starting(
                    given.has("stage")
                            ? given
                            : agreed ? given.put("stage", "consensus") : given.put("plan_only", true));
        }
        if (given.size() != 1 || planning.isEmpty()) {
            throw Reason.USAGE.halt("Give plan a goal first, and then each answer or reply by itself.");
        }
        ObjectNode run = Json.object().put("run", planning);
        return given.has("answer")
                ? CommandLine.of("submit", run)
                : CommandLine.of("answer", run.set("text", given.get("reply")));
    }

    private static String tasks(JsonNode result) {
        StringBuilder list = new StringBuilder();
        result.path("tasks")
                .forEach(task -> list.append("\n- [%s] %s: %s"
                        .formatted(
                                task.path("status").asText(),
                                task.path("id").asText(),
                                Words.line(task.path("goal").asText(), 200))));
        return list.isEmpty() ? "" : "\n\nTasks, for your task list:" + list;
    }
}
