package dev.setpoint.plan;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;

/** How a plan's units nest. A unit whose parent is unknown stands at the top level. */
final class Outline {
    private final Plan plan;
    private final Map<String, Subgoal> byId = new HashMap<>();
    private final Map<String, List<Subgoal>> children = new HashMap<>();
    private final List<Subgoal> top = new ArrayList<>();

    Outline(Plan plan) {
        this.plan = plan;
        plan.units().forEach(unit -> byId.putIfAbsent(unit.id(), unit));
        for (Subgoal unit : plan.units()) {
            parent(unit)
                    .map(parent -> children.computeIfAbsent(parent.id(), id -> new ArrayList<>()))
                    .orElse(top)
                    .add(unit);
        }
    }

    List<Subgoal> units() {
        return plan.units();
    }

    Optional<Subgoal> unit(String id) {
        return Optional.ofNullable(byId.get(id));
    }

    Optional<Subgoal> parent(Subgoal unit) {
        return unit.parent().isEmpty() ? Optional.empty() : unit(unit.parent());
    }

    List<Subgoal> top() {
        return top;
    }

    List<Subgoal> children(Subgoal unit) {
        return children.getOrDefault(unit.id(), List.of());
    }

    /** The units that have the same parent as {@code unit}, itself among them. */
    List<Subgoal> level(Subgoal unit) {
        return parent(unit).map(this::children).orElse(top);
    }

    boolean isLeaf(Subgoal unit) {
        return children(unit).isEmpty();
    }

    /** The leaves at or below {@code siblings}: at each level by priority, then as written. */
    List<Subgoal> leaves(List<Subgoal> siblings) {
        List<Subgoal> leaves = new ArrayList<>();
        Deque<Subgoal> ahead = new ArrayDeque<>();
        push(siblings, ahead);
        while (!ahead.isEmpty()) {
            Subgoal unit = ahead.pop();
            if (isLeaf(unit)) {
                leaves.add(unit);
            } else {
                push(children(unit), ahead);
            }
        }
        return leaves;
    }

    private static void push(List<Subgoal> siblings, Deque<Subgoal> ahead) {
        List<Subgoal> sorted = new ArrayList<>(siblings);
        sorted.sort(Comparator.comparing(Subgoal::priority));
        sorted.reversed().forEach(ahead::push);
    }

    /** The ids that {@code unit} and its ancestors list in {@code field}. The plan must have no cycle. */
    Set<String> inherited(Subgoal unit, Function<Subgoal, List<String>> field) {
        Set<String> ids = new LinkedHashSet<>();
        for (Subgoal at = unit; at != null; at = parent(at).orElse(null)) {
            ids.addAll(field.apply(at));
        }
        return ids;
    }

    /** The ids of the constraints that bind {@code unit}. One that no unit names binds them all. */
    Set<String> constraints(Subgoal unit) {
        Set<String> ids = inherited(unit, Subgoal::constraints);
        plan.constraints().stream()
                .map(Plan.Constraint::id)
                .filter(id ->
                        units().stream().noneMatch(any -> any.constraints().contains(id)))
                .forEach(ids::add);
        return ids;
    }
}
