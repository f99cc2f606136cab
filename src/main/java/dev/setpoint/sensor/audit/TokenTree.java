package dev.setpoint.sensor.audit;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.json.JsonMapper;
import dev.setpoint.control.Words;
import dev.setpoint.journal.Json;
import dev.setpoint.sensor.browser.UnavailableException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads tokens from JSON: the W3C format's {@code $value}, Style Dictionary's {@code value}, or plain nested names. */
final class TokenTree {

    private static final int LONGEST_CHAIN = 20;
    private static final int MOST_VALUES = 500_000;
    private static final ObjectMapper JSON = JsonMapper.builder(
                    JsonFactory.builder().streamReadConstraints(Json.SHALLOW).build())
            .enable(JsonReadFeature.ALLOW_JAVA_COMMENTS, JsonReadFeature.ALLOW_TRAILING_COMMA)
            .enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
            .build();
    private static final Pattern ALIAS = Pattern.compile("\\{([^{}]+?)(?:\\.\\$?value)?}");

    private record Entry(String file, String name, String type, JsonNode value) {}

    private final List<Entry> entries = new ArrayList<>();
    private final Map<String, JsonNode> values = new HashMap<>();
    private int resolved;

    void add(String file, String text) throws UnavailableException {
        JsonNode root;
        try {
            root = JSON.readTree(text.replace("\uFEFF", ""));
        } catch (StreamConstraintsException _) {
            throw DesignTokens.malformed(
                    file,
                    "it nests over " + Json.SHALLOW.getMaxNestingDepth()
                            + " levels deep, or holds an endless name or number");
        } catch (JsonProcessingException e) {
            throw DesignTokens.malformed(
                    file + (e.getLocation() == null ? "" : ":" + e.getLocation().getLineNr()),
                    "it is not JSON ("
                            + Words.line(
                                    e.getOriginalMessage().replaceFirst(" \\((start marker|for \\w+ starting).*", ""),
                                    120)
                            + ")");
        }
        if (!root.isContainerNode()) {
            throw DesignTokens.malformed(file, "it holds no JSON object");
        }
        collect(file, "", "", root);
    }

    private void collect(String file, String name, String inherited, JsonNode node) {
        String type = node.path("$type")
                .asText(node.path("type").isTextual() ? node.path("type").asText() : inherited);
        JsonNode value = node.has("$value")
                ? node.get("$value")
                : node.has("value") && !isDimension(node) ? node.get("value") : node;
        if (node.isObject() && value.equals(node) && !isDimension(node)) {
            node.properties().stream()
                    .filter(field ->
                            !field.getKey().startsWith("$") || field.getKey().equals("$root"))
                    .forEach(field ->
                            collect(file, (name.isEmpty() ? "" : name + ".") + field.getKey(), type, field.getValue()));
        } else {
            entries.add(new Entry(file, name, type, value));
            values.put(name, value);
        }
    }

    /** Aliases may cross files, so this comes after every {@link #add}. */
    List<DesignTokens.Token> tokens() throws UnavailableException {
        List<DesignTokens.Token> tokens = new ArrayList<>();
        for (Entry entry : entries) {
            flatten(entry, entry.name(), entry.value(), 0, tokens);
        }
        return tokens;
    }

    private void flatten(Entry entry, String name, JsonNode value, int chain, List<DesignTokens.Token> tokens)
            throws UnavailableException {
        if (++resolved > MOST_VALUES) {
            throw DesignTokens.malformed(
                    entry.file(), "with their aliases resolved they hold over " + MOST_VALUES + " values");
        }
        Matcher alias = ALIAS.matcher(value.asText());
        if (alias.matches()) {
            JsonNode target = values.get(alias.group(1));
            if (target == null || chain == LONGEST_CHAIN) {
                throw DesignTokens.malformed(
                        entry.file(),
                        entry.name() + " refers to " + alias.group()
                                + (target == null
                                        ? ", which is no token"
                                        : " in a circle, or through over " + LONGEST_CHAIN + " aliases"));
            }
            flatten(entry, name, target, chain + 1, tokens);
        } else if (value.isValueNode() || isDimension(value) || value.has("colorSpace")) {
            tokens.add(new DesignTokens.Token(name, name.equals(entry.name()) ? entry.type() : "", css(value)));
        } else if (value.isArray()) {
            for (JsonNode item : value) {
                flatten(entry, name, item, chain, tokens);
            }
        } else {
            for (Map.Entry<String, JsonNode> part : value.properties()) {
                flatten(entry, name + "." + part.getKey(), part.getValue(), chain, tokens);
            }
        }
    }

    private static boolean isDimension(JsonNode node) {
        return node.path("value").isValueNode() && node.path("unit").isTextual();
    }

    private static String css(JsonNode value) {
        if (isDimension(value)) {
            return value.path("value").asText() + value.path("unit").asText();
        }
        if (!value.has("colorSpace") || value.has("hex")) {
            return value.path("hex").asText(value.asText());
        }
        String space = value.path("colorSpace").asText();
        String components =
                value.path("components").valueStream().map(JsonNode::asText).collect(joining(" "));
        return space.matches("hsl|hwb|(ok)?l(ab|ch)")
                ? space + "(" + components + ")"
                : "color(" + space + " " + components + ")";
    }
}
