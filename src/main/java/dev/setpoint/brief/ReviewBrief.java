package dev.setpoint.brief;

import dev.setpoint.control.Words;
import java.util.List;
import java.util.Map;

/**
 * What the read-only reviewer is told: the goal, the diff and what looked suspicious. Nothing that the executor said is
 * in it.
 */
public record ReviewBrief(String goal, List<String> suspicions, String diff, String instructions) {
    private static final int MOST_DIFF = 60_000;
    private static final int MOST_SUSPICIONS = 30;

    /** The JSON Schema of any reviewer's answer. */
    public static String schema() {
        return Template.resource("brief/verdict.schema.json");
    }

    public String render() {
        return Template.render(
                "code-reviewer",
                Map.of(
                        "goal", goal.strip(),
                        "suspicions",
                                Section.bullets(suspicions.stream()
                                        .limit(MOST_SUSPICIONS)
                                        .toList()),
                        "diff",
                                Section.quoted(Words.head(diff, MOST_DIFF))
                                        + (diff.length() > MOST_DIFF
                                                ? "\n\nThe diff is cut here; read the rest in the files."
                                                : ""),
                        "instructions", Section.instructions(instructions)));
    }
}
