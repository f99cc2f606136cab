package dev.setpoint.plan;

import java.util.List;

/**
 * One unit of a plan.
 *
 * @param parent the unit that it is nested in; empty at the top level
 * @param covers the ids of the requirements that it meets
 * @param writes globs of the product files that it will write; none if that is unknown
 * @param reads the files that its executor must read, each a path or {@code path:first-last}
 * @param forbidden globs of the files that its executor's workspace goes without
 * @param constraints the ids of those that bind it
 * @param discovers whether it finds out requirements or evidence that its parent lacks
 */
public record Subgoal(
        String id,
        String parent,
        String goal,
        Priority priority,
        List<String> needs,
        List<String> covers,
        List<Criterion> criteria,
        List<String> writes,
        List<String> reads,
        List<String> forbidden,
        List<String> preconditions,
        List<Risk> risks,
        List<String> constraints,
        List<String> topics,
        List<String> steps,
        Demand demand,
        Independence independence,
        boolean discovers) {
    /** A unit with only what a person would write. */
    public static Subgoal of(
            String id, String goal, List<String> needs, List<String> writes, List<Criterion> criteria) {
        return new Subgoal(
                id,
                "",
                goal,
                Priority.P1,
                needs,
                List.of(),
                criteria,
                writes,
                List.of(),
                List.of(),
                List.of(),
                List.of(),
                List.of(),
                List.of(),
                List.of(),
                Demand.SLIGHT,
                Independence.NONE,
                false);
    }

    /** The id of the criterion at {@code index}: {@code search.1} for the first. */
    public String criterionId(int index) {
        return id + "." + (index + 1);
    }

    /** Whether QA writes tests for it. */
    public boolean tested() {
        return criteria.stream().anyMatch(criterion -> criterion.basis() == Criterion.Basis.TEST);
    }

    public Subgoal needing(List<String> others) {
        return new Subgoal(
                id,
                parent,
                goal,
                priority,
                others,
                covers,
                criteria,
                writes,
                reads,
                forbidden,
                preconditions,
                risks,
                constraints,
                topics,
                steps,
                demand,
                independence,
                discovers);
    }

    public enum Priority {
        /** Blocks every unit of a lower priority. */
        P0,
        P1,
        P2
    }

    /** {@code checkpoint} is what to verify on the way, which a high risk must have. */
    public record Risk(String risk, String prevention, boolean high, String checkpoint) {}

    /** The variety that a unit must master: classes of source, items in each, and decisions for each item. */
    public record Demand(int sources, int items, int decisions) {
        public static final Demand SLIGHT = new Demand(1, 1, 1);

        public long variety() {
            return (long) Math.min((double) sources * items * decisions, Long.MAX_VALUE);
        }
    }

    /** Why a unit can be left to an agent of its own. */
    public enum Independence {
        NONE,
        /** It works on other files than its siblings. */
        SOURCE_CLASS,
        /** It comes before or after a sibling. */
        TIME_WINDOW,
        /** It starts fresh, without the files in its forbidden list. */
        FRESH_CONTEXT,
        /** It is left to another model than its siblings. */
        ANOTHER_MODEL
    }
}
