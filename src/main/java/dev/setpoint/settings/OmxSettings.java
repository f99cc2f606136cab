package dev.setpoint.settings;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.setpoint.journal.Disk;
import dev.setpoint.journal.Json;
import dev.setpoint.workspace.Host;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** oh-my-codex's autopilot settings, under its names, as Setpoint's. */
public final class OmxSettings {
    static final List<String> HEADINGS = List.of("omx", "autopilot", "pipeline", "deepInterview");
    static final Map<String, Setting> RENAMED =
            Map.of("max_iterations", Setting.MAX_ATTEMPTS, "default_profile", Setting.INTERVIEW_DEPTH);
    private static final Set<Setting> KNOWN = Set.of(
            Setting.MAX_ATTEMPTS,
            Setting.MAX_QA_CYCLES,
            Setting.MAX_VALIDATION_ROUNDS,
            Setting.INTERVIEW_DEPTH,
            Setting.QUICK_THRESHOLD,
            Setting.STANDARD_THRESHOLD,
            Setting.DEEP_THRESHOLD,
            Setting.QUICK_MAX_ROUNDS,
            Setting.STANDARD_MAX_ROUNDS,
            Setting.DEEP_MAX_ROUNDS,
            Setting.ENABLE_CHALLENGE_MODES,
            Setting.PAUSE_AFTER_EXPANSION,
            Setting.PAUSE_AFTER_PLANNING,
            Setting.SKIP_QA,
            Setting.SKIP_VALIDATION,
            Setting.MAX_RALPH_ITERATIONS,
            Setting.WORKER_COUNT,
            Setting.AGENT_TYPE);

    private OmxSettings() {}

    /** {@code [omx.autopilot]} and {@code [omx.deepInterview]} from Codex's settings. What else is there is not Setpoint's to judge. */
    public static Settings of(Host host) throws IOException {
        Path file = host.path("CODEX_HOME", host.home().resolve(".codex")).resolve("config.toml");
        String text = Disk.text(file);
        if (!text.contains("autopilot") && !text.contains("deepInterview")) {
            return Settings.none();
        }
        SettingsFile source = new SettingsFile(file.toString(), text);
        ObjectNode table = Json.object();
        JsonNode omx = source.parse().path("omx");
        Stream.of("autopilot", "deepInterview")
                .flatMap(heading -> flat(omx.path(heading)).stream())
                .filter(field ->
                        KNOWN.stream().anyMatch(setting -> setting.key().equals(key(field.getKey()))))
                .forEach(field -> table.set(field.getKey(), field.getValue()));
        return source.read(table, true);
    }

    /** A table's fields, with those under oh-my-codex's headings among them. */
    static List<Map.Entry<String, JsonNode>> flat(JsonNode table) {
        return table.properties().stream()
                .flatMap(field ->
                        HEADINGS.contains(field.getKey()) && field.getValue().isObject()
                                ? flat(field.getValue()).stream()
                                : Stream.of(field))
                .toList();
    }

    /** A key as Setpoint spells it. */
    static String key(String typed) {
        String key = typed.replaceAll("(?<=[a-z])[A-Z]", "_$0")
                .toLowerCase(Locale.ROOT)
                .replace('-', '_');
        return RENAMED.containsKey(key) ? RENAMED.get(key).key() : key;
    }
}
