package dev.setpoint.settings;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.setpoint.control.Words;
import dev.setpoint.journal.Json;
import dev.setpoint.plan.Piece;
import dev.setpoint.plan.Stage;
import java.time.Duration;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The kinds of value that a setting takes. Each reads what people type in a file or a flag, and stores one form of it. */
enum Type {
    TEXT("text in quotes"),
    LIST("a list of text, such as [\"a\", \"b\"]"),
    FLAG("true or false", "true|false"),
    STRATEGY("handoff, compaction or reset", "handoff|compaction|reset"),
    FORMAT("tools or text", "tools|text"),
    DEPTH("quick, standard or deep", "quick|standard|deep"),
    SHARE("a number from 0 to 1, such as 0.25", "0|1|0?\\.\\d{1,9}"),
    PIECES("a list of: " + Stream.of(Piece.values()).map(Words::label).collect(joining(", "))),
    TABLE("names with a text for each, such as planner = \"opus\""),
    WORKFLOWS("names with a list of stages for each, such as careful = [\"plan\", \"execute\", \"run: make audit\"]"),
    COUNT("a whole number above 0", "[1-9][\\d_]{0,14}"),
    AMOUNT("an amount of dollars above 0, such as 12.5", "\\$?(?=.*[1-9])\\d{0,9}\\.?\\d{1,9}"),
    DURATION("a time with its unit, such as 90s, 30m or 1h30m");

    static final Pattern TIME = Pattern.compile(
            "(\\d{1,6}(?:\\.\\d+)?) ?(ms|s(?:ec(?:ond)?s?)?|m(?:in(?:ute)?s?)?|h(?:(?:ou)?rs?)?|d(?:ays?)?) ?");

    final String expected;

    /** For a word or a number, the expression that its text matches in lower case. */
    final String form;

    Type(String expected) {
        this(expected, "");
    }

    Type(String expected, String form) {
        this.expected = expected;
        this.form = form;
    }

    /** The stored form of {@code value}, or nothing if it is not of this type. */
    Optional<JsonNode> read(JsonNode value) {
        JsonNodeFactory nodes = JsonNodeFactory.instance;
        // TOML has inf and nan, and 1e999999999 would be spelled out in a billion digits.
        String text = value.isNumber()
                        && Double.isFinite(value.asDouble())
                        && Math.abs(value.decimalValue().scale()) < 100
                ? value.decimalValue().stripTrailingZeros().toPlainString()
                : value.asText().strip().toLowerCase(Locale.ROOT);
        return Optional.ofNullable(
                switch (this) {
                    case TEXT -> value.isTextual() ? value : null;
                    case LIST -> {
                        JsonNode list = value.isTextual() ? nodes.arrayNode().add(value) : value;
                        yield list.isArray()
                                        && list.valueStream()
                                                .allMatch(item -> item.isTextual()
                                                        && !item.asText().isBlank())
                                ? list
                                : null;
                    }
                    case FLAG -> text.matches(form) ? nodes.booleanNode(text.equals("true")) : null;
                    case STRATEGY, FORMAT, DEPTH, SHARE -> text.matches(form) ? nodes.textNode(text) : null;
                    case PIECES ->
                        LIST.read(value)
                                .filter(list -> list.valueStream()
                                        .allMatch(item -> Stream.of(Piece.values())
                                                .anyMatch(piece ->
                                                        Words.label(piece).equals(item.asText()))))
                                .orElse(null);
                    case TABLE ->
                        value.isObject()
                                        && value.valueStream()
                                                .allMatch(item -> item.isTextual()
                                                        && !item.asText().isBlank())
                                ? value
                                : null;
                    case WORKFLOWS -> workflows(value);
                    case COUNT -> text.matches(form) ? nodes.textNode(text.replace("_", "")) : null;
                    case AMOUNT -> text.matches(form) ? nodes.textNode(text.replace("$", "")) : null;
                    case DURATION ->
                        text.length() < 100
                                        && TIME.matcher(text).replaceAll("").isEmpty()
                                        && !duration(text).isZero()
                                ? nodes.textNode(text)
                                : null;
                });
    }

    /** A list may stand under {@code stages}, and a command in it may be a table with {@code run}. */
    private static @Nullable JsonNode workflows(JsonNode value) {
        ObjectNode all = Json.object();
        for (Map.Entry<String, JsonNode> workflow : value.properties()) {
            JsonNode stages =
                    workflow.getValue().has("stages") ? workflow.getValue().path("stages") : workflow.getValue();
            if (!stages.isArray()
                    || !stages.valueStream()
                            .allMatch(stage ->
                                    stage.isTextual() || stage.path("run").isTextual())) {
                return null;
            }
            stages.valueStream()
                    .map(stage -> stage.isTextual()
                            ? stage.asText()
                            : Stage.RUN + " " + stage.path("run").asText())
                    .forEach(all.putArray(workflow.getKey())::add);
        }
        return value.isObject() ? all : null;
    }

    static Duration duration(String text) {
        double millis = TIME.matcher(text)
                .results()
                .mapToDouble(part -> Double.parseDouble(part.group(1))
                        * (part.group(2).equals("ms")
                                ? 1
                                : switch (part.group(2).charAt(0)) {
                                    case 's' -> 1000;
                                    case 'm' -> 60_000;
                                    case 'h' -> 3_600_000;
                                    default -> 86_400_000;
                                }))
                .sum();
        return Duration.ofMillis(Math.min((long) millis, Duration.ofDays(365).toMillis()));
    }
}
