package dev.setpoint.workflow;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.setpoint.brief.Packet;
import dev.setpoint.control.Halt;
import dev.setpoint.control.Observation;
import dev.setpoint.control.Reason;
import dev.setpoint.control.Stop;
import dev.setpoint.control.Words;
import dev.setpoint.judge.Assessment;
import dev.setpoint.judge.Proof;
import dev.setpoint.judge.Terms;
import dev.setpoint.plan.Check;
import dev.setpoint.plan.Criterion;
import dev.setpoint.plan.Handoff;
import dev.setpoint.plan.Subgoal;
import dev.setpoint.settings.Setting;
import dev.setpoint.workspace.Merge;
import dev.setpoint.workspace.Store;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * One unit of a plan, from fixing its proof to work that is ready to merge. It is made by the thread that merges, and
 * then runs on its own, touching nothing that the other units do.
 */
final class Undertaking {
    /** No id holds a colon, so no unit's keys are a stage's. */
    static final String PREFIX = "unit:";

    static final int MOST_EVIDENCE = 10;

    /** The id of the review that a gated unit has besides its criteria. */
    private static final String REVIEWED = "review";

    private final Context context;
    private final String key;
    private final Subgoal unit;
    private final Packet packet;
    private final Review review;
    private final Bases bases;
    private final boolean byPlanner;
    private final boolean gated;
    private final boolean alone;
    private final List<String> suites;
    private final Optional<Standing> before;
    private Standing standing;
    private @Nullable Halt halt;

    /** What depends on when a unit starts: the result so far, and what has been learned. */
    record Outset(String tree, List<String> lessons) {}

    Undertaking(Course course, String key, Subgoal unit, Set<String> needs) throws IOException {
        this.context = course.context;
        this.key = key;
        this.unit = unit;
        this.review = new Review(context);
        Steps steps = context.steps();
        Agenda agenda = course.agenda();
        Outset outset = steps.step(
                key + "/outset",
                "",
                Outset.class,
                () -> new Outset(course.tree(), steps.state().lessons()));
        List<String> evidence = needs.stream()
                .sorted()
                .limit(MOST_EVIDENCE)
                .flatMap(need -> course.standing(need).stream())
                .map(need -> "Unit " + need.unit() + " has landed, and met: "
                        + Words.line(
                                requireNonNull(need.proof()).claims().stream()
                                        .map(Proof.Claim::text)
                                        .distinct()
                                        .collect(joining("; ")),
                                300))
                .toList();
        this.packet = context.packet(
                agenda, unit, Handoff.of(agenda.source(), agenda.plan(), unit), evidence, outset.lessons());
        this.alone = agenda.plan().units().size() == 1;
        this.suites = course.ground().checks().stream()
                .filter(check -> check.duty() == Check.Duty.GUARD)
                .map(Check::name)
                .toList();
        this.gated = course.gated();
        this.byPlanner = agenda.byPlanner();
        this.before = course.standing(unit.id());
        this.standing = before.orElse(Standing.fresh(unit.id(), outset.tree()));
        this.bases = new Bases(course, key, unit, packet, outset.tree());
    }

    Undertaking run() throws IOException {
        try {
            work();
        } catch (Halt stopped) {
            Stop stop = stopped.stop();
            halt = Execution.GENERAL.contains(stop.reason())
                    ? stopped
                    : new Halt(new Stop(stop.reason(), "Unit " + unit.id() + ": " + stop.message()), stopped.waits());
            if (stop.reason() != Reason.HOST_TURN) {
                standing = standing.stoppedBy(stop);
                context.steps()
                        .note(
                                key + "/stopped/" + context.steps().state().turnsBegun(),
                                new Note.Stopped(unit.id(), stop));
            }
        }
        return this;
    }

    private void work() throws IOException {
        Proof old = standing.proof();
        if (before.isEmpty()) {
            advance(key + "/begun", standing);
        }
        if (context.sprints()) {
            boolean agreed = old != null && bases.stillHolds(old);
            steer(key, agreed ? requireNonNull(old) : bases.contracted(), false);
            return;
        }
        boolean fixed = old != null
                && bases.stillHolds(old)
                && !(unit.tested() && old.locked().isEmpty());
        if (!gated) {
            steer(key, fixed ? requireNonNull(old) : bases.fix(), false);
            return;
        }
        // The developer and a reviewer first; then QA, whose tests both read before they run; then the run, and a
        // review of any fix.
        Proof review = Proof.of(List.of(Proof.Claim.judged(
                REVIEWED,
                "it is sound, safe and in the project's conventions, and: "
                        + unit.criteria().stream().map(Criterion::text).collect(joining("; ")))));
        Proof proof = fixed ? requireNonNull(old).without(REVIEWED) : bases.withoutTests();
        if (!fixed || !unit.tested()) {
            steer(key, Proof.ofAll(List.of(proof, review)), false);
        }
        if (unit.tested()) {
            proof = fixed ? proof : Proof.ofAll(List.of(bases.testsOf(standing.tree()), proof));
            steer(key + "/run", Proof.ofAll(List.of(proof, review)), !fixed);
        }
        standing = standing.on(
                standing.base(),
                standing.tree(),
                requireNonNull(standing.proof()).without(REVIEWED));
    }

    /** Steers whatever work there is, moved onto this unit's base, until {@code proof} holds. */
    private void steer(String step, Proof proof, boolean reviewed) throws IOException {
        Store store = context.store();
        Standing earlier = standing;
        Proof old = earlier.proof();
        Terms terms = new Terms(bases.base(), List.of(), proof);
        String reference = terms.reference(store);
        Merge carried = old == null
                ? new Merge(reference, List.of())
                : Merge.of(
                        store, new Terms(earlier.base(), List.of(), old).reference(store), reference, earlier.tree());
        advance(step + "/proof", standing.on(bases.base(), carried.tree(), proof));
        Part part = new Part(this, context, step, packet, terms, carried.conflicts());
        Observation<Assessment> start = reviewed
                ? part.untouched(carried.tree())
                : part.start(
                        earlier.attempts(),
                        carried.tree(),
                        Optional.ofNullable(earlier.stop()).filter(Stop::pleads).orElse(null));
        if (start.clean()) {
            part.keep(earlier.attempts(), start);
        } else {
            int cap = context.settings().count(Setting.MAX_ATTEMPTS);
            context.attempts((int) Math.min((long) earlier.attempts() + cap, Integer.MAX_VALUE - 1))
                    .run(part, start, earlier.attempts());
        }
    }

    boolean alone() {
        return alone;
    }

    List<String> suites() {
        return suites;
    }

    boolean stalledBefore() {
        return before.filter(earlier -> earlier.status() == Standing.Status.STOPPED)
                .isPresent();
    }

    void advance(String step, Standing next) {
        standing = next;
        context.steps().note(step, new Note.Progressed(next));
    }

    Subgoal unit() {
        return unit;
    }

    Standing standing() {
        return standing;
    }

    Review review() {
        return review;
    }

    Bases bases() {
        return bases;
    }

    boolean byPlanner() {
        return byPlanner;
    }

    Optional<Halt> halt() {
        return Optional.ofNullable(halt);
    }
}
