package dev.setpoint.workflow;

import dev.setpoint.control.Halt;
import dev.setpoint.control.Reason;
import dev.setpoint.control.Words;
import dev.setpoint.plan.Graph;
import dev.setpoint.plan.Subgoal;
import dev.setpoint.workspace.Crew;
import dev.setpoint.workspace.Merge;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Collectors;

/**
 * Runs a plan's units side by side, by priority and dependency, and merges them one at a time. Which unit finishes next
 * is a step's result, so a replay merges in the order that the journal gives, whatever the timing.
 */
final class Execution {
    /** After these a new plan may help. Any other stop is for the person. */
    private static final Set<Reason> STUCK = Set.of(
            Reason.STUCK, Reason.OSCILLATING, Reason.MAX_ATTEMPTS, Reason.CONTEXT_OVERFLOW, Reason.AGENT_TIMEOUT);

    /** These would stop any other unit too. */
    static final Set<Reason> GENERAL = Set.of(
            Reason.MAX_TURNS,
            Reason.MAX_TIME,
            Reason.MAX_COST,
            Reason.MAX_TOKENS,
            Reason.USAGE_LIMIT,
            Reason.RATE_LIMIT,
            Reason.CANCELLED,
            Reason.HOST_TURN,
            Reason.AUTHENTICATION,
            Reason.PROVIDER);

    private final Course course;
    private final Steps steps;

    private final Map<String, Subgoal> pending = new LinkedHashMap<>();
    private Graph graph;
    private String round = "";
    private int merges;

    record Merged(String unit, Merge merge) {}

    record GivenUp(List<Standing> units) {}

    Execution(Course course) {
        this.course = course;
        this.steps = course.context.steps();
        this.graph = new Graph(course.agenda().plan());
    }

    /** Returns the units that are stuck, for a planner to look at. Where none may, or something else stopped one, it halts. */
    List<Standing> run(String key) throws IOException {
        round = key;
        merges = 0;
        graph = new Graph(course.agenda().plan());
        pending.clear();
        graph.leaves().stream().filter(unit -> !course.landed(unit.id())).forEach(unit -> pending.put(unit.id(), unit));
        replay();
        Optional<GivenUp> recorded = steps.recorded(round + "/given-up", course.tree(), GivenUp.class);
        GivenUp givenUp =
                recorded.isPresent() ? recorded.get() : pending.isEmpty() ? new GivenUp(List.of()) : giveUp(work());
        givenUp.units().forEach(course::record);
        givenUp.units().forEach(unit -> course.retake(unit.unit()));
        return givenUp.units();
    }

    private void replay() throws IOException {
        while (true) {
            Optional<Merged> next = steps.recorded(round + "/merge/" + (merges + 1), course.tree(), Merged.class);
            Subgoal unit = next.map(merged -> pending.get(merged.unit())).orElse(null);
            if (unit == null) {
                return;
            }
            Undertaking undertaking = undertake(unit);
            undertaking.run();
            Optional<Halt> halt = undertaking.halt();
            if (halt.isPresent()) {
                throw halt.get();
            }
            merge(undertaking);
        }
    }

    /** Returns the units that stopped. */
    private List<Undertaking> work() throws IOException {
        // The host has one checkout, and whatever stops a unit leaves its work there.
        boolean hosted = steps.cast().hosted();
        int jobs = hosted || course.gated() || course.context.sprints()
                ? 1
                : course.context.settings().jobs();
        List<Undertaking> stopped = new ArrayList<>();
        Map<Undertaking, CompletableFuture<Undertaking>> running = new LinkedHashMap<>();
        try (Crew crew = new Crew(Math.min(jobs, pending.size()))) {
            while (true) {
                boolean halted = stopped.stream()
                        .anyMatch(unit -> hosted
                                || GENERAL.contains(
                                        unit.halt().orElseThrow().stop().reason()));
                for (Subgoal unit : halted ? List.<Subgoal>of() : ready(running.keySet(), jobs)) {
                    Undertaking undertaking = undertake(unit);
                    running.put(undertaking, crew.start(undertaking::run));
                }
                if (running.isEmpty()) {
                    return stopped;
                }
                Undertaking ended = Crew.first(running.values());
                running.remove(ended);
                if (ended.halt().isPresent()) {
                    stopped.add(ended);
                    course.record(ended.standing());
                } else {
                    merge(ended);
                }
            }
        }
    }

    /** The units that can start now: all that they need has landed, and their writes meet no other's. */
    private List<Subgoal> ready(Set<Undertaking> running, int jobs) {
        List<Subgoal> busy = running.stream().map(Undertaking::unit).collect(Collectors.toCollection(ArrayList::new));
        for (Iterator<Subgoal> units = pending.values().iterator(); units.hasNext() && busy.size() < jobs; ) {
            Subgoal unit = units.next();
            if (graph.needs(unit.id()).stream().allMatch(course::landed)
                    && busy.stream().noneMatch(other -> Graph.clash(unit, other))) {
                busy.add(unit);
            }
            if (busy.stream().anyMatch(other -> other.writes().isEmpty())) {
                break;
            }
        }
        return List.copyOf(busy.subList(running.size(), busy.size()));
    }

    private Undertaking undertake(Subgoal unit) throws IOException {
        pending.remove(unit.id());
        int take = course.take(unit.id());
        return new Undertaking(
                course, Undertaking.PREFIX + unit.id() + (take == 1 ? "" : "@" + take), unit, graph.needs(unit.id()));
    }

    /** A unit that conflicts goes back to its executor, on top of what has landed. */
    private void merge(Undertaking done) throws IOException {
        Standing standing = done.standing();
        String key = round + "/merge/" + ++merges;
        Merge merge = steps.step(
                        key,
                        course.tree(),
                        Merged.class,
                        () -> new Merged(
                                standing.unit(),
                                Merge.of(course.context.store(), standing.base(), course.tree(), standing.tree())))
                .merge();
        if (merge.conflicts().isEmpty()) {
            course.review.adopt(done.review());
            course.land(key, standing, merge.tree());
        } else {
            steps.note(
                    key + "/conflict",
                    new Note.Notice("Unit " + standing.unit() + " conflicts with what has landed, in "
                            + Words.some(merge.conflicts()) + ", and goes back to its executor."));
            course.record(standing);
            course.retake(standing.unit());
            Map<String, Subgoal> rest = new LinkedHashMap<>(pending);
            pending.clear();
            pending.put(standing.unit(), done.unit());
            pending.putAll(rest);
        }
    }

    private GivenUp giveUp(List<Undertaking> stopped) throws IOException {
        if (stopped.isEmpty()) {
            if (!pending.isEmpty()) {
                throw new IllegalStateException("no order runs " + pending.keySet());
            }
            return new GivenUp(List.of());
        }
        List<Undertaking> inOrder = stopped.stream()
                .sorted(Comparator.comparing(unit -> unit.unit().id()))
                .toList();
        List<Halt> halts =
                inOrder.stream().map(unit -> unit.halt().orElseThrow()).toList();
        if (!course.agenda().byPlanner()
                || !halts.stream().allMatch(halt -> STUCK.contains(halt.stop().reason()))) {
            inOrder.forEach(unit -> course.retake(unit.unit().id()));
            throw Halt.ofAll(halts);
        }
        return steps.step(
                round + "/given-up",
                course.tree(),
                GivenUp.class,
                () -> new GivenUp(inOrder.stream().map(Undertaking::standing).toList()));
    }
}
