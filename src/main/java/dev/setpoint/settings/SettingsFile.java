package dev.setpoint.settings;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.dataformat.toml.TomlMapper;
import dev.setpoint.agent.Agents;
import dev.setpoint.control.Halt;
import dev.setpoint.control.Reason;
import dev.setpoint.control.Words;
import dev.setpoint.journal.Disk;
import dev.setpoint.journal.Json;
import dev.setpoint.workspace.Host;
import dev.setpoint.workspace.Store;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jline.utils.Levenshtein;

/** Reads {@code setpoint.toml} and the user's own settings. Whatever is wrong gets its line and its fix. */
public final class SettingsFile {
    public static final String NAME = "setpoint.toml";
    private static final String PER_REPOSITORY = "repository";

    private final String name;
    private final String text;

    private SettingsFile(String name, String text) {
        this.name = name;
        this.text = text.startsWith("\uFEFF") ? text.substring(1) : text;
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
        Settings settings = file.read(file.parse(), false);
        if (settings.has(Setting.AGENT) && !Agents.CLIENTS.contains(settings.text(Setting.AGENT))) {
            throw file.error("agent", "agent must be one of " + String.join(", ", Agents.CLIENTS) + ".");
        }
        for (String path : settings.list(Setting.DEPENDENCIES)) {
            if (path.matches("[/~].*|(.*/)?\\.(\\.|git|env(\\.[^/]*)?)?(/.*)?")) {
                throw file.error(
                        "dependencies",
                        "\"" + path + "\" must be a plain path inside the repository, and not .git or a .env file.");
            }
        }
        return settings;
    }

    private ObjectNode parse() {
        if (text.indexOf('\0') >= 0) {
            throw Reason.SETTINGS.halt(name + " is not UTF-8 text; it looks like UTF-16. Save it as UTF-8.");
        }
        int damaged = text.replaceAll("(?m)^\\s*#.*", "").indexOf('\uFFFD');
        if (damaged >= 0) {
            throw Reason.SETTINGS.halt(name + " is not UTF-8 text. Save it as UTF-8.");
        }
        try {
            return text.isBlank() ? Json.object() : (ObjectNode) new TomlMapper().readTree(text);
        } catch (JsonProcessingException e) {
            int line = e.getLocation() == null ? 1 : e.getLocation().getLineNr();
            throw Reason.SETTINGS.halt(name + ":" + line + ": not valid TOML (" + e.getOriginalMessage() + "). "
                    + hint(Stream.of(text.split("\r?\n"))
                            .skip(Math.max(0, line - 1))
                            .findFirst()
                            .orElse("")));
        }
    }

    /** The likely cause, from what editors and chat windows do to a line. */
    private static String hint(String line) {
        if (line.contains("\r")) {
            return "Its lines end in a bare carriage return; save it with Unix or Windows line endings.";
        }
        if (line.startsWith("```")) {
            return "Remove the Markdown fence (```) around it.";
        }
        if (line.matches(".*[\\u00A0\\u200B\\u3000].*")) {
            return "The line holds a non-breaking or invisible space; retype its spaces.";
        }
        if (line.matches(".*[“”‘’].*")) {
            return "Use straight quotes, not curly ones.";
        }
        return "A setting is name = value, with text and times in double quotes, as in max_time = \"2h\".";
    }

    private Settings read(JsonNode table, boolean trusted) {
        ObjectNode values = Json.object();
        for (Map.Entry<String, JsonNode> field : table.properties()) {
            String key = field.getKey();
            String plain = key.replace('-', '_');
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
            if (values.replace(setting.key(), value) != null) {
                throw error(key, setting.key() + " is set twice. Keep one.");
            }
        }
        return new Settings(values);
    }

    private static String suggestion(String key, JsonNode value) {
        if (value.isObject()) {
            return "Settings go at the top of the file, under no [heading].";
        }
        return Stream.of(Setting.values())
                .map(Setting::key)
                .min(Comparator.comparingInt(known -> Levenshtein.distance(known, key.toLowerCase(Locale.ROOT))))
                .filter(known ->
                        Levenshtein.distance(known, key.toLowerCase(Locale.ROOT)) <= Math.max(2, key.length() / 3))
                .map(known -> "Did you mean \"" + known + "\"?")
                .orElse("The settings are: "
                        + Stream.of(Setting.values()).map(Setting::key).collect(joining(", ")) + ".");
    }

    private Halt error(String key, String message) {
        Matcher place = Pattern.compile("(?m)^[ \\t\\[\"']*" + Pattern.quote(key) + "(?![\\w-])")
                .matcher(text);
        String line = place.find()
                ? ":"
                        + (text.substring(0, place.start())
                                        .chars()
                                        .filter(c -> c == '\n')
                                        .count()
                                + 1)
                : "";
        return Reason.SETTINGS.halt(name + line + ": " + message);
    }
}
