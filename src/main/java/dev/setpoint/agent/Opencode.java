package dev.setpoint.agent;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.setpoint.journal.Disk;
import dev.setpoint.journal.Json;
import dev.setpoint.workspace.Host;
import dev.setpoint.workspace.Pool;
import dev.setpoint.workspace.Secrets;
import dev.setpoint.workspace.Workspace;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.UUID;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** opencode, as {@code opencode acp}. */
record Opencode(Path program, String model) implements Agent {
    /** The keys that it looks for by itself. It also gets any variable that its provider settings name. */
    private static final String KEYS =
            "(OPENCODE|ANTHROPIC|OPENAI|AZURE|GEMINI|GOOGLE|GOOGLE_GENERATIVE_AI|OPENROUTER|GROQ|MISTRAL|DEEPSEEK|XAI|CEREBRAS|TOGETHER|FIREWORKS)_API_KEY";

    private static final Pattern FILE = Pattern.compile("\\{file:([^}]+)}");

    @Override
    public String choice() {
        return "opencode";
    }

    @Override
    public String name() {
        return "opencode" + (model.isEmpty() ? "" : " (" + model + ")");
    }

    /** Whether a variable is the key to {@code model}'s provider. With no model named, it picks one by the keys that it has. */
    static boolean opens(String variable, String model) {
        String provider = model.replaceFirst("/.*", "").toUpperCase(Locale.ROOT);
        if (provider.equals("AMAZON-BEDROCK")) {
            return variable.startsWith("AWS_");
        }
        String vendor = variable.replaceFirst("_.*", "").replace("GEMINI", "GOOGLE");
        return variable.matches(KEYS) && (provider.isEmpty() || provider.matches(vendor + "(-?AI|-GO)?"));
    }

    @Override
    public Answer work(Assignment assignment, Workspace workspace, Observer observer) throws IOException {
        Pool pool = workspace.pool();
        Host host = pool.store().host();
        Path ours = workspace.scratch().resolve("opencode");
        ObjectNode settings = providerSettings(host, pool.secrets());
        String provider = settings.toString();
        Predicate<String> named = name -> provider.contains("{env:" + name + "}")
                || settings.findValues("env").toString().contains('"' + name + '"');
        settings.findValuesAsText("apiKey")
                .forEach(key -> host.variable(key.replaceFirst("^\\{env:(\\w+)}$", "$1"))
                        .ifPresent(value -> pool.secrets().add("apiKey", value)));
        if (!model.isEmpty()) {
            settings.put("model", model);
        }
        String chosen = settings.path("model").asText();

        // No setting stops it from loading the plugins of the folder that its session is in.
        boolean outside = hasPlugins(workspace.files());
        Path folder = outside ? Files.createDirectories(ours.resolve("empty")) : workspace.root();
        Disk.write(
                ours.resolve("rules.md"),
                assignment.rules()
                        + (outside
                                ? "\nThe project is in %s, which is not your working directory. Give every tool absolute paths there, and pass it as `workdir` to each command.\n"
                                        .formatted(workspace.root())
                                : ""));
        settings.putArray("instructions").add(ours.resolve("rules.md").toString());
        settings.put("share", "disabled")
                .put("autoupdate", false)
                .put("snapshot", false)
                .put("formatter", false)
                .put("lsp", false)
                .withObject("/agent/title")
                .put("disable", true);
        ObjectNode permission = settings.putObject("permission").put("*", assignment.readOnly() ? "deny" : "allow");
        List.of("read", "grep", "glob", "list", "external_directory").forEach(tool -> permission.put(tool, "allow"));
        if (assignment.browses()) {
            permission.put("bash", "allow");
        }
        // Only the controller hands out work.
        List.of("task", "question", "skill").forEach(tool -> permission.put(tool, "deny"));
        Disk.replace(ours.resolve("config/opencode/opencode.json"), Json.bytes(settings));

        Map<String, String> environment = pool.environment(named.or(name -> opens(name, chosen)));
        environment.keySet().removeIf(name -> name.matches("OPENCODE(_CONFIG.*|_PERMISSION|_DB|_PID|_AUTO_SHARE)?"));
        for (String kind : List.of("config", "data", "state", "cache")) {
            environment.put(
                    "XDG_" + kind.toUpperCase(Locale.ROOT) + "_HOME",
                    ours.resolve(kind).toString());
        }
        // The repository's settings would bring its plugins and servers, and its AGENTS.md is in the brief already.
        for (String feature : List.of("PROJECT_CONFIG", "CLAUDE_CODE", "EXTERNAL_SKILLS", "AUTOUPDATE")) {
            environment.put("OPENCODE_DISABLE_" + feature, "1");
        }
        environment.put("OPENCODE_PURE", "1");
        // It serves its tools on a port of the loopback, which every user of the machine can reach.
        environment.put("OPENCODE_SERVER_PASSWORD", UUID.randomUUID().toString());
        Path login = theirs(host, "XDG_DATA_HOME", ".local/share").resolve("auth.json");
        try (var _ = new Login(login, ours.resolve("data/opencode"), pool.secrets())) {
            return new AcpTurn(
                            "opencode",
                            "Check its provider's key, or run `opencode auth login`",
                            assignment,
                            assignment.task(),
                            folder,
                            observer)
                    .run(
                            List.of(
                                    "/bin/sh",
                                    "-c",
                                    "cd \"$1\" && exec \"$0\" acp",
                                    program.toString(),
                                    folder.toString()),
                            environment,
                            List.of(program),
                            assignment,
                            workspace);
        }
    }

    private static boolean hasPlugins(Path project) throws IOException {
        for (String name :
                List.of("opencode.json", "opencode.jsonc", ".opencode/opencode.json", ".opencode/opencode.jsonc")) {
            Path file = project.resolve(name);
            // An escape could spell the word.
            if (Files.isSymbolicLink(file)
                    || (Files.isRegularFile(file) && Disk.text(file).matches("(?s).*(plugin|\\\\u).*"))) {
                return true;
            }
        }
        return Files.isSymbolicLink(project.resolve(".opencode"))
                || Stream.of(".opencode/plugin", ".opencode/plugins")
                        .anyMatch(name -> Files.exists(project.resolve(name), LinkOption.NOFOLLOW_LINKS));
    }

    private static Path theirs(Host host, String variable, String otherwise) {
        return host.path(variable, host.home().resolve(otherwise)).resolve("opencode");
    }

    /** Of the user's settings, only the providers and models: no plugins, servers, agents or permissions. */
    private static ObjectNode providerSettings(Host host, Secrets secrets) throws IOException {
        Path folder = theirs(host, "XDG_CONFIG_HOME", ".config");
        ObjectNode settings = new ClientSettings()
                .read(folder.resolve("config.json"))
                .read(folder.resolve("opencode.json"))
                .read(folder.resolve("opencode.jsonc"))
                .read(host.path("OPENCODE_CONFIG", folder.resolve("opencode.jsonc")))
                .read(
                        "OPENCODE_CONFIG_CONTENT",
                        host.variable("OPENCODE_CONFIG_CONTENT").orElse(""))
                .only("/provider", "/model", "/small_model", "/enabled_providers", "/disabled_providers");
        // Left to choose, it could send the code to a provider that the user has never used.
        JsonNode recent = Json.lenient(
                        Disk.text(theirs(host, "XDG_STATE_HOME", ".local/state").resolve("model.json")))
                .at("/recent/0");
        if (!settings.has("model") && recent.has("modelID")) {
            settings.put(
                    "model",
                    recent.path("providerID").asText() + "/"
                            + recent.path("modelID").asText());
        }
        inline(settings, new Host(host.environment(), folder));
        Login.hide("", settings, secrets);
        return settings;
    }

    /** Replaces each {@code {file:PATH}} with the file's text, because the sandbox hides the file. */
    private static void inline(ObjectNode settings, Host beside) throws IOException {
        for (Map.Entry<String, JsonNode> field : settings.properties()) {
            Matcher reference = FILE.matcher(field.getValue().asText());
            if (field.getValue() instanceof ObjectNode inner) {
                inline(inner, beside);
            } else if (reference.find()) {
                String text = Disk.text(beside.typed(reference.group(1))).strip();
                field.setValue(TextNode.valueOf(reference.replaceFirst(Matcher.quoteReplacement(text))));
            }
        }
    }
}
