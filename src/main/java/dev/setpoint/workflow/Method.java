package dev.setpoint.workflow;

import dev.setpoint.control.Reason;
import dev.setpoint.control.Stop;
import dev.setpoint.plan.Depth;
import dev.setpoint.settings.Settings;
import dev.setpoint.workspace.Store;
import java.io.IOException;

/** A run from its first line to its last: the depth, the phases that it calls for, and then each later instruction. */
public final class Method {
    private Method() {}

    /** Returns only if the run converged; every other ending is a {@link Halt}. */
    public static Stop run(Request request, Settings settings, Steps steps, Store store) throws IOException {
        Context context = Context.of(request, settings, steps, store);
        Triage triage = Triage.of(context);
        steps.note("workflow", new Note.Notice(triage.announcement()));
        Course course = new Course(context, triage.checks());
        if (triage.depth() == Depth.CORRECT) {
            course.correct();
        } else {
            course.adopt("plan", new Preparation(course, triage).agenda());
            Scaffold.ifNeeded(course);
            Convergence.reach(course, "");
        }
        for (int number = 1; steps.steer(number).isPresent(); number++) {
            new Amendment(course, number, steps.steer(number).orElseThrow()).carryOut();
        }
        return new Stop(
                Reason.CHECKS_PASS,
                course.terms().proof().judged().isEmpty()
                        ? "The checks pass on this exact tree, and none was weakened without approval."
                        : "On this exact tree a reviewer approved what has no check, no check fails, and none was weakened without approval.");
    }
}
