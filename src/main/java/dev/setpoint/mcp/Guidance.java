package dev.setpoint.mcp;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toMap;

import com.fasterxml.jackson.databind.JsonNode;
import dev.setpoint.brief.Template;
import dev.setpoint.control.Outcome;
import dev.setpoint.control.Words;
import java.util.Map;
import java.util.stream.Stream;

/**
 * What the host is to do about a result. It is in the result because that is all that every client shows the model whole:
 * Codex cuts a server's instructions short, and a skill is lost when a conversation is compacted.
 */
final class Guidance {
    /** Each section of the file, under each of the names in its heading. */
    private static final Map<String, String> SECTIONS = Stream.of(
                    Template.resource("mcp/guidance.md").split("(?m)^## "))
            .skip(1)
            .map(section -> section.split("\n", 2))
            .flatMap(section -> Stream.of(section[0].split(", ")).map(name -> Map.entry(name, section[1].strip())))
            .collect(toMap(Map.Entry::getKey, Map.Entry::getValue));

    private Guidance() {}

    /**
     * Empty for a result that is about no run.
     *
     * @param whole whether to give the rules too, which hold for every step
     * @param planning whether the run is to go on through the {@code plan} tool
     */
    static String on(JsonNode result, boolean whole, boolean planning) {
        if (!result.hasNonNull("run")) {
            return "";
        }
        boolean goesOn = result.path("outcome").asText().equals(Words.label(Outcome.WAITING));
        String now = result.at("/step/helper").asBoolean()
                ? "review"
                : SECTIONS.containsKey(result.path("reason").asText())
                        ? result.path("reason").asText()
                        : result.path("outcome").asText();
        return Stream.of(now, whole && goesOn ? "rules" : "", planning ? "planning" : "")
                .filter(SECTIONS::containsKey)
                .map(SECTIONS::get)
                .collect(joining("\n\n"));
    }
}
