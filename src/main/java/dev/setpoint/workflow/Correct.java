package dev.setpoint.workflow;

import dev.setpoint.control.Halt;
import dev.setpoint.control.Loop;
import dev.setpoint.control.Observation;
import dev.setpoint.control.Reason;
import dev.setpoint.control.Stop;
import dev.setpoint.plan.Check;
import dev.setpoint.settings.Setting;
import dev.setpoint.settings.Settings;
import dev.setpoint.workspace.Pool;
import java.io.IOException;

/** The {@code correct} workflow: a check fails, and an executor is steered until it passes. */
public final class Correct {
    private Correct() {}

    /** Returns only if the run converged; every other ending is a {@link Halt}. */
    public static Stop run(Request request, Settings settings, Steps steps, Pool pool) throws IOException {
        Baseline baseline =
                new Baseline(steps, request.start().tree(), request.checks(), settings.duration(Setting.CHECK_TIMEOUT));
        baseline.requireUsable();
        Check failing = request.checks().stream()
                .filter(check ->
                        check.duty() == Check.Duty.TARGET && baseline.of(check).failing())
                .findFirst()
                .orElseThrow(
                        () -> Reason.NOTHING_FAILS.halt(
                                "`" + request.checks().get(0).command() + "` passes already ("
                                        + baseline.of(request.checks().get(0)).summary()
                                        + "), so it can't show that the goal was reached. Add a test that fails without the change, or name another --check."));
        steps.note(
                "workflow",
                new Note.Notice("Workflow: correct, because `" + failing.command() + "` fails at the start: "
                        + baseline.of(failing).summary() + "."));

        Unit unit = new Unit("fix", request, settings, steps, pool, baseline);
        Observation<Assessment> start = unit.start();
        if (!start.clean()) {
            new Loop(settings.count(Setting.MAX_ATTEMPTS), settings.flag(Setting.SUPERVISED))
                    .run(unit, start, request.inherited().attempts());
        }
        return new Stop(
                Reason.CHECKS_PASS, "The checks pass on this exact tree, and none was weakened without approval.");
    }
}
