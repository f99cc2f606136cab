package dev.setpoint.workflow;

import dev.setpoint.agent.Assignment;
import dev.setpoint.brief.Packet;
import dev.setpoint.brief.QaBrief;
import dev.setpoint.brief.ReviewBrief;
import dev.setpoint.control.Finding;
import dev.setpoint.control.Loop;
import dev.setpoint.control.Observation;
import dev.setpoint.judge.Proof;
import dev.setpoint.plan.Subgoal;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** The loop in which QA writes a unit's tests, code sees them fail for the right reason, and a reviewer passes them. */
final class Acceptance extends Steered<Trial.Draft> {
    private static final int CAP = 3;

    private final Subgoal unit;
    private final Packet packet;
    private final Trial trial;
    private int attempts;

    Acceptance(Context context, String key, Subgoal unit, Packet packet, Trial trial) {
        super(context, key, "acceptance tests");
        this.unit = unit;
        this.packet = packet;
        this.trial = trial;
    }

    /** The tests, locked. */
    Proof write() {
        return from(Observation.none(new Trial.Draft(trial.base(), Proof.NONE, "")));
    }

    /** Nothing if the reviewer rules that the tests stand. */
    Optional<Proof> dispute(String step, Proof proof, String claim) throws IOException {
        Trial.Draft locked = new Trial.Draft(context.store().edit(trial.base(), proof.locked()), proof, "");
        List<Finding> objections = review(step, attempts + 1, locked, claim);
        return objections.isEmpty() ? Optional.empty() : Optional.of(from(counted(locked, 0, "", objections, null)));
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
        if (!unit.writes().isEmpty()) {
            bounds.add("The product code will be in: " + String.join(", ", unit.writes()));
        }
        Steps.Work work = context.steps()
                .turn(
                        call(
                                key + "/" + number,
                                Assignment.QA,
                                unit.id(),
                                number,
                                context.view(from.state().tree(), trial.base())),
                        steers -> new QaBrief(
                                        guided(packet, steers), criteria(), bounds, context.holdsOut(), from.findings())
                                .render());
        Observation<Trial.Draft> seen = trial.of(key + "/" + number, work);
        if (!seen.clean()) {
            return seen;
        }
        List<Finding> objections = review(key + "/" + number + "/review", number, seen.state(), "");
        return counted(
                seen.state(),
                seen.actual(),
                seen.summary() + (objections.isEmpty() ? "; reviewed and locked" : ""),
                objections,
                null);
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
                        call(step, ReviewBrief.TESTS, unit.id(), number, context.view(draft.tree(), trial.base())),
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
