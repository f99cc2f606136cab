package dev.setpoint.workflow;

import dev.setpoint.brief.Packet;
import dev.setpoint.control.Halt;
import dev.setpoint.control.Reason;
import dev.setpoint.control.Words;
import dev.setpoint.judge.Proof;
import dev.setpoint.judge.Terms;
import dev.setpoint.plan.Check;
import dev.setpoint.plan.Criterion;
import dev.setpoint.plan.Piece;
import dev.setpoint.plan.Subgoal;
import dev.setpoint.sensor.audit.EndToEnd;
import dev.setpoint.sensor.runner.Project;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Turns what the evaluator found into locked Playwright tests, which must fail on the tree that it used. */
record Bugs(Context context, String key, String unit, Packet packet) {
    private static final int MOST = 5;
    private static final Set<Reason> UNTESTABLE = Set.of(Reason.STUCK, Reason.MAX_ROUNDS, Reason.BLOCKED);

    /** Nothing where no test can be had. The bugs then go to the executor as findings alone. */
    Optional<Proof> tests(String tree, List<Check> suites, List<Ballot.Point> found) throws IOException {
        List<Criterion> criteria = found.stream()
                .map(Ballot.Point::message)
                .filter(message -> !message.isBlank() && !message.matches("(?is)\\W*taste\\W*:.*"))
                .distinct()
                .limit(MOST)
                .map(message ->
                        new Criterion("this bug is mended: " + Words.line(message, 1000), Criterion.Basis.TEST, ""))
                .toList();
        if (criteria.isEmpty() || !context.has(Piece.QA)) {
            return Optional.empty();
        }
        if (!EndToEnd.possible(new Project(context.store(), tree))) {
            return untested("the project has no @playwright/test");
        }
        Subgoal bugs = Subgoal.of(unit, "", List.of(), List.of(), criteria);
        Trial trial = new Trial(context, Terms.of(tree, suites), tree, bugs, Superseded.NONE, true);
        try {
            return Optional.of(new Acceptance(context, key, bugs, packet, trial).write());
        } catch (Halt halt) {
            if (!UNTESTABLE.contains(halt.stop().reason())) {
                throw halt;
            }
            return untested("QA could not write one that shows them ("
                    + Words.line(halt.stop().message(), 300) + ")");
        }
    }

    private Optional<Proof> untested(String why) {
        context.steps()
                .note(
                        key + "/untested",
                        new Note.Notice("No test is locked for the evaluator's bugs: " + why
                                + ". They go to the executor, and the evaluator tries the app again."));
        return Optional.empty();
    }
}
