package dev.setpoint.agent;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.databind.JsonNode;
import dev.setpoint.journal.Json;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Finds the JSON in what an agent said. Prose or a code fence may surround it. */
public final class EmbeddedJson {
    private static final Pattern OPENING = Pattern.compile("\\{\\s*+\"");

    /** Each may be read to the end of the text before it turns out not to be JSON. */
    private static final int MOST_FALSE_STARTS = 200;

    private EmbeddedJson() {}

    /** Every object, nested ones too, in the order in which they open. None if not all of the text could be searched. */
    public static List<JsonNode> objects(String text) {
        List<JsonNode> found = new ArrayList<>();
        char[] chars = text.toCharArray();
        Matcher opening = OPENING.matcher(text);
        int falseStarts = 0;
        for (int from = 0; opening.find(from); ) {
            try (JsonParser parser = Json.parser(chars, opening.start())) {
                collect(parser.readValueAsTree(), found);
                from = opening.start() + (int) parser.currentLocation().getCharOffset();
            } catch (IOException notJson) {
                if (++falseStarts > MOST_FALSE_STARTS) {
                    return List.of();
                }
                from = opening.start() + 1;
            }
        }
        return List.copyOf(found);
    }

    private static void collect(JsonNode node, List<JsonNode> found) {
        if (node.isObject()) {
            found.add(node);
        }
        for (JsonNode child : node) {
            collect(child, found);
        }
    }
}
