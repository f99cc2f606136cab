package dev.setpoint.brief;

import dev.setpoint.plan.Rubric;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * What every role on one piece of work is handed: the source, and what has been confirmed. No agent's account of its own
 * work is in it.
 *
 * @param goal the user's words
 * @param unit the part of the goal that this work is; empty if it is all of it
 * @param restated the constraints that a brief says again at its end
 * @param known the measured facts, the most useful first
 * @param guidance what the user has said since the goal
 * @param instructions the repository's AGENTS.md or CLAUDE.md
 * @param budget the most tokens that a brief may have
 * @param rubrics all that the repository has; a role is told of those that concern it
 */
public record Packet(
        String goal,
        String unit,
        List<String> requirements,
        List<String> constraints,
        List<String> restated,
        List<String> known,
        List<String> guidance,
        String instructions,
        int budget,
        List<Rubric> rubrics) {
    private static final int MOST_KNOWN_TOKENS = 2000;
    private static final int MOST_INSTRUCTIONS = 16_000;

    /** The roles of the authors' templates that are not named after theirs. */
    private static final Map<String, String> ROLES =
            Map.of("scaffold", "executor", "contract", "executor", "qa-after", "qa");

    public Packet guided(List<String> more) {
        return new Packet(
                goal,
                unit,
                requirements,
                constraints,
                restated,
                known,
                Stream.concat(guidance.stream(), more.stream()).distinct().toList(),
                instructions,
                budget,
                rubrics);
    }

    /** The packet by itself. */
    public String text() {
        return close(open("packet")).strip() + "\n";
    }

    Sheet open(String template) {
        // An evaluator's rubrics follow its brief, which leaves room for them.
        String scoring = new RubricBrief(Rubric.binding(template, rubrics)).forEvaluator(budget);
        return new Sheet(template, budget - (scoring.isEmpty() ? 0 : Tokens.count(scoring)))
                .say("Goal", goal.strip())
                .say("The unit at hand", unit.isEmpty() ? "" : (unit.strip() + "\n\n" + Sheet.bullets(requirements)))
                .list("From the user, since (the later holds where they conflict)", guidance)
                .list("Constraints", constraints)
                .say(
                        "How your work is scored",
                        new RubricBrief(rubrics).forAuthor(ROLES.getOrDefault(template, template)));
    }

    /** What is only there to be looked up comes last. */
    String close(Sheet sheet) {
        return sheet.shrinking("What is known", this::distilled)
                .quote("The project's own instructions", instructions, MOST_INSTRUCTIONS)
                .list("Above all", restated)
                .render();
    }

    private String distilled(double share) {
        int kept = Math.min(known.size(), 100);
        while (!Tokens.fit(Sheet.bullets(known.subList(0, kept)), (int) (MOST_KNOWN_TOKENS * share))) {
            kept--;
        }
        return Sheet.bullets(known.subList(0, kept));
    }
}
