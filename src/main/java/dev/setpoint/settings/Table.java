package dev.setpoint.settings;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import dev.setpoint.control.Halt;
import dev.setpoint.control.Words;
import dev.setpoint.journal.Json;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;

/** One table of a TOML plan or rubric. A missing key has its empty value; an unknown or mistyped one halts at its line. */
final class Table {
    private static final Map<String, String> ALIASES = Map.of(
            "depends_on",
            "needs",
            "depends",
            "needs",
            "dependencies",
            "needs",
            "verify",
            "check",
            "criterion",
            "criteria");
    /** Words that could mean several things, so they get a suggestion and are not taken. */
    private static final Map<String, String> LIKELY = Map.of(
            "test",
            "check",
            "command",
            "check",
            "cmd",
            "check",
            "name",
            "id",
            "title",
            "goal",
            "description",
            "goal",
            "files",
            "writes",
            "after",
            "needs",
            "task",
            "unit",
            "tasks",
            "unit");

    private final UserFile file;
    private final JsonNode node;
    private final String pointer;
    /** For each key that is set, in the file's order, how it was typed. */
    private final Map<String, String> typed = new LinkedHashMap<>();

    Table(UserFile file, JsonNode node, String pointer, List<String> keys) {
        this.file = file;
        this.node = node;
        this.pointer = pointer;
        for (Map.Entry<String, JsonNode> field : node.properties()) {
            String word = field.getKey();
            String key = keys.contains(word) ? word : meaning(word, keys);
            if (typed.put(key, word) != null) {
                throw fault(key, key + " is set twice. Keep one.");
            }
        }
    }

    private String meaning(String word, List<String> keys) {
        String plain = word.toLowerCase(Locale.ROOT).replace('-', '_');
        String likely = LIKELY.getOrDefault(plain, plain);
        return keys.stream()
                .filter(key -> key.equals(ALIASES.getOrDefault(plain, plain))
                        || key.equals(plain + "s")
                        || plain.equals(key + "s"))
                .filter(key -> !LIKELY.containsKey(plain))
                .findFirst()
                .orElseThrow(() -> fault(
                        word,
                        "unknown key \"" + Words.line(word, 80) + "\". "
                                + (keys.contains("unit") && TomlPlan.UNIT.contains(plain)
                                        ? "Put it under a [[unit]] heading."
                                        : UserFile.suggestion(
                                                keys.contains(likely) ? likely : plain, "keys here", keys))));
    }

    /** The keys that are set, in the file's order. */
    Set<String> keys() {
        return typed.keySet();
    }

    boolean has(String key) {
        return typed.containsKey(key);
    }

    String text(String key) {
        return has(key) ? text(key, value(key), "text in double quotes") : "";
    }

    String required(String key) {
        if (!has(key)) {
            throw fault(key, key + " is missing. Add " + key + " = \"...\" here.");
        }
        return text(key);
    }

    List<String> texts(String key) {
        return elements(key).stream()
                .map(one -> text(key, one, "text in double quotes, or a list of such text"))
                .toList();
    }

    boolean flag(String key) {
        if (has(key) && !value(key).asText().matches("true|false")) {
            throw mistyped(key, value(key), "true or false");
        }
        return value(key).asBoolean();
    }

    int number(String key, int otherwise) {
        if (has(key) && !value(key).isInt()) {
            throw mistyped(key, value(key), "a whole number without quotes");
        }
        return value(key).asInt(otherwise);
    }

    double decimal(String key, double otherwise) {
        if (has(key) && !(value(key).isNumber() && Double.isFinite(value(key).asDouble()))) {
            throw mistyped(key, value(key), "a number without quotes or a percent sign");
        }
        return value(key).asDouble(otherwise);
    }

    <T extends Enum<T>> T choice(String key, T otherwise) {
        if (!has(key)) {
            return otherwise;
        }
        String word = value(key).asText().toLowerCase(Locale.ROOT).replace('_', '-');
        List<T> all = List.of(otherwise.getDeclaringClass().getEnumConstants());
        return all.stream()
                .filter(one -> Words.label(one).equals(word))
                .findFirst()
                .orElseThrow(() -> mistyped(
                        key,
                        value(key),
                        "one of "
                                + all.stream()
                                        .map(one -> '"' + Words.label(one) + '"')
                                        .collect(joining(", "))));
    }

    Table table(String key, List<String> keys) {
        if (has(key) && !value(key).isObject()) {
            throw mistyped(key, value(key), "one table, with the keys " + String.join(", ", keys));
        }
        return new Table(file, value(key), pointerTo(key), keys);
    }

    /** Plain text in place of a table stands for its first key. */
    List<Table> tables(String key, List<String> keys) {
        List<Table> tables = new ArrayList<>();
        for (JsonNode one : elements(key)) {
            if (!one.isObject() && !one.isTextual()) {
                throw mistyped(key, one, "text, or a table such as { " + keys.getFirst() + " = \"...\" }");
            }
            JsonNode table = one.isObject() ? one : Json.object().put(keys.getFirst(), one.asText());
            tables.add(
                    new Table(file, table, pointerTo(key) + (value(key).isArray() ? "/" + tables.size() : ""), keys));
        }
        return tables;
    }

    int line(String key) {
        return TomlLines.find(file, pointerTo(key));
    }

    Halt fault(String key, String message) {
        return file.fault(line(key), message);
    }

    private List<JsonNode> elements(String key) {
        JsonNode value = value(key);
        if (value.isArray()) {
            return value.valueStream().toList();
        }
        return !has(key) || (value.isTextual() && value.asText().isBlank()) ? List.of() : List.of(value);
    }

    private String text(String key, JsonNode value, String expected) {
        if (!value.isTextual() && !value.isIntegralNumber()) {
            throw mistyped(key, value, expected);
        }
        return value.asText();
    }

    private Halt mistyped(String key, JsonNode value, String expected) {
        return fault(
                key, typed.get(key) + " can't be " + Words.line(value.toString(), 80) + ". Make it " + expected + ".");
    }

    private JsonNode value(String key) {
        return node.path(typed.getOrDefault(key, key));
    }

    private String pointerTo(String key) {
        return pointer + "/" + typed.getOrDefault(key, key);
    }
}
