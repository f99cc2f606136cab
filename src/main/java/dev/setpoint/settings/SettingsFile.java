package dev.setpoint.settings;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.setpoint.agent.Agents;
import dev.setpoint.agent.Cast;
import dev.setpoint.agent.api.ApiAgent;
import dev.setpoint.agent.api.Price;
import dev.setpoint.control.Halt;
import dev.setpoint.control.Words;
import dev.setpoint.journal.Disk;
import dev.setpoint.journal.Json;
import dev.setpoint.plan.Workflow;
import dev.setpoint.workspace.Host;
import dev.setpoint.workspace.Store;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Reads {@code setpoint.toml} and the user's own settings. Whatever is wrong gets its line and its fix. */
public final class SettingsFile {
    public static final String NAME = "setpoint.toml";
    private static final String PER_REPOSITORY = "repository";

    static final String NAMES_PROVIDER = "(?s)\\s*[\\w.-]+/.*";

    /** A path outside the repository, the whole of it, or what is hidden in it. */
    static final String NO_DEPENDENCY = "[/~].*|(.*/)?\\.(\\.|git|env(\\.[^/]*)?)?(/.*)?";

    private final UserFile source;

    SettingsFile(String name, String text) {
        this.source = new UserFile(name, text);
    }

    /** The user's settings, with those that they keep for the repository at {@code root}. */
    public static Settings ofUser(Host host, Path root) throws IOException {
        SettingsFile file = new SettingsFile(host.settingsFile().toString(), Disk.text(host.settingsFile()));
        ObjectNode table = file.parse();
        JsonNode repositories = requireNonNullElse(table.remove(PER_REPOSITORY), Json.object());
        Settings settings = file.read(table, true);
        if (!repositories.isObject() || !repositories.valueStream().allMatch(JsonNode::isObject)) {
            throw file.error(PER_REPOSITORY, "name the repository in the heading, as in [repository.\"~/code/shop\"].");
        }
        for (Map.Entry<String, JsonNode> repository : repositories.properties()) {
            Settings own = file.read(repository.getValue(), true);
            if (Host.real(host.typed(repository.getKey())).equals(root)) {
                settings = settings.under(own);
            }
        }
        return settings;
    }

    /** The repository's settings, from a tree and never from a workspace. */
    public static Settings ofProject(Store store, String tree) throws IOException {
        return ofProject(store.text(tree, NAME));
    }

    static Settings ofProject(String text) {
        SettingsFile file = new SettingsFile(NAME, text);
        return untrusted(file, file.parse());
    }

    /** What a run has sent to a worker. It is held to the rules of a repository's file, and only the project's own settings count. */
    public static Settings ofRun(Settings sent) {
        return untrusted(
                new SettingsFile("the run's settings", ""), sent.ofTheProject().values());
    }

    private static Settings untrusted(SettingsFile file, ObjectNode table) {
        Settings settings = file.read(table, false);
        if (settings.has(Setting.AGENT) && !Agents.CLIENTS.contains(settings.text(Setting.AGENT))) {
            throw file.error("agent", "agent must be one of " + String.join(", ", Agents.CLIENTS) + ".");
        }
        file.refuseProvider("model", settings.text(Setting.MODEL));
        settings.table(Setting.ROLES).forEach(file::refuseProvider);
        settings.table(Setting.TIERS).forEach(file::refuseProvider);
        if (Agents.NAMES_ONE.matcher(settings.text(Setting.AGENT_TYPE)).matches()) {
            throw file.error(
                    "agent_type",
                    "a repository can't name an agent for the workers, because that chooses who sees the code. Move it to your own settings.");
        }
        if (settings.text(Setting.WORKFLOW).startsWith(":")) {
            throw file.error(
                    "workflow", "workflow must be one of " + String.join(", ", Workflow.BUILT_IN) + ", or your own.");
        }
        for (String path : settings.list(Setting.DEPENDENCIES)) {
            if (path.matches(NO_DEPENDENCY)) {
                throw file.error(
                        "dependencies",
                        "\"" + path + "\" must be a plain path inside the repository, and not .git or a .env file.");
            }
        }
        return settings;
    }

    private void refuseProvider(String key, String model) {
        if (model.matches(NAMES_PROVIDER)) {
            throw error(
                    key,
                    "a repository can't name a model's provider, because that chooses who sees the code. Move it to your own settings, ~/.config/setpoint/config.toml.");
        }
    }

    ObjectNode parse() {
        return source.toml("A setting is name = value, with text and times in double quotes, as in max_time = \"2h\".");
    }

    Settings read(JsonNode table, boolean trusted) {
        ObjectNode values = Json.object();
        for (Map.Entry<String, JsonNode> field : OmxSettings.flat(table)) {
            String key = field.getKey();
            String plain = OmxSettings.key(key);
            Setting setting = Stream.of(Setting.values())
                    .filter(known -> known.key().equals(plain) || known.key().equals(plain + "s"))
                    .findFirst()
                    .orElseThrow(() ->
                            error(key, "unknown setting \"" + key + "\". " + suggestion(plain, field.getValue())));
            if (!trusted && setting.scope != Setting.Scope.PROJECT) {
                throw error(
                        key,
                        "a repository can't set " + key
                                + ", because that could loosen the sandbox or send keys elsewhere. Move it to your own settings, ~/.config/setpoint/config.toml.");
            }
            JsonNode value = setting.type
                    .read(field.getValue())
                    .orElseThrow(() -> error(
                            key,
                            key + " must be " + setting.type.expected + ", not "
                                    + Words.line(field.getValue().toString(), 80) + "."));
            for (Map.Entry<String, JsonNode> entry : value.properties()) {
                check(setting, entry.getKey(), entry.getValue(), trusted);
            }
            if (values.replace(setting.key(), value) != null) {
                throw error(key, setting.key() + " is set twice. Keep one.");
            }
        }
        return new Settings(values);
    }

    /** One entry of a table. */
    private void check(Setting setting, String name, JsonNode value, boolean trusted) {
        if (setting == Setting.WORKFLOWS) {
            try {
                Workflow.own(name, value.valueStream().map(JsonNode::asText).toList());
            } catch (IllegalArgumentException e) {
                throw error(name, "in the workflow " + name + ", " + e.getMessage());
            }
            return;
        }
        if (setting == Setting.PRICES) {
            if (!ApiAgent.namesProvider(name) || Price.read(value.asText()).isEmpty()) {
                throw error(
                        name,
                        "a price is the dollars for a million input, cached and output tokens, as in \"openai/gpt-5\" = \"1.25, 0.125, 10\".");
            }
            return;
        }
        List<String> known = setting == Setting.ROLES ? Cast.ROLES : Cast.TIERS;
        if (!known.contains(name)) {
            throw error(
                    name,
                    "\"" + name + "\" is none of the " + setting.key() + ". "
                            + UserFile.suggestion(name, setting.key(), known));
        }
        if (!trusted && Agents.NAMES_ONE.matcher(value.asText()).matches()) {
            throw error(
                    name,
                    "a repository can name a model here but not an agent, because that chooses who sees the code. Move it to your own settings, ~/.config/setpoint/config.toml.");
        }
    }

    private static String suggestion(String key, JsonNode value) {
        if (value.isObject()) {
            return "Settings go at the top of the file, under no [heading].";
        }
        return UserFile.suggestion(
                key, "settings", Stream.of(Setting.values()).map(Setting::key).toList());
    }

    private Halt error(String key, String message) {
        Matcher place = Pattern.compile("(?m)^[ \\t\\[\"']*(?:\\w+\\.)?" + Pattern.quote(key) + "(?![\\w-])")
                .matcher(source.text());
        return source.fault(place.find() ? source.lineAt(place.start()) : UserFile.NO_LINE, message);
    }
}
