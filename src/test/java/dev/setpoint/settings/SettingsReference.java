package dev.setpoint.settings;

import dev.setpoint.control.Words;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;

/** The manual's tables of settings. */
public final class SettingsReference {
    private SettingsReference() {}

    /** A table for each topic. {@code flags} are the options of {@code run}. */
    public static Map<String, String> tables(Set<String> flags) {
        Map<String, String> tables = new LinkedHashMap<>();
        for (Setting setting : Setting.values()) {
            String flag = "--" + Words.label(setting);
            String row = "| `%s`%s | %s | %s | %s |\n"
                    .formatted(
                            setting.key(),
                            flags.contains(flag) ? ", `" + flag + "`" : "",
                            kind(setting.type),
                            setting.shownDefault().isEmpty() ? setting.whenUnset : "`" + setting.shownDefault() + "`",
                            setting.meaning);
            tables.putIfAbsent(
                    Words.label(setting.topic), "| setting | takes | default | meaning |\n|---|---|---|---|\n");
            tables.merge(Words.label(setting.topic), row, String::concat);
        }
        return tables;
    }

    private static String kind(Type type) {
        return switch (type) {
            case STRATEGY, FORMAT, DEPTH -> "`" + type.form.replace("|", "`, `") + "`";
            case FLAG -> "boolean";
            case SHARE -> "0 to 1";
            case AMOUNT -> "number";
            case DURATION -> "time";
            case PIECES -> "list";
            case WORKFLOWS -> "table";
            default -> Words.label(type);
        };
    }
}
