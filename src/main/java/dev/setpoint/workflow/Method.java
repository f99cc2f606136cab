package dev.setpoint.workflow;

import dev.setpoint.control.Stop;
import dev.setpoint.plan.Stage;
import dev.setpoint.plan.Workflow;
import dev.setpoint.settings.Setting;
import dev.setpoint.settings.Settings;
import dev.setpoint.workspace.Store;
import java.io.IOException;
import java.util.List;

/** A run from its first line to its last: the stages of its workflow in order, and then each later instruction. */
public final class Method {
    private Method() {}

    /** Returns only if the run converged; every other ending is a {@link Halt}. */
    public static Stop run(Request request, Settings settings, Steps steps, Store store) throws IOException {
        Context context = Context.of(request, settings, steps, store);
        Triage triage = Triage.of(context);
        steps.note("workflow", new Note.Notice(triage.announcement()));
        Course course = new Course(context, triage);
        Workflow workflow = triage.workflow();
        run(course, workflow.stages(), "");
        for (int number = 1; workflow.changes() && steps.steer(number).isPresent(); number++) {
            new Amendment(course, number, steps.steer(number).orElseThrow()).carryOut();
            run(course, workflow.tail(), "-steer-" + number);
        }
        return course.conclusion();
    }

    private static void run(Course course, List<Stage> stages, String suffix) throws IOException {
        for (int i = 0; i < stages.size(); i++) {
            Stage stage = stages.get(i);
            Pipeline.enter(course, stage, suffix);
            run(course, stage, suffix, i == stages.size() - 1);
        }
    }

    private static void run(Course course, Stage stage, String suffix, boolean last) throws IOException {
        Finishing finishing = new Finishing(course, suffix, last);
        switch (stage.kind()) {
            case INTAKE, INTERVIEW, EXPANSION -> {}
            case PLAN, CONSENSUS ->
                course.adopt("plan", new Preparation(course, stage.kind() == Stage.Kind.CONSENSUS).agenda());
            case FIX -> finishing.fix();
            case EXECUTE, GATED -> {
                Scaffold.ifNeeded(course);
                Convergence.reach(course, suffix, last);
            }
            case QA -> finishing.stabilise("qa");
            case VERIFY ->
                finishing.validate("verify", Panel.of(course, List.of(Panel.ARCHITECT)), Setting.MAX_RALPH_ITERATIONS);
            case VALIDATION -> finishing.validate("validation", Panel.ofThree(course), Setting.MAX_VALIDATION_ROUNDS);
            case COMMAND -> finishing.command(stage.command());
            case REVIEW -> Panel.ofThree(course).report();
            case CRITIQUE ->
                Consensus.on(course.context, "")
                        .critique(course.context.request().given().draft());
        }
    }
}
