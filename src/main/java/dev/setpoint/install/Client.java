package dev.setpoint.install;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.setpoint.control.Reason;
import dev.setpoint.control.Words;
import dev.setpoint.journal.Json;
import dev.setpoint.workspace.Host;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** An agent that Setpoint can be installed in: where it keeps things, and how it wants them written. */
public enum Client {
    CLAUDE("Start a new session, then type /engcyb and a goal."),
    CODEX(
            "Start a new session and trust the hooks under /hooks: Codex skips them until you do. Then type $engcyb and a goal."),
    GEMINI("Start a new session, then type /engcyb and a goal."),
    OPENCODE("Start a new session, then type /engcyb and a goal.");

    /** One call can run the whole suite and a review. */
    private static final Duration LONGEST_CALL = Duration.ofHours(1);

    /** Codex gives a server almost none of its environment. These find Setpoint's state, the toolchains and a reviewer's login. */
    private static final List<String> VARIABLES = List.of(
            "SETPOINT_HOME",
            "XDG_STATE_HOME",
            "XDG_CONFIG_HOME",
            "SETPOINT_JAVA_HOME",
            "JAVA_HOME",
            "VIRTUAL_ENV",
            "CARGO_HOME",
            "RUSTUP_HOME",
            "GOPATH",
            "CODEX_HOME",
            "CODEX_API_KEY",
            "OPENAI_API_KEY",
            "CLAUDE_CONFIG_DIR",
            "ANTHROPIC_API_KEY");

    private final String afterwards;

    Client(String afterwards) {
        this.afterwards = afterwards;
    }

    public static Client named(String name) {
        return Stream.of(values())
                .filter(client -> Words.label(client).equals(name))
                .findFirst()
                .orElseThrow(() -> Reason.USAGE.halt("Setpoint can't be installed in \"" + name + "\". Name one of: "
                        + Stream.of(values()).map(Words::label).collect(joining(", ")) + "."));
    }

    /** What the user has left to do. */
    public String afterwards() {
        return afterwards;
    }

    /** Its folder of settings: the project's, or with no project the user's. */
    Path folder(Host host, @Nullable Path project) {
        if (project != null) {
            return project.resolve("." + Words.label(this));
        }
        return switch (this) {
            case CLAUDE -> host.path("CLAUDE_CONFIG_DIR", host.home().resolve(".claude"));
            case CODEX -> host.path("CODEX_HOME", host.home().resolve(".codex"));
            case GEMINI -> host.path("GEMINI_CLI_HOME", host.home()).resolve(".gemini");
            case OPENCODE ->
                host.path("XDG_CONFIG_HOME", host.home().resolve(".config")).resolve("opencode");
        };
    }

    List<Part> parts(Bundle bundle, Host host, @Nullable Path project) throws IOException {
        Path folder = folder(host, project);
        String launcher = bundle.launcher();
        ObjectNode server = Json.object().put("command", launcher);
        server.putArray("args").add("mcp");
        List<Part> parts = new ArrayList<>(bundle.skills(folder.resolve("skills"), this == CODEX));
        parts.addAll(
                switch (this) {
                    case CLAUDE ->
                        List.of(
                                new JsonServer(
                                        project != null
                                                ? project.resolve(".mcp.json")
                                                : host.path("CLAUDE_CONFIG_DIR", host.home())
                                                        .resolve(".claude.json"),
                                        "mcpServers",
                                        server),
                                new Hooks(folder.resolve("settings.json"), bundle.hooks(event -> event)));
                    case CODEX ->
                        List.of(
                                new TomlServer(
                                        folder.resolve("config.toml"),
                                        server.put("startup_timeout_sec", 120)
                                                .put("tool_timeout_sec", LONGEST_CALL.toSeconds())
                                                .set("env_vars", Json.tree(VARIABLES))),
                                new Hooks(
                                        folder.resolve("hooks.json"),
                                        bundle.hooks(event -> event.equals("PostToolUseFailure") ? null : event)));
                    case GEMINI ->
                        List.of(
                                new JsonServer(
                                        folder.resolve("settings.json"),
                                        "mcpServers",
                                        server.put("timeout", LONGEST_CALL.toMillis())),
                                new Hooks(
                                        folder.resolve("settings.json"),
                                        bundle.hooks(Map.of(
                                                "PreToolUse",
                                                "BeforeTool",
                                                "PostToolUse",
                                                "AfterTool",
                                                "Stop",
                                                "AfterAgent")::get)));
                    case OPENCODE -> {
                        Path commented = requireNonNullElse(project, folder).resolve("opencode.jsonc");
                        ObjectNode local = Json.object().put("type", "local");
                        local.putArray("command").add(launcher).add("mcp");
                        yield List.of(
                                new JsonServer(
                                        Files.exists(commented) ? commented : commented.resolveSibling("opencode.json"),
                                        "mcp",
                                        local.put("timeout", LONGEST_CALL.toMillis())),
                                bundle.opencodePlugin(folder.resolve("plugins/setpoint.js")));
                    }
                });
        return parts;
    }
}
