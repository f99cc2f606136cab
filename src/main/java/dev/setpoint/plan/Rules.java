package dev.setpoint.plan;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.toSet;

import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The rules that send a plan back, each with the exact violation. */
public final class Rules {
    private static final int FILES_OF_A_FEATURE = 3;

    private Rules() {}

    /**
     * What a planner's plan is judged against.
     *
     * @param source the goal in the user's words
     * @param sizes the bytes of each file in the tree
     * @param staff who would carry its units out
     * @param earlier what was planned before, in a later round or after a steer
     * @param open the ids of the requirements of {@code earlier} that this plan must cover
     */
    public record Context(
            Depth depth,
            String source,
            Map<String, Long> sizes,
            Limits limits,
            Staff staff,
            @Nullable Plan earlier,
            Set<String> open) {}

    /**
     * What a unit's executor would be, and be told.
     *
     * @param model names the model that a unit starts on
     * @param briefing the bytes that a brief holds besides the goal and the unit
     */
    public record Staff(Function<Subgoal, String> model, int briefing) {}

    /**
     * The most that one unit may hold.
     *
     * @param window the model's context, in tokens
     * @param units the children of one group
     */
    public record Limits(int window, int constraints, int topics, int steps, int units, int variety) {
        /** The tokens that a brief and the files that its unit must read may take together. */
        public int usable() {
            return window / 5;
        }
    }

    /** What any plan must satisfy, whoever wrote it and however long it is. */
    public static List<Violation> structure(Plan plan) {
        return StructureRules.violations(plan, Set.of());
    }

    /** What a planner's plan must satisfy. Faults of structure hide the rest. */
    public static List<Violation> violations(Plan plan, Context context) {
        Plan earlier = requireNonNullElse(context.earlier(), Plan.of(List.of()));
        List<Violation> structure = StructureRules.violations(
                plan, earlier.units().stream().map(Subgoal::id).collect(toSet()));
        if (!structure.isEmpty()) {
            return structure;
        }
        Draft draft = new Draft(plan, earlier, context, new Outline(plan), new Graph(plan));
        return Stream.of(
                        SizeRules.violations(draft),
                        SplitRules.violations(draft),
                        RiskRules.violations(draft),
                        TraceRules.violations(draft),
                        RevisionRules.violations(draft))
                .flatMap(List::stream)
                .toList();
    }

    /** How much of the method a plan calls for. A wildcard, like a new file, is not among the existing paths. */
    public static Depth depthOf(Plan plan, Set<String> existingPaths) {
        List<Subgoal> leaves =
                plan.units().stream().filter(new Outline(plan)::isLeaf).toList();
        Set<String> written = leaves.stream()
                .flatMap(leaf -> leaf.writes().stream())
                .map(write -> Locator.of(write).path())
                .collect(toSet());
        return leaves.size() > 1 || written.size() >= FILES_OF_A_FEATURE || !existingPaths.containsAll(written)
                ? Depth.FULL
                : Depth.QUICK;
    }
}
