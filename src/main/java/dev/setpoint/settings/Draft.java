package dev.setpoint.settings;

import static java.util.stream.Collectors.toSet;

import dev.setpoint.plan.Criterion;
import dev.setpoint.plan.Plan;
import dev.setpoint.plan.Rules;
import dev.setpoint.plan.Subgoal;
import dev.setpoint.plan.Violation;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.ToIntFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A plan as its file has it, finished units included.
 *
 * @param frame all of the plan but its units
 */
record Draft(UserFile file, Plan frame, List<Entry> entries) {

    /**
     * @param unit with only the criteria that the user gave
     * @param closes whether, if it is a group, its criteria are to be met by a last child
     * @param lineOf the line of one of its keys
     */
    record Entry(Subgoal unit, boolean done, boolean closes, ToIntFunction<String> lineOf) {}

    /** What is left to do. */
    Plan plan() {
        Set<String> groups = entries.stream().map(entry -> entry.unit.parent()).collect(toSet());
        List<Violation> violations = Rules.structure(
                planOf(entries.stream().map(entry -> forRules(entry, groups)).toList()));
        if (!violations.isEmpty()) {
            throw file.fault(
                    lineOf(violations.getFirst()), violations.getFirst().message());
        }
        Set<String> open = open(groups);
        if (open.isEmpty()) {
            throw file.fault(
                    entries.getFirst().lineOf.applyAsInt("done"),
                    "every unit is ticked or marked done, so nothing is left to do. Reopen one, or add one.");
        }
        return planOf(units(
                entries.stream().filter(entry -> open.contains(entry.unit.id())).toList(), open));
    }

    /** Of a finished unit, only the id and the place still matter. */
    private static Subgoal forRules(Entry entry, Set<String> groups) {
        Subgoal unit = entry.unit;
        if (entry.done) {
            unit = Subgoal.of(unit.id(), "done", List.of(), List.of(), List.of());
        }
        return copy(
                unit,
                entry.unit.parent(),
                unit.needs(),
                groups.contains(unit.id()) ? unit.criteria() : criteriaOfLeaf(unit));
    }

    private int lineOf(Violation violation) {
        String key = switch (violation.rule()) {
            case "repeated-id", "invalid-id" -> "id";
            case "unknown-dependency", "cycle" -> "needs";
            case "unknown-parent" -> "parent";
            case "no-goal" -> "goal";
            case "no-check" -> "check";
            default -> violation.message().replaceFirst("(?s).* in `(\\w+)`.*", "$1");
        };
        return entries.stream()
                .filter(entry -> entry.unit.id().equals(violation.unit()))
                .skip(violation.rule().equals("repeated-id") ? 1 : 0)
                .findFirst()
                .map(entry -> entry.lineOf.applyAsInt(key))
                .orElse(1);
    }

    /** The ids of the units with work of their own and nothing done above them, and of their groups. */
    private Set<String> open(Set<String> groups) {
        Map<String, List<Entry>> children =
                entries.stream().collect(Collectors.groupingBy(entry -> entry.unit.parent()));
        List<Entry> reached = new ArrayList<>(children.getOrDefault("", List.of()));
        for (int i = 0; i < reached.size(); i++) {
            if (!reached.get(i).done) {
                reached.addAll(children.getOrDefault(reached.get(i).unit.id(), List.of()));
            }
        }
        Set<String> open = new HashSet<>();
        for (Entry entry : reached.reversed()) {
            String id = entry.unit.id();
            if (!entry.done && (open.contains(id) || !groups.contains(id) || hasLastChild(entry))) {
                open.add(id);
                open.add(entry.unit.parent());
            }
        }
        return open;
    }

    private List<Subgoal> units(List<Entry> left, Set<String> open) {
        Ids ids = new Ids(entries.stream().map(entry -> entry.unit.id()));
        Map<String, List<String>> children = left.stream()
                .map(Entry::unit)
                .collect(Collectors.groupingBy(Subgoal::parent, Collectors.mapping(Subgoal::id, Collectors.toList())));
        List<Subgoal> units = new ArrayList<>();
        List<Subgoal> last = new ArrayList<>();
        for (Entry entry : left) {
            Subgoal unit = entry.unit;
            List<String> needs = unit.needs().stream().filter(open::contains).toList();
            List<String> siblings = children.get(unit.id());
            if (siblings == null) {
                units.add(copy(unit, unit.parent(), needs, criteriaOfLeaf(unit)));
            } else if (hasLastChild(entry)) {
                units.add(copy(unit, unit.parent(), needs, List.of()));
                Subgoal check =
                        Subgoal.of(ids.from("check " + unit.id()), unit.goal(), List.of(), unit.writes(), List.of());
                last.add(copy(check, unit.id(), List.copyOf(siblings), unit.criteria()));
            } else {
                units.add(copy(unit, unit.parent(), needs, unit.criteria()));
            }
        }
        return Stream.concat(units.stream(), last.stream()).toList();
    }

    private static boolean hasLastChild(Entry entry) {
        return entry.closes && !entry.unit.criteria().isEmpty();
    }

    private static List<Criterion> criteriaOfLeaf(Subgoal unit) {
        return unit.criteria().isEmpty()
                ? List.of(new Criterion(unit.goal(), Criterion.Basis.REVIEW, ""))
                : unit.criteria();
    }

    private Plan planOf(List<Subgoal> units) {
        return new Plan(
                frame.goal(),
                frame.system(),
                frame.requirements(),
                frame.constraints(),
                frame.split(),
                units,
                frame.replaces());
    }

    static Subgoal copy(Subgoal unit, String parent, List<String> needs, List<Criterion> criteria) {
        return new Subgoal(
                unit.id(),
                parent,
                unit.goal(),
                unit.priority(),
                needs,
                unit.covers(),
                criteria,
                unit.writes(),
                unit.reads(),
                unit.forbidden(),
                unit.preconditions(),
                unit.risks(),
                unit.constraints(),
                unit.topics(),
                unit.steps(),
                unit.demand(),
                unit.independence(),
                unit.discovers());
    }
}
