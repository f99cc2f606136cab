package dev.setpoint.workflow;

import dev.setpoint.agent.Answer;
import dev.setpoint.agent.Assignment;
import dev.setpoint.brief.Packet;
import dev.setpoint.brief.QaBrief;
import dev.setpoint.brief.ReviewBrief;
import dev.setpoint.control.Finding;
import dev.setpoint.control.Loop;
import dev.setpoint.control.Observation;
import dev.setpoint.control.Stop;
import dev.setpoint.judge.Proof;
import dev.setpoint.plan.Piece;
import dev.setpoint.plan.Subgoal;
import dev.setpoint.workspace.Store;
import dev.setpoint.workspace.View;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** The loop in which QA writes a unit's tests, code sees them fail for the right reason, and a reviewer passes them. */
final class Acceptance extends Steered<Trial.Draft> {
    private static final int CAP = 3;

    private final Subgoal unit;
    private final Packet packet;
    private final Trial trial;
    private final FailFirst failFirst;
    private int attempts;

    /** The product as QA sees it: the base, unless the unit is built first. */
    private String product;

    Acceptance(Context context, String key, Subgoal unit, Packet packet, Trial trial) {
        super(context, key, "acceptance tests");
        this.unit = unit;
        this.packet = packet;
        this.trial = trial;
        this.failFirst = new FailFirst(context, trial.ground(), unit);
        this.product = trial.base();
    }

    /** The tests, locked. */
    Proof write() {
        return from(Observation.none(new Trial.Draft(trial.base(), Proof.NONE, "")));
    }

    Proof writeFor(String built) {
        product = built;
        return write();
    }

    /** None if the reviewer rules that the tests stand. */
    List<Finding> dispute(String step, Proof proof, String claim) throws IOException {
        return review(step, attempts + 1, draft(proof), claim);
    }

    Proof revise(Proof proof, List<Finding> faults) throws IOException {
        return from(counted(draft(proof), 0, "", faults, null));
    }

    private Trial.Draft draft(Proof locked) throws IOException {
        return new Trial.Draft(context.store().edit(trial.base(), locked.locked()), locked, "");
    }

    private Proof from(Observation<Trial.Draft> start) {
        return Loop.ofRounds(CAP).run(this, start, attempts).state().proof();
    }

    @Override
    String expected() {
        return Trial.CRITERION;
    }

    @Override
    Observation<Trial.Draft> act(int number, Observation<Trial.Draft> from, Observation<Trial.Draft> last)
            throws IOException {
        attempts = number;
        List<String> bounds = new ArrayList<>(trial.superseded().bounds());
        if (trial.inBrowser()) {
            bounds.add(
                    "Write Playwright tests. Find elements by role or label, assert content, and use no fixed wait.");
        }
        if (!unit.writes().isEmpty()) {
            bounds.add("The product code will be in: " + String.join(", ", unit.writes()));
        }
        Steps.Work work = context.steps()
                .turn(
                        call(key + "/" + number, Assignment.QA, unit.id(), number, view(from.state())),
                        steers -> new QaBrief(
                                        !product.equals(trial.base()),
                                        guided(packet, steers),
                                        criteria(),
                                        bounds,
                                        context.holdsOut(),
                                        from.findings())
                                .render());
        String step = key + "/" + number;
        Observation<Trial.Draft> seen = trial.read(work, product);
        boolean first = product.equals(trial.base());
        seen = seen.clean() && first ? failFirst.of(step, seen) : seen;
        if (!seen.clean()) {
            return seen;
        }
        List<Finding> objections = new ArrayList<>();
        if (context.has(Piece.TEST_REVIEW)) {
            objections.addAll(first ? List.of() : developer(step, number, seen.state()));
            objections.addAll(review(step + "/review", number, seen.state(), ""));
        }
        return objections.isEmpty() && !first
                ? failFirst.of(step, seen)
                : counted(seen.state(), seen.actual(), seen.summary(), objections, null);
    }

    private View view(Trial.Draft draft) throws IOException {
        Store store = context.store();
        return context.view(
                product.equals(trial.base())
                        ? draft.tree()
                        : store.edit(product, store.changes(trial.base(), draft.tree())),
                product);
    }

    /** What the executor who built the unit has against the tests that it may read. */
    private List<Finding> developer(String step, int number, Trial.Draft draft) throws IOException {
        List<String> heldOut = draft.proof().heldOut();
        View all = view(draft);
        View open = new View(
                all.tree(),
                all.head(),
                Stream.concat(all.hidden().stream(), heldOut.stream().map(file -> "/" + file))
                        .toList(),
                List.of());
        String diff = context.diff(open.on(product).shown(context.store()), open.shown(context.store()));
        Answer said = context.steps()
                .turn(
                        call(step + "/developer", Assignment.EXECUTOR, unit.id(), number, open),
                        steers -> new ReviewBrief(
                                        "developer", guided(packet, steers), criteria(), List.of(), diff, "", "")
                                .render())
                .answer();
        return Stream.concat(
                        Part.DISPUTE.matcher(said.text()).results().map(dispute -> dispute.group(1)),
                        said.trouble().stream().map(Stop::message))
                .map(objection ->
                        Finding.of(Finding.Kind.REJECTED, "the developer objects", objection, Trial.CRITERION))
                .toList();
    }

    private List<String> criteria() {
        return trial.criteria().entrySet().stream()
                .map(criterion -> criterion.getKey() + ": " + criterion.getValue())
                .toList();
    }

    private List<Finding> review(String step, int number, Trial.Draft draft, String dispute) throws IOException {
        String diff = context.diff(trial.base(), draft.tree());
        return Verdict.of(
                        context,
                        call(step, ReviewBrief.TESTS, unit.id(), number, view(draft)),
                        Trial.CRITERION,
                        "the acceptance tests of " + unit.id(),
                        steers -> new ReviewBrief(
                                        ReviewBrief.TESTS,
                                        guided(packet, steers),
                                        criteria(),
                                        List.of(),
                                        diff,
                                        draft.failure(),
                                        dispute)
                                .render())
                .objections();
    }
}
