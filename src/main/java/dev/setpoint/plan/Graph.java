package dev.setpoint.plan;

import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** The order in which the units of a valid plan may run. */
public final class Graph {
    private final Outline outline;
    private final Precedence precedence;
    private final List<Subgoal> leaves;

    public Graph(Plan plan) {
        outline = new Outline(plan);
        precedence = new Precedence(outline);
        leaves = List.copyOf(outline.leaves(outline.top()));
        putBlockersFirst(outline.top());
        plan.units().forEach(unit -> putBlockersFirst(outline.children(unit)));
    }

    private void putBlockersFirst(List<Subgoal> siblings) {
        List<Subgoal> blockers = siblings.stream().filter(Graph::blocks).toList();
        if (!blockers.isEmpty() && blockers.size() < siblings.size()) {
            List<Subgoal> waiters = outline.leaves(
                    siblings.stream().filter(unit -> !blocks(unit)).toList());
            blockers.forEach(blocker -> precedence.block(blocker, waiters));
        }
    }

    private static boolean blocks(Subgoal unit) {
        return unit.priority() == Subgoal.Priority.P0;
    }

    /** The units that are nobody's parent: at each level by priority, then as written. */
    public List<Subgoal> leaves() {
        return leaves;
    }

    /**
     * The leaves that must have landed before this one starts: those of the units that it or an ancestor needs, or
     * stands beside with a lower priority than their P0. A need that isn't in this plan has landed already.
     */
    public Set<String> needs(String leafId) {
        Set<String> ids = new LinkedHashSet<>();
        precedence
                .needs(outline.unit(leafId).orElseThrow())
                .filter(outline::isLeaf)
                .forEach(need -> ids.add(need.id()));
        return ids;
    }

    /** The leaves that {@code leaf} needs, those that they need, and so on. */
    List<Subgoal> before(Subgoal leaf) {
        return precedence.before(leaf).filter(outline::isLeaf).toList();
    }

    /** Whether two units may write the same file. One that declares no writes may write any. */
    public static boolean clash(Subgoal a, Subgoal b) {
        return a.writes().isEmpty()
                || b.writes().isEmpty()
                || Overlap.first(a.writes(), b.writes()).isPresent();
    }
}
