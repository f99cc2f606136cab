package dev.setpoint.workflow;

import dev.setpoint.plan.Depth;
import dev.setpoint.plan.Graph;
import dev.setpoint.plan.Plan;
import dev.setpoint.plan.Subgoal;
import dev.setpoint.plan.SystemModel;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * A plan, with all that later rounds and instructions have added to it.
 *
 * @param source the user's words that it was made from
 * @param steers how many units it has for each later instruction that was planned, by number
 */
public record Agenda(
        Depth depth,
        String source,
        SystemModel model,
        Plan plan,
        Map<Integer, Integer> steers,
        Revision revision,
        boolean byPlanner) {
    /** The criteria that the latest instruction replaced, and the unit whose QA revises their tests. */
    public record Revision(String unit, List<String> criteria) {
        static final Revision NONE = new Revision("", List.of());
    }

    static Agenda of(Depth depth, String source, SystemModel model, Plan plan, boolean byPlanner) {
        return new Agenda(depth, source, model, plan, Map.of(), Revision.NONE, byPlanner);
    }

    public Agenda with(Plan edited) {
        return new Agenda(depth, source, model, edited, steers, revision, byPlanner);
    }

    Agenda learning(String label, List<String> facts) {
        return new Agenda(depth, source, model.learning(label, facts), plan, steers, revision, byPlanner);
    }

    /** With a new survey in place of the old, which was of an empty folder. */
    Agenda surveyed(SystemModel survey) {
        return new Agenda(
                depth, source, new SystemModel(model.version() + 1, survey.lines()), plan, steers, revision, byPlanner);
    }

    /** With more of the user's words. */
    Agenda heeding(String text) {
        return new Agenda(depth, source + "\n\n" + text, model, plan, steers, revision, byPlanner);
    }

    /** With the units that the instruction of this number calls for, and without the unfinished ones that it makes void. */
    Agenda amended(int number, Plan more, Predicate<String> landed) {
        String reviser = new Graph(more)
                .leaves().stream()
                        .filter(Subgoal::tested)
                        .map(Subgoal::id)
                        .findFirst()
                        .orElse("");
        Map<Integer, Integer> planned = new TreeMap<>(steers);
        planned.put(number, more.units().size());
        Plan left = plan.with(plan.units().stream()
                .filter(unit -> landed.test(unit.id())
                        || unit.criteria().isEmpty()
                        || !IntStream.range(0, unit.criteria().size())
                                .mapToObj(unit::criterionId)
                                .allMatch(more.replaces()::contains))
                .toList());
        return new Agenda(depth, source, model, left, planned, new Revision(reviser, more.replaces()), byPlanner)
                .and(more);
    }

    /** With the units of {@code more}, after which the {@code stuck} ones are tried again. */
    Agenda before(Set<String> stuck, Plan more, Predicate<String> landed) {
        List<String> added = more.units().stream().map(Subgoal::id).toList();
        return with(plan.with(plan.units().stream()
                        .map(unit -> stuck.contains(unit.id()) ? unit.needing(both(unit.needs(), added)) : unit)
                        .toList()))
                .and(more.with(more.units().stream()
                        .map(unit -> unit.needing(unit.needs().stream()
                                .filter(landed.or(added::contains))
                                .toList()))
                        .toList()));
    }

    /** With the units of {@code more}. A requirement or constraint that it states again takes the old one's place. */
    private Agenda and(Plan more) {
        return with(new Plan(
                        plan.goal(),
                        plan.system(),
                        latest(both(plan.requirements(), more.requirements()), Plan.Requirement::id),
                        latest(both(plan.constraints(), more.constraints()), Plan.Constraint::id),
                        plan.split(),
                        both(plan.units(), more.units()),
                        both(plan.replaces(), more.replaces())))
                .learning("Found", more.system());
    }

    private static <T> List<T> both(List<T> first, List<T> second) {
        return Stream.concat(first.stream(), second.stream()).toList();
    }

    private static <T> List<T> latest(List<T> items, Function<T, String> id) {
        return List.copyOf(items.stream()
                .collect(Collectors.toMap(id, item -> item, (old, now) -> now, LinkedHashMap::new))
                .values());
    }
}
