package dev.setpoint.workflow;

import dev.setpoint.control.Loop;
import dev.setpoint.control.Observation;
import dev.setpoint.control.Reason;
import dev.setpoint.control.Stop;
import dev.setpoint.journal.Json;
import dev.setpoint.judge.Assessment;
import dev.setpoint.judge.Proof;
import dev.setpoint.plan.Check;
import dev.setpoint.plan.Piece;
import dev.setpoint.settings.Setting;
import java.io.IOException;

/**
 * The stages that work on the result as a whole. Each is the one loop, with an executor, other sensors and another cap.
 *
 * @param suffix tells this pass from the run's others
 * @param last whether no stage follows
 */
record Finishing(Course course, String suffix, boolean last) {
    private static final String TO_AN_EXECUTOR = "send the findings to an executor";

    /** A check fails, and an executor is steered until it passes. */
    void fix() throws IOException {
        Context context = course.context;
        int attempts = context.request().inherited().attempts();
        Whole whole = course.whole("fix", "execution", Whole.Scrutiny.of(last));
        course.steer(
                whole,
                course.untouched() ? whole.untouched(course.tree()) : course.takeUp(whole, attempts),
                course.attempts(),
                attempts);
    }

    /** Measures the result, and has whatever is unstable repaired. */
    void stabilise(String id) throws IOException {
        Whole whole = course.whole(id + suffix, id, new Whole.Scrutiny(last, last, course.panel()));
        if (course.gated()) {
            whole.reviewAnyChangeTo(course.tree());
        }
        whole.bounds.add(
                (course.plan().isPresent() ? "Each unit met its own criteria; now the whole is measured. " : "")
                        + "Mend what fails now, and build nothing new.");
        Observation<Assessment> first = course.takeUp(whole, 0);
        if (!first.clean()) {
            whole.signal(0, first, TO_AN_EXECUTOR);
        }
        course.steer(whole, first, rounds(course.context.settings().count(Setting.MAX_QA_CYCLES)), 0);
    }

    /** The cap counts the panel's sittings, so there is one fix fewer. */
    void validate(String id, Panel panel, Setting cap) throws IOException {
        if (panel.roles().isEmpty() && !course.triage.workflow().builds()) {
            throw Panel.nobody();
        }
        course.seat(panel);
        Whole whole = course.whole(id + suffix, "validation", new Whole.Scrutiny(last, last, course.panel()));
        whole.bounds.add(
                "The work is built. Mend what the reviewers or the checks found, and nothing else; all of it is then reviewed again.");
        Observation<Assessment> first = course.takeUp(whole, 0);
        whole.signal(0, first, first.clean() ? "none: accepted" : TO_AN_EXECUTOR);
        int fixes = course.context.settings().count(cap) - 1;
        if (fixes == 0 && !first.clean()) {
            whole.hold(
                    0,
                    new Stop(
                            Reason.MAX_ROUNDS,
                            "1 round did not converge. Blocked by "
                                    + first.findings().getFirst().summary()));
        }
        course.steer(whole, first, rounds(Math.max(1, fixes)), 0);
    }

    /** The user's own command must pass from here on. */
    void command(String command) throws IOException {
        String id = "command-" + Json.hash(command).substring(0, 6);

        course.require(Proof.Claim.measured(
                id,
                "your own stage",
                new Check(command, "", Check.Duty.TARGET),
                course.ground().start()));
        stabilise(id);
    }

    private Loop rounds(int cap) {
        return new Loop(cap, course.context.waitsOnRed(), true, course.context.has(Piece.RESET));
    }
}
