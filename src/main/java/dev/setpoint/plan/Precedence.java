package dev.setpoint.plan;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.setpoint.control.Words;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * What waits for what. Each unit has two moments, its start and its end, so that needs and nesting are one graph: a
 * start waits for the parent's start and for the end of each need, and an end for its start and its children's ends.
 */
final class Precedence {
    private static final int MOST_NAMED = 12;

    private final Map<String, Moment> starts = new HashMap<>();
    private final Map<String, Moment> ends = new LinkedHashMap<>();

    private static final class Moment {
        final Subgoal unit;
        final boolean end;
        final List<Moment> awaited = new ArrayList<>();

        Moment(Subgoal unit, boolean end) {
            this.unit = unit;
            this.end = end;
        }
    }

    /** Needs that the plan doesn't hold are left out. */
    Precedence(Outline outline) {
        for (Subgoal unit : outline.units()) {
            end(unit).awaited.add(start(unit));
        }
        for (Subgoal unit : outline.units()) {
            outline.parent(unit).ifPresent(parent -> {
                start(unit).awaited.add(start(parent));
                end(parent).awaited.add(end(unit));
            });
            unit.needs()
                    .forEach(id -> outline.unit(id)
                            .ifPresent(need -> start(unit).awaited.add(end(need))));
        }
    }

    private Moment start(Subgoal unit) {
        return starts.computeIfAbsent(unit.id(), id -> new Moment(unit, false));
    }

    private Moment end(Subgoal unit) {
        return ends.computeIfAbsent(unit.id(), id -> new Moment(unit, true));
    }

    /** Makes each of {@code waiters} wait for {@code blocker}, except where that would close a cycle. */
    void block(Subgoal blocker, List<Subgoal> waiters) {
        Set<Moment> before = reach(end(blocker), moment -> true);
        waiters.stream()
                .map(this::start)
                .filter(start -> !before.contains(start))
                .forEach(start -> start.awaited.add(end(blocker)));
    }

    /** The units that {@code unit} or an ancestor waits for directly, with all that they contain. */
    Stream<Subgoal> needs(Subgoal unit) {
        return ended(reach(start(unit), moment -> !moment.end).stream()
                .filter(moment -> moment.end)
                .flatMap(need -> reach(need, moment -> moment.end).stream()));
    }

    /** The units that have ended when {@code unit} starts, however indirectly it waits for them. */
    Stream<Subgoal> before(Subgoal unit) {
        return ended(reach(start(unit), moment -> true).stream());
    }

    private static Stream<Subgoal> ended(Stream<Moment> moments) {
        return moments.filter(moment -> moment.end).map(moment -> moment.unit);
    }

    private static Set<Moment> reach(Moment from, Predicate<Moment> through) {
        Set<Moment> reached = new LinkedHashSet<>(List.of(from));
        Deque<Moment> ahead = new ArrayDeque<>(reached);
        while (!ahead.isEmpty()) {
            for (Moment next : ahead.remove().awaited) {
                if (reached.add(next) && through.test(next)) {
                    ahead.add(next);
                }
            }
        }
        return reached;
    }

    /** The first cycle, if there is one. */
    Optional<Violation> cycle() {
        Set<Moment> cleared = new HashSet<>();
        Map<Moment, Iterator<Moment>> open = new HashMap<>();
        List<Moment> path = new ArrayList<>();
        Iterator<Moment> roots = ends.values().iterator();
        while (roots.hasNext() || !path.isEmpty()) {
            Iterator<Moment> choices = path.isEmpty() ? roots : requireNonNull(open.get(path.getLast()));
            if (!choices.hasNext()) {
                Moment done = path.removeLast();
                open.remove(done);
                cleared.add(done);
                continue;
            }
            Moment next = choices.next();
            if (open.containsKey(next)) {
                return Optional.of(describe(path.subList(path.indexOf(next), path.size())));
            }
            if (!cleared.contains(next)) {
                open.put(next, next.awaited.iterator());
                path.add(next);
            }
        }
        return Optional.empty();
    }

    private static Violation describe(List<Moment> cycle) {
        List<String> links = new ArrayList<>();
        for (int i = 0; i < cycle.size(); i++) {
            Moment from = cycle.get(i);
            Moment to = cycle.get((i + 1) % cycle.size());
            if (!from.end) {
                links.add((to.end ? "needs " : "is part of ") + Violation.quoted(to.unit.id()));
            } else if (to.end) {
                links.add("contains " + Violation.quoted(to.unit.id()));
            }
        }
        String rest = links.size() > MOST_NAMED
                ? ", and so on through " + Words.count(links.size() - MOST_NAMED, "more link")
                : "";
        return Violation.of(
                "cycle",
                cycle.getFirst().unit,
                links.stream().limit(MOST_NAMED).collect(joining(", which ")) + rest
                        + ". That is a cycle, so it could never start. Remove one of these links.");
    }
}
