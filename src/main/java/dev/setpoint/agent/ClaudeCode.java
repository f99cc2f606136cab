package dev.setpoint.agent;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.setpoint.agent.Answer.Ending;
import dev.setpoint.control.Usage;
import dev.setpoint.journal.Disk;
import dev.setpoint.journal.Json;
import dev.setpoint.workspace.Host;
import dev.setpoint.workspace.Pool;
import dev.setpoint.workspace.Sandbox;
import dev.setpoint.workspace.Shell;
import dev.setpoint.workspace.Workspace;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** Claude Code, as {@code claude -p}. Every turn is a new session, so its usage is never cumulative. */
record ClaudeCode(Path program, String model) implements Agent {
    /** Of the user's settings, only these reach the private state folder: no hooks, plugins or permissions. */
    private static final List<String> PROVIDER_SETTINGS =
            List.of("env", "model", "effortLevel", "apiKeyHelper", "forceLoginMethod", "modelOverrides");

    @Override
    public String choice() {
        return "claude";
    }

    @Override
    public String name() {
        return "Claude Code" + (model.isEmpty() ? "" : " (" + model + ")");
    }

    @Override
    public boolean priced() {
        return true;
    }

    @Override
    public Answer work(Assignment assignment, Workspace workspace, Observer observer) throws IOException {
        Pool pool = workspace.pool();
        Host host = pool.store().host();
        Path theirs = host.path("CLAUDE_CONFIG_DIR", host.home().resolve(".claude"));
        Path ours = workspace.scratch().resolve("claude");
        ObjectNode settings = Json.lenient(Disk.text(theirs.resolve("settings.json"))) instanceof ObjectNode all
                ? all.retain(PROVIDER_SETTINGS)
                : Json.object();
        Login.hide("", settings, pool.secrets());
        Disk.replace(ours.resolve("settings.json"), Json.bytes(settings));

        boolean bedrock = host.variable("CLAUDE_CODE_USE_BEDROCK").isPresent()
                || settings.path("env").has("CLAUDE_CODE_USE_BEDROCK");
        Map<String, String> environment = pool.environment(name ->
                name.startsWith("ANTHROPIC_") || name.startsWith("CLAUDE_") || (bedrock && name.startsWith("AWS_")));
        environment.remove("CLAUDECODE");
        environment.put("CLAUDE_CONFIG_DIR", ours.toString());
        environment.put("DISABLE_AUTOUPDATER", "1");
        environment.putIfAbsent("CLAUDE_CODE_MAX_RETRIES", "4");

        // With "user" alone, the repository's own settings, and so its hooks, are not loaded.
        List<String> command = new ArrayList<>(List.of(
                program.toString(),
                "-p",
                "--output-format",
                "stream-json",
                "--verbose",
                "--setting-sources",
                "user",
                "--strict-mcp-config",
                "--no-session-persistence",
                "--max-budget-usd",
                String.format(Locale.ROOT, "%.4f", Math.max(0.0001, assignment.costLeft()))));
        Disk.write(ours.resolve("rules.md"), assignment.rules());
        // Only the controller hands out work.
        command.addAll(List.of(
                "--append-system-prompt-file",
                ours.resolve("rules.md").toString(),
                "--disallowedTools",
                "Agent,Task,Workflow,ListAgents,ScheduleWakeup"));
        if (assignment.browses()) {
            command.addAll(List.of(
                    "--tools",
                    "Read,Grep,Glob,Bash",
                    "--allowedTools",
                    "Bash(browser:*),Read(/" + workspace.notes() + "/**)"));
        } else if (assignment.role().equals(Assignment.PLANNER)) {
            command.addAll(List.of("--tools", "Read,Grep,Glob,WebSearch", "--allowedTools", "WebSearch"));
        } else if (assignment.readOnly()) {
            command.addAll(List.of("--tools", "Read,Grep,Glob"));
        } else if (pool.sandbox() instanceof Sandbox.None) {
            command.addAll(List.of("--permission-mode", "acceptEdits", "--allowedTools", "Bash"));
        } else {
            environment.put("IS_SANDBOX", "1");
            command.addAll(List.of("--permission-mode", "bypassPermissions"));
        }
        if (!model.isEmpty()) {
            command.add("--model=" + model);
        }
        if (!assignment.schema().isEmpty()) {
            command.addAll(List.of("--json-schema", assignment.schema()));
        }
        List<Path> readable =
                new ArrayList<>(Shell.filesRun(settings.path("apiKeyHelper").asText(), host, host.home()));
        readable.add(program);
        try (var _ = new Login(theirs.resolve(".credentials.json"), ours, pool.secrets())) {
            return new Events(observer).run(command, environment, readable, assignment, workspace);
        }
    }

    private static final class Events extends Headless {
        private final Map<String, JsonNode> calls = new HashMap<>();
        /** A message is repeated, with its usage, for each of its blocks. */
        private final Map<String, Usage> messages = new HashMap<>();

        private long resetsAt;

        Events(Observer observer) {
            super("Claude Code", "Check ANTHROPIC_API_KEY, or log in with `claude`", observer);
        }

        @Override
        void read(JsonNode event) {
            JsonNode message = event.path("message");
            switch (event.path("type").asText()) {
                case "assistant" -> {
                    message.path("content")
                            .valueStream()
                            .filter(block ->
                                    block.path("name").asText().matches("Bash|Write|Edit|MultiEdit|NotebookEdit"))
                            .forEach(block -> calls.put(block.path("id").asText(), block));
                    messages.put(message.path("id").asText(), tokens(message.path("usage")));
                    spent(messages.values().stream().reduce(Usage.UNKNOWN, Usage::plus));
                }
                case "user" -> message.path("content").forEach(this::toolResult);
                case "rate_limit_event" -> {
                    JsonNode limit = event.path("rate_limit_info");
                    resetsAt = limit.path("status").asText().equals("rejected")
                            ? limit.path("resetsAt").asLong()
                            : 0;
                }
                case "system" -> {
                    if (event.path("subtype").asText().equals("api_retry")
                            && event.path("error_status").asInt() == 401) {
                        retrying(Ending.AUTHENTICATION, "HTTP 401");
                    }
                }
                case "result" -> result(event);
                default -> {}
            }
        }

        private void toolResult(JsonNode block) {
            JsonNode call = calls.remove(block.path("tool_use_id").asText());
            if (call != null) {
                String file = call.at("/input/file_path")
                        .asText(call.at("/input/notebook_path").asText());
                observer.tool(
                        file.isEmpty() ? "run " + call.at("/input/command").asText() : "write " + file,
                        file.isEmpty() ? List.of() : List.of(file),
                        !block.path("is_error").asBoolean());
            }
        }

        /** A failed request has the subtype "success" too; only {@code is_error} tells. */
        private void result(JsonNode event) {
            Usage total = tokens(event.path("usage"));
            spent(new Usage(
                    total.input(),
                    total.cached(),
                    total.output(),
                    event.path("total_cost_usd").asDouble(),
                    true));
            String text = event.path("result").asText(event.path("subtype").asText());
            int status = event.path("api_error_status").asInt();
            if (!event.path("is_error").asBoolean()) {
                end(
                        Ending.DONE,
                        event.hasNonNull("structured_output")
                                ? event.path("structured_output").toString()
                                : text);
            } else if (event.path("subtype").asText().equals("error_max_budget_usd")) {
                end(Ending.INTERRUPTED, "");
            } else if (event.path("terminal_reason").asText().equals("prompt_too_long")) {
                end(Ending.OVERFLOW, text);
            } else if (resetsAt > 0) {
                end(
                        Ending.USAGE_LIMIT,
                        "it resets at "
                                + DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm z", Locale.ROOT)
                                        .format(Instant.ofEpochSecond(resetsAt).atZone(ZoneId.systemDefault()))
                                + ".");
            } else if (status == 401 || status == 403 || text.contains("/login")) {
                end(Ending.AUTHENTICATION, text);
            } else if (status == 429) {
                end(text.contains("resets") ? Ending.USAGE_LIMIT : Ending.RATE_LIMIT, text);
            } else {
                end(
                        event.path("terminal_reason").asText().equals("api_error") ? Ending.PROVIDER : Ending.CRASHED,
                        text);
            }
        }

        private static Usage tokens(JsonNode usage) {
            return new Usage(
                    usage.path("input_tokens").asLong()
                            + usage.path("cache_creation_input_tokens").asLong(),
                    usage.path("cache_read_input_tokens").asLong(),
                    usage.path("output_tokens").asLong(),
                    0,
                    false);
        }
    }
}
