package dev.setpoint.workflow;

import dev.setpoint.control.Halt;
import dev.setpoint.control.Outcome;
import dev.setpoint.control.Stop;
import dev.setpoint.plan.Stage;
import dev.setpoint.plan.Workflow;
import dev.setpoint.settings.Setting;
import dev.setpoint.settings.Settings;
import dev.setpoint.workspace.Store;
import java.io.IOException;
import java.util.List;
import java.util.Optional;

/** A run from its first line to its last: the stages of its workflow in order, and then each later instruction. */
public final class Method {
    private Method() {}

    /** Returns only if the run converged; every other ending is a {@link Halt}. */
    public static Stop run(Request request, Settings settings, Steps steps, Store store) throws IOException {
        Context context = Context.of(request, settings, steps, store);
        if (context.sprints()) {
            Tour.requireBrowser(context);
        }
        Triage triage = Triage.of(context);
        steps.note("workflow", new Note.Notice(triage.announcement()));
        Course course = new Course(context, triage);
        Workflow workflow = triage.workflow();
        Optional.ofNullable(request.inherited().agenda())
                .ifPresent(agenda -> agenda.steers().forEach((number, units) -> {
                    if (units == 0) {
                        new Amendment(course, number, steps.steer(number).orElseThrow()).requireFollowed();
                    }
                }));
        boolean stuck = stuck(course, 1, () -> run(course, workflow.stages(), ""));
        for (int number = 1; workflow.changes() && steps.steer(number).isPresent(); number++) {
            Amendment amendment =
                    new Amendment(course, number, steps.steer(number).orElseThrow());
            boolean before = stuck;
            stuck = stuck(course, number + 1, () -> {
                amendment.carryOut(before);
                run(course, workflow.tail(), "-steer-" + amendment.number());
            });
        }
        return course.conclusion();
    }

    private interface Pass {
        void run() throws IOException;
    }

    /** Runs a pass. If it stops short where the instruction of number {@code next} has arrived, that may be what frees it. */
    private static boolean stuck(Course course, int next, Pass pass) throws IOException {
        try {
            pass.run();
            return false;
        } catch (Halt halt) {
            // Only a stop that awaits a reply comes again in a replay, and at the same place.
            boolean repeats = !halt.waits().isEmpty()
                    && halt.waits().stream()
                            .allMatch(wait ->
                                    wait.key().endsWith("/hold") && wait.stop().outcome() == Outcome.NOT_CONVERGED)
                    && halt.waits().getFirst().stop().reason() == halt.stop().reason();
            if (repeats
                    && course.plan()
                            .filter(agenda ->
                                    agenda.byPlanner() && !agenda.steers().containsKey(next))
                            .isPresent()
                    && course.context.steps().steer(next).isPresent()) {
                return true;
            }
            throw halt;
        }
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
            case INTAKE, INTERVIEW, EXPANSION -> Inception.run(course, stage.kind());
            case PLAN, CONSENSUS ->
                course.adopt("plan", new Preparation(course, stage.kind() == Stage.Kind.CONSENSUS).agenda());
            case FIX -> finishing.fix();
            case EXECUTE, GATED, SPRINT -> {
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
