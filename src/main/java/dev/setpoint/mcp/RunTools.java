package dev.setpoint.mcp;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.setpoint.control.Outcome;
import dev.setpoint.control.Words;
import dev.setpoint.journal.Json;
import io.modelcontextprotocol.server.McpSyncServerExchange;
import io.modelcontextprotocol.spec.McpSchema.CallToolRequest;
import io.modelcontextprotocol.spec.McpSchema.CallToolResult;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The tools that drive a run. No value is ever an argument by itself before {@code --}, so none can become an option. */
final class RunTools {
    /** Given structured content, Claude Code shows the model nothing else, and Codex shows it everything twice. */
    private static final Set<String> READ_TEXT = Set.of("claude", "codex");

    private final Commands commands;
    /** The run that {@code plan} began, while it has a step. Plan Mode allows only that tool, so it may submit to no other. */
    private volatile String planning = "";

    RunTools(Commands commands) {
        this.commands = commands;
    }

    CallToolResult call(McpSyncServerExchange client, CallToolRequest request) {
        ObjectNode given = Server.arguments(request);
        boolean plans = request.name().equals("plan");
        if (plans && (given.size() != 1 || (given.has("answer") && planning.isEmpty()))) {
            return CallToolResult.builder()
                    .addTextContent("Give plan a goal by itself, and then the answer to each step that it returns.")
                    .isError(true)
                    .build();
        }
        List<String> line = !plans
                ? commandLine(request.name(), given)
                : given.has("goal")
                        ? commandLine("start", given.put("plan_only", true))
                        : commandLine("submit", given.put("run", planning));
        String agent = client.getClientInfo().name().replaceFirst("^(claude)-code$|^(codex|gemini)\\W.*", "$1$2");
        try (Progress progress = new Progress(client, request.progressToken())) {
            Call call = new Call(agent, given.path("answer").asText(), progress::report);
            int exitCode = commands.run(line, call);
            if (plans && exitCode != Outcome.ERROR.exitCode()) {
                planning =
                        call.last().hasNonNull("step") ? call.last().path("run").asText() : "";
            }
            CallToolResult.Builder result = CallToolResult.builder()
                    .addTextContent(call.text().strip() + tasks(call.last()))
                    .isError(exitCode == Outcome.ERROR.exitCode());
            if (!READ_TEXT.contains(agent)) {
                result.structuredContent(call.last().set("signals", Json.tree(call.lines("signal"))));
            }
            return result.build();
        }
    }

    private static List<String> commandLine(String tool, JsonNode given) {
        List<String> line =
                new ArrayList<>(tool.equals("start") ? List.of("run", "--agent=host", "--wait-on-red") : List.of(tool));
        String operand = given.has("goal") ? "goal" : given.has("text") ? "text" : "run";
        for (Map.Entry<String, JsonNode> argument : given.properties()) {
            JsonNode value = argument.getValue();
            String option = "--" + argument.getKey().replace('_', '-');
            if (argument.getKey().equals("checks")) {
                value.forEach(check -> line.add("--check=" + check.asText()));
            } else if (value.booleanValue()) {
                line.add(option);
            } else if (value.isTextual()
                    && !value.asText().isEmpty()
                    && !List.of(operand, "answer").contains(argument.getKey())) {
                line.add(option + "=" + value.asText());
            }
        }
        if (given.has(operand)) {
            line.addAll(List.of("--", given.path(operand).asText()));
        }
        return line;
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
