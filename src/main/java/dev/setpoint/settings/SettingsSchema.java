package dev.setpoint.settings;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.setpoint.agent.Agents;
import dev.setpoint.agent.Cast;
import dev.setpoint.control.Words;
import dev.setpoint.journal.Json;
import dev.setpoint.plan.Piece;
import dev.setpoint.plan.Stage;
import dev.setpoint.plan.Workflow;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The JSON Schema of {@code setpoint.toml}, from the table of settings and the expressions that {@link SettingsFile} reads by. */
public final class SettingsSchema {
    private SettingsSchema() {}

    /** In draft 7, which editors know best. */
    public static JsonNode ofProject() {
        ObjectNode schema = Json.object()
                .put("$schema", "http://json-schema.org/draft-07/schema#")
                .put("title", SettingsFile.NAME)
                .put("description", "Setpoint's settings for a repository.")
                .put("type", "object")
                .put("additionalProperties", false);
        ObjectNode properties = schema.putObject("properties");
        ObjectNode spellings = schema.putObject("patternProperties");
        ObjectNode definitions = schema.putObject("definitions");
        for (Setting setting : Setting.values()) {
            if (setting.scope == Setting.Scope.PROJECT) {
                properties.set(setting.key(), of(setting));
                definitions.set(Words.label(setting.type), of(setting.type));
                otherSpellings(setting)
                        .ifPresent(names -> spellings.set(whole(names), reference("#/properties/" + setting.key())));
            }
        }
        spellings.set(whole(String.join("|", OmxSettings.HEADINGS)), reference("#"));
        return schema;
    }

    private static ObjectNode of(Setting setting) {
        ObjectNode schema = Json.object()
                .put(
                        "description",
                        unlinked(setting.meaning
                                + (setting.whenUnset.isEmpty() ? "" : ". Default: " + setting.whenUnset)));
        String value = setting.shownDefault();
        if (!value.isEmpty()) {
            boolean bare =
                    Set.of(Type.FLAG, Type.COUNT, Type.SHARE, Type.AMOUNT).contains(setting.type);
            schema.set("default", bare ? Json.lenient(value) : Json.tree(value));
        }
        schema.putArray("allOf").add(reference("#/definitions/" + Words.label(setting.type)));
        return schema.setAll(limits(setting));
    }

    /** What a repository may not choose, though the type allows it. */
    private static ObjectNode limits(Setting setting) {
        return switch (setting) {
            case AGENT -> among(Agents.CLIENTS);
            case MODEL -> not(text(SettingsFile.NAMES_PROVIDER));
            case AGENT_TYPE -> not(text(Agents.NAMES_ONE.pattern()));
            case WORKFLOW -> not(text(":.*")).set("examples", Json.tree(Workflow.BUILT_IN));
            case DEPENDENCIES ->
                not(text(SettingsFile.NO_DEPENDENCY)).set("items", not(text(SettingsFile.NO_DEPENDENCY)));
            case ROLES -> models(Cast.ROLES);
            case TIERS -> models(Cast.TIERS);
            default -> Json.object();
        };
    }

    private static ObjectNode of(Type type) {
        ObjectNode filled = typed("string").put("pattern", "\\S");
        return switch (type) {
            case TEXT -> typed("string");
            case LIST -> oneOrMany(filled);
            case PIECES ->
                oneOrMany(among(Stream.of(Piece.values()).map(Words::label).toList()));
            case FLAG -> either(typed("boolean"), word(type.form));
            case STRATEGY, FORMAT, DEPTH -> either(among(List.of(type.form.split("\\|"))), word(type.form));
            case SHARE -> either(typed("number").put("minimum", 0).put("maximum", 1), word(type.form));
            case COUNT ->
                either(
                        typed("integer").put("minimum", 1).put("exclusiveMaximum", 1_000_000_000_000_000L),
                        word(type.form));
            case AMOUNT -> either(typed("number").put("exclusiveMinimum", 0), word(type.form));
            case DURATION -> word("(?=.*[1-9])(" + Type.TIME.pattern() + ")+").put("maxLength", 99);
            case TABLE -> typed("object").set("additionalProperties", filled);
            case WORKFLOWS -> workflows();
        };
    }

    private static ObjectNode workflows() {
        List<String> names = Workflow.nameable().stream().map(Stage::name).toList();
        ObjectNode stages = typed("array")
                .put("minItems", 1)
                .put("uniqueItems", true)
                .set(
                        "items",
                        either(
                                among(names),
                                word(String.join("|", names)),
                                typed("string").put("pattern", "^" + Stage.RUN + "\\s*\\S"),
                                holding("run", typed("string").put("pattern", "\\S"))));
        ObjectNode table = typed("object").set("additionalProperties", either(stages, holding("stages", stages)));
        return table.set("propertyNames", text(Workflow.NAME).setAll(not(among(Workflow.BUILT_IN))));
    }

    private static ObjectNode models(List<String> names) {
        ObjectNode table = Json.object().set("propertyNames", among(names));
        return table.set(
                "additionalProperties",
                not(either(text(Agents.NAMES_ONE.pattern()), text(SettingsFile.NAMES_PROVIDER))));
    }

    /** With hyphens, in camel case, in the singular, and under oh-my-codex's name. */
    private static Optional<String> otherSpellings(Setting setting) {
        Stream<String> renamed = OmxSettings.RENAMED.entrySet().stream()
                .filter(name -> name.getValue() == setting)
                .map(Map.Entry::getKey);
        return Stream.concat(Stream.of(setting.key(), setting.key().replaceFirst("s$", "")), renamed)
                .flatMap(key -> Stream.of(
                        key,
                        key.replace('_', '-'),
                        Pattern.compile("_(.)")
                                .matcher(key)
                                .replaceAll(letter -> letter.group(1).toUpperCase(Locale.ROOT))))
                .filter(key -> Stream.of(Setting.values()).map(Setting::key).noneMatch(key::equals))
                .distinct()
                .reduce((some, one) -> some + "|" + one);
    }

    /** Text of this form, in either case and among spaces. A schema's expressions have no flag for the case. */
    private static ObjectNode word(String form) {
        return text("\\s*("
                + Pattern.compile("(?<!\\\\)[a-z]")
                        .matcher(form)
                        .replaceAll(letter -> "[$0" + letter.group().toUpperCase(Locale.ROOT) + "]")
                + ")\\s*");
    }

    private static ObjectNode text(String form) {
        return typed("string").put("pattern", whole(form.replace("(?s)", "")));
    }

    private static String whole(String form) {
        return "^(" + form + ")$";
    }

    private static String unlinked(String markdown) {
        return markdown.replaceAll("\\[([^\\[\\]]+)]\\([^)]+\\)", "$1");
    }

    private static ObjectNode oneOrMany(ObjectNode item) {
        return either(typed("array").set("items", item), item);
    }

    private static ObjectNode holding(String key, ObjectNode value) {
        ObjectNode table = typed("object");
        table.putArray("required").add(key);
        table.putObject("properties").set(key, value);
        return table;
    }

    private static ObjectNode typed(String type) {
        return Json.object().put("type", type);
    }

    private static ObjectNode among(List<String> values) {
        return Json.object().set("enum", Json.tree(values));
    }

    private static ObjectNode either(ObjectNode... forms) {
        return Json.object().set("anyOf", Json.tree(List.of(forms)));
    }

    private static ObjectNode not(ObjectNode form) {
        return Json.object().set("not", form);
    }

    private static ObjectNode reference(String pointer) {
        return Json.object().put("$ref", pointer);
    }
}
