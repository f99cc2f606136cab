package dev.setpoint.agent;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.setpoint.journal.Disk;
import dev.setpoint.journal.Json;
import dev.setpoint.workspace.Host;
import dev.setpoint.workspace.Pool;
import dev.setpoint.workspace.Secrets;
import dev.setpoint.workspace.Workspace;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/** Gemini CLI, as {@code gemini --acp}. */
record Gemini(Path program, String model) implements Agent {
    private static final List<String> READING = List.of("read_file", "list_directory", "glob", "grep_search");
    /** Variables that tie it to an editor or an enclosing session, or that replace its prompt or its sandbox. */
    private static final String FOREIGN =
            "GEMINI_CLI|GEMINI_CLI_(IDE|IN_SHELL|NESTED)_.*|GEMINI_SANDBOX.*|GEMINI_.*SYSTEM_MD";

    private static final Pattern DOTENV =
            Pattern.compile("(?m)^\\uFEFF?\\h*(?:export\\h+)?((?:GEMINI|GOOGLE)_\\w+)\\h*=\\h*[\"']?([^\"'\\s]+)");

    @Override
    public String choice() {
        return "gemini";
    }

    @Override
    public String name() {
        return "Gemini CLI" + (model.isEmpty() ? "" : " (" + model + ")");
    }

    @Override
    public Answer work(Assignment assignment, Workspace workspace, Observer observer) throws IOException {
        Pool pool = workspace.pool();
        Host host = pool.store().host();
        Path theirs = host.path("GEMINI_CLI_HOME", host.home()).resolve(".gemini");
        Path home = workspace.scratch().resolve("gemini");
        Path ours = home.resolve(".gemini");
        Disk.replace(ours.resolve("settings.json"), Json.bytes(settings(theirs, assignment)));
        // Its global memory is the one way to add to its system prompt.
        Disk.write(ours.resolve("GEMINI.md"), assignment.rules());

        Map<String, String> environment = pool.environment(name -> name.matches("(GEMINI|GOOGLE)_.*"));
        DOTENV.matcher(Disk.text(theirs.resolve(".env"))).results().forEach(row -> {
            environment.putIfAbsent(row.group(1), row.group(2));
            if (Secrets.named(row.group(1))) {
                pool.secrets().add(row.group(1), row.group(2));
            }
        });
        environment.keySet().removeIf(name -> name.matches(FOREIGN));
        environment.put("GEMINI_CLI_HOME", home.toString());
        environment.put("GEMINI_CLI_NO_RELAUNCH", "true");
        environment.put("NO_BROWSER", "true");
        // In a folder that it doesn't trust, the repository's settings, and so its hooks and servers, are not loaded.
        environment.put("GEMINI_CLI_TRUST_WORKSPACE", "false");

        // Only with --debug does it tell a command's exit code.
        List<String> command = new ArrayList<>(List.of(program.toString(), "--acp", "--debug"));
        if (!model.isEmpty()) {
            command.add("--model=" + model);
        }
        List<Path> readable = List.of(program, host.path("GOOGLE_APPLICATION_CREDENTIALS", program));
        try (var _ = new Login(theirs.resolve("oauth_creds.json"), ours, pool.secrets())) {
            return new AcpTurn(
                            "Gemini CLI",
                            "Check GEMINI_API_KEY, or log in with `gemini`",
                            assignment,
                            assignment.task(),
                            workspace.root(),
                            observer)
                    .run(command, environment, readable, assignment, workspace);
        }
    }

    /** Of the user's settings, only the login's kind, the models and what may be reported: no hooks, servers or extensions. */
    private static ObjectNode settings(Path theirs, Assignment assignment) throws IOException {
        ObjectNode settings = new ClientSettings()
                .read(theirs.resolve("settings.json"))
                .only("/security/auth", "/model/name", "/modelConfigs", "/billing", "/privacy");
        settings.putObject("general")
                .put("enableAutoUpdate", false)
                .put("enableAutoUpdateNotification", false)
                .put("maxAttempts", 3)
                .putObject("plan")
                .put("enabled", false);
        settings.putObject("advanced").put("ignoreLocalEnv", true);
        settings.putObject("skills").put("enabled", false);
        // Only the controller hands out work.
        settings.putObject("experimental").put("enableAgents", false);
        ObjectNode tools = settings.putObject("tools");
        tools.putArray("exclude").add("invoke_agent").add("ask_user");
        if (assignment.readOnly()) {
            READING.forEach(tools.putArray("core")::add);
        }
        if (assignment.browses()) {
            tools.withArrayProperty("core").add("run_shell_command");
        }
        return settings;
    }
}
