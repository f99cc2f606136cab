package dev.setpoint.agent;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.dataformat.toml.TomlMapper;
import dev.setpoint.agent.Answer.Ending;
import dev.setpoint.control.Reason;
import dev.setpoint.control.Usage;
import dev.setpoint.journal.Disk;
import dev.setpoint.journal.Json;
import dev.setpoint.workspace.Host;
import dev.setpoint.workspace.Pool;
import dev.setpoint.workspace.Sandbox;
import dev.setpoint.workspace.Workspace;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;

/** Codex, as {@code codex exec}. Every turn is a new session, so its usage is never cumulative. */
record Codex(Path program, String model) implements Agent {
    /** Of the user's settings, only these reach the private state folder: no hooks, MCP servers or trusted projects. */
    private static final Pattern PROVIDER_SETTINGS = Pattern.compile(
            "model(?!_instructions_file|_catalog_json).*|.*_base_url|forced_.*|cli_auth_credentials_store|service_tier|oss_provider|analytics|feedback");

    @Override
    public String choice() {
        return "codex";
    }

    @Override
    public String name() {
        return "Codex" + (model.isEmpty() ? "" : " (" + model + ")");
    }

    @Override
    public Answer work(Assignment assignment, Workspace workspace, Observer observer) throws IOException {
        Pool pool = workspace.pool();
        Host host = pool.store().host();
        Path theirs = host.path("CODEX_HOME", host.home().resolve(".codex"));
        Path ours = workspace.scratch().resolve("codex");
        ObjectNode settings = providerSettings(theirs.resolve("config.toml"));
        Login.hide(
                "",
                settings.findParents("experimental_bearer_token").stream()
                        .findFirst()
                        .orElse(Json.object()),
                pool.secrets());
        List<String> keys = new ArrayList<>(List.of("OPENAI_API_KEY", "CODEX_API_KEY", "CODEX_ACCESS_TOKEN"));
        keys.addAll(settings.findValuesAsText("env_key"));
        settings.findValues("env_http_headers")
                .forEach(headers -> headers.forEach(variable -> keys.add(variable.asText())));
        keys.forEach(key -> host.variable(key).ifPresent(value -> pool.secrets().add(key, value)));
        keys.forEach(settings.putObject("shell_environment_policy").putArray("exclude")::add);
        // The repository's AGENTS.md is in the brief already.
        settings.put("approval_policy", "never")
                .put("check_for_update_on_startup", false)
                .put("project_doc_max_bytes", 0)
                .put("developer_instructions", assignment.rules())
                .putObject("features")
                .put("plugins", false);
        if (assignment.browses()) {
            // A login shell would set a PATH without the browser command.
            settings.put("allow_login_shell", false);
        }
        // Only the controller hands out work.
        settings.putObject("agents").put("enabled", false);
        settings.putObject("sandbox_workspace_write").put("network_access", true);
        Disk.replace(ours.resolve("config.toml"), new TomlMapper().writeValueAsBytes(settings));

        Map<String, String> environment = pool.environment(keys::contains);
        environment.put("CODEX_HOME", ours.toString());
        // Inside another sandbox, Codex's own can fail every tool call and still exit with 0.
        String mode = !(pool.sandbox() instanceof Sandbox.None)
                ? "danger-full-access"
                : assignment.readOnly() && !assignment.browses() ? "read-only" : "workspace-write";
        List<String> command =
                new ArrayList<>(List.of(program.toString(), "exec", "--json", "--ephemeral", "--sandbox", mode));
        if (!model.isEmpty()) {
            command.add("--model=" + model);
        }
        if (!assignment.schema().isEmpty()) {
            Disk.write(ours.resolve("schema.json"), assignment.schema());
            command.addAll(
                    List.of("--output-schema", ours.resolve("schema.json").toString()));
        }
        command.add("-");
        try (var _ = new Login(theirs.resolve("auth.json"), ours, pool.secrets())) {
            return new Events(observer).run(command, environment, List.of(program), assignment, workspace);
        }
    }

    private static ObjectNode providerSettings(Path file) throws IOException {
        ObjectNode kept = Json.object();
        try {
            new TomlMapper()
                    .readTree(Disk.text(file)).properties().stream()
                            .filter(setting ->
                                    PROVIDER_SETTINGS.matcher(setting.getKey()).matches())
                            .forEach(setting -> kept.set(setting.getKey(), setting.getValue()));
        } catch (JsonProcessingException e) {
            throw Reason.SETTINGS.halt(
                    "Codex's " + file + " is not valid TOML (" + e.getOriginalMessage() + "). Mend it, then resume.");
        }
        return kept;
    }

    private static final class Events extends Headless {
        private String said = "";

        Events(Observer observer) {
            super("Codex", "Check its API key, or run `codex login`", observer);
        }

        @Override
        void read(JsonNode event) {
            switch (event.path("type").asText()) {
                case "item.completed" -> item(event.path("item"));
                case "turn.completed" -> {
                    JsonNode usage = event.path("usage");
                    long cached = usage.path("cached_input_tokens").asLong();
                    spent(new Usage(
                            usage.path("input_tokens").asLong() - cached,
                            cached,
                            usage.path("output_tokens").asLong(),
                            0,
                            false));
                    end(Ending.DONE, said);
                }
                case "turn.failed" ->
                    end(
                            cause(event.at("/error/message").asText()),
                            event.at("/error/message").asText());
                case "error" -> {
                    String message = event.path("message").asText();
                    // With no server, it waits for the network for ever.
                    if (cause(message) == Ending.AUTHENTICATION || message.contains("waiting for network")) {
                        retrying(
                                cause(message),
                                message.replaceFirst("^Reconnecting\\.\\.\\. \\d+/\\d+ \\((.*)\\)$", "$1"));
                    }
                }
                default -> {}
            }
        }

        private void item(JsonNode item) {
            spent(Usage.UNKNOWN);
            boolean succeeded = item.path("status").asText().equals("completed");
            switch (item.path("type").asText()) {
                case "agent_message" -> said = item.path("text").asText();
                case "command_execution" ->
                    observer.tool(
                            "run " + item.path("command").asText().replaceFirst("^\\S+ -l?c ", ""),
                            List.of(),
                            succeeded);
                case "file_change" -> {
                    List<String> files = item.path("changes").findValuesAsText("path");
                    observer.tool("write " + String.join(", ", files), files, succeeded);
                }
                default -> {}
            }
        }

        /** Codex reports failures only as text. */
        private static Ending cause(String message) {
            String text = message.toLowerCase(Locale.ROOT);
            if (text.matches("(?s).*(usage limit|quota).*")) {
                return Ending.USAGE_LIMIT;
            }
            if (text.matches("(?s).*(status:? 40[13]\\b|missing environment variable|sign in again).*")) {
                return Ending.AUTHENTICATION;
            }
            if (text.matches("(?s).*(status:? 429\\b|rate limit).*")) {
                return Ending.RATE_LIMIT;
            }
            return text.contains("context window") ? Ending.OVERFLOW : Ending.PROVIDER;
        }
    }
}
