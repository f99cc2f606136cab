package dev.setpoint.plan;

import java.util.List;

/**
 * A goal broken into units, by a planner or by the user.
 *
 * @param goal the goal, restated; empty if the user's plan doesn't say
 * @param system what the planner found out about the project that code could not
 * @param units every level of them: one that is another's parent only groups its children
 * @param replaces the ids of earlier criteria that a later instruction contradicts
 */
public record Plan(
        String goal,
        List<String> system,
        List<Requirement> requirements,
        List<Constraint> constraints,
        Split split,
        List<Subgoal> units,
        List<String> replaces) {
    public static Plan of(List<Subgoal> units) {
        return new Plan("", List.of(), List.of(), List.of(), Split.NONE, units, List.of());
    }

    public Plan with(List<Subgoal> others) {
        return new Plan(goal, system, requirements, constraints, split, others, replaces);
    }

    /**
     * Something that was asked for.
     *
     * @param quote the words of the goal that ask for it
     * @param evidence a file that shows it is needed, where the goal doesn't say so
     */
    public record Requirement(String id, String text, String quote, String evidence) {}

    /**
     * Something that the work must respect. It is traced like a {@link Requirement}.
     *
     * @param strength from 1 to 5: how early it is read, and how hard it is held
     * @param compensation what makes up for it, if it is weaker than in the plan before
     */
    public record Constraint(
            String id, String text, String quote, String evidence, int strength, String compensation) {}

    /** The two tests of a split that take judgement. Each is the reason why it passes; empty if it fails. */
    public record Split(String moreReliable, String worthCoordination) {
        public static final Split NONE = new Split("", "");
    }
}
