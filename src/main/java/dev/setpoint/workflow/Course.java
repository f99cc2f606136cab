package dev.setpoint.workflow;

import static java.util.Objects.requireNonNull;

import dev.setpoint.brief.Packet;
import dev.setpoint.control.Loop;
import dev.setpoint.control.Observation;
import dev.setpoint.control.Reason;
import dev.setpoint.control.Stop;
import dev.setpoint.judge.Assessment;
import dev.setpoint.judge.Proof;
import dev.setpoint.judge.Terms;
import dev.setpoint.plan.Stage;
import dev.setpoint.plan.Workflow;
import dev.setpoint.settings.Setting;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The result as it grows: the plan in force, the units that have landed, and all that the result is held to. */
final class Course {

    final Context context;
    final Review review;
    final Triage triage;

    private final Map<String, Standing> units = new LinkedHashMap<>();
    private final Set<Proof.Claim> instructions = new LinkedHashSet<>();
    private final Set<String> seated = new LinkedHashSet<>();
    private final Map<String, Integer> retakes = new HashMap<>();
    private final List<Proof> bugs = new ArrayList<>();
    private Terms ground;
    private String tree;
    private String source;
    private String inherited;
    private @Nullable Agenda agenda;
    private @Nullable Standing candidate;

    Course(Context context, Triage triage) {
        this.context = context;
        this.triage = triage;
        this.source = context.source();
        this.review = new Review(context);
        this.ground = Terms.of(context.start(), triage.checks());
        this.tree = context.start();
        this.inherited = context.request().inherited().tree();
        context.request().inherited().units().forEach(this::record);
    }

    /** The result so far. */
    String tree() {
        return tree;
    }

    Optional<Agenda> plan() {
        return Optional.ofNullable(agenda);
    }

    Agenda agenda() {
        return requireNonNull(agenda);
    }

    void adopt(String key, Agenda next) throws IOException {
        agenda = next;
        context.steps().note(key + "/agenda", new Note.Planned(next));
        Cards.write(context, next);
    }

    /** The tree and the checks that the units start from: the run's own, or a scaffold's. */
    Terms ground() {
        return ground;
    }

    void ground(Terms terms) {
        ground = terms;
    }

    Optional<Standing> standing(String unit) {
        return Optional.ofNullable(units.get(unit));
    }

    boolean landed(String unit) {
        return standing(unit).filter(Standing::landed).isPresent();
    }

    void record(Standing standing) {
        // A unit's place is that of its last change, so that landings are in order.
        units.remove(standing.unit());
        units.put(standing.unit(), standing);
        if (standing.landed()) {
            tree = standing.tree();
        }
    }

    void land(String key, Standing standing, String merged) {
        Standing landed = standing.as(Standing.Status.LANDED, merged, null);
        record(landed);
        inherited = "";
        context.steps().note(key + "/landed", new Note.Progressed(landed));
    }

    /** Makes the last verified result a commit of its own, for more work to build on. */
    void close() {
        Standing last = candidate;
        if (last != null && !last.tree().equals(last.base())) {
            land(last.unit(), last, last.tree());
        }
        candidate = null;
    }

    /** The landed units' proofs, in the order in which they landed. */
    List<Proof> proofs() {
        return units.values().stream()
                .filter(Standing::landed)
                .map(Standing::proof)
                .filter(Objects::nonNull)
                .toList();
    }

    void require(Proof.Claim instruction) {
        instructions.add(instruction);
    }

    void release(Proof.Claim instruction) {
        instructions.remove(instruction);
    }

    Terms terms() {
        List<String> replaced = plan().map(known -> known.plan().replaces()).orElse(List.of());
        List<Proof> all = new ArrayList<>(Proof.inForce(proofs(), replaced));
        all.addAll(bugs);
        all.add(Proof.of(List.copyOf(instructions)));
        return new Terms(ground.start(), ground.checks(), Proof.ofAll(all));
    }

    /** What a plan is made from: the user's words, and whatever the stages before it have settled. */
    String source() {
        return source;
    }

    void specify(String settled) {
        source += "\n\n" + settled;
    }

    /** Which start of a unit its next is, from 1. Each has keys of its own. */
    int take(String unit) {
        return retakes.getOrDefault(unit, 0) + 1;
    }

    void retake(String unit) {
        retakes.merge(unit, 1, Integer::sum);
    }

    /** Whoever has approved the result sits again on any later change to it. On the same tree that costs nothing. */
    void seat(Panel panel) {
        seated.addAll(panel.roles());
    }

    @Nullable
    Panel panel() {
        return seated.isEmpty() ? null : new Panel(context, review, List.copyOf(seated));
    }

    /** New work goes through every stage after it again, each in its turn. */
    void dismissPanel() {
        seated.clear();
    }

    boolean gated() {
        return triage.workflow().has(Stage.Kind.GATED);
    }

    /** Whether no work has been done, in this run or one before it. */
    boolean untouched() {
        return inherited.isEmpty() && tree.equals(context.start());
    }

    Stop conclusion() {
        Workflow workflow = triage.workflow();
        if (!workflow.changes()) {
            return workflow.has(Stage.Kind.INTERVIEW)
                    ? new Stop(
                            Reason.SPECIFIED,
                            "The specification is written: " + new Documents(context).path(Documents.INTERVIEW))
                    : new Stop(Reason.APPROVED, "Every reviewer approves. That is judged, not measured.");
        }
        if (!workflow.builds()) {
            return new Stop(
                    Reason.CHECKS_PASS,
                    (workflow.has(Stage.Kind.VALIDATION)
                                    ? "Every reviewer approves this exact tree, and no check is worse than it was"
                                    : "The checks pass on this exact tree")
                            + ". None was weakened without approval.");
        }
        return new Stop(
                Reason.CHECKS_PASS,
                terms().proof().judged().isEmpty() && !terms().origins().isEmpty()
                        ? "The checks pass on this exact tree, and none was weakened without approval."
                        : "On this exact tree a reviewer approved what has no check, no check fails, and none was weakened without approval.");
    }

    Observation<Assessment> takeUp(Whole whole, int attempts) throws IOException {
        String from = inherited.isEmpty() ? tree : inherited;
        Stop plea = inherited.isEmpty() ? null : context.request().inherited().plea();
        inherited = "";
        return whole.takeUp(attempts, from, plea);
    }

    Loop attempts() {
        return context.attempts(context.settings().count(Setting.MAX_ATTEMPTS));
    }

    Whole whole(String id, String phase, Whole.Scrutiny scrutiny) throws IOException {
        close();
        Terms terms = terms();
        if (!terms.equals(Terms.of(context.start(), context.request().checks()))) {
            context.steps().note(id + "/terms", new Note.Held(terms));
        }
        Packet packet = plan().map(context::packet).orElseGet(() -> context.packet(source, List.of()));
        return new Whole(context, id, phase, packet, review, terms, scrutiny);
    }

    void steer(Whole whole, Observation<Assessment> start, Loop loop, int attemptsSpent) {
        Observation<Assessment> end = start.clean() ? start : loop.run(whole, start, attemptsSpent);
        bugs.addAll(whole.bugs());
        candidate = Standing.fresh(whole.id, tree).seeing(0, end, List.of());
        tree = end.state().tree();
    }
}
