package dev.setpoint.workflow;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.setpoint.control.Reason;
import dev.setpoint.control.Stop;
import dev.setpoint.journal.Disk;
import dev.setpoint.plan.Depth;
import dev.setpoint.plan.Plan;
import dev.setpoint.plan.SystemModel;
import dev.setpoint.sensor.runner.Project;
import dev.setpoint.sensor.survey.Survey;
import dev.setpoint.settings.PlanFile;
import dev.setpoint.settings.Setting;
import dev.setpoint.workspace.Secrets;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** The phases before any file changes: identification, decomposition and feedforward, and the person's look at the plan. */
record Preparation(Course course, boolean toConsensus) {
    Agenda agenda() throws IOException {
        Context context = course.context;
        Request request = context.request();
        Triage triage = course.triage;
        Agenda agenda = request.inherited().agenda();
        if (agenda == null) {
            SystemModel model = Survey.of(new Project(context.store(), context.start()), triage.checks());
            Plan given = request.plan();
            agenda = Agenda.of(
                    triage.depth(), course.source(), model, given == null ? Plan.of(List.of()) : given, given == null);
            if (triage.depth() == Depth.FULL) {
                context.steps().note("plan/model", Reports.identification(model));
            }
            agenda = given == null ? plan("plan", agenda) : shown("plan", agenda);
        }
        boolean waits = request.inherited().units().isEmpty()
                && (request.planOnly()
                        || context.settings().flag(Setting.PAUSE_AFTER_PLANNING)
                        || context.settings().flag(Setting.SUPERVISED));
        for (int version = 1; waits; version++) {
            String key = "plan/" + version + "/look";
            String changes = awaitLook(key, agenda);
            agenda = edited(key, agenda);
            waits = !changes.isEmpty();
            if (waits) {
                agenda = plan("plan-" + (version + 1), agenda.heeding(changes));
            }
        }
        return agenda;
    }

    private Agenda plan(String key, Agenda before) throws IOException {
        Context context = course.context;
        Planning.Result result = Planning.first(
                course,
                key,
                before,
                course.triage.open(),
                toConsensus ? Consensus.on(context, context.source()) : null);
        if (result.depth() != before.depth()) {
            context.steps()
                    .note(
                            key + "/depth",
                            new Note.Notice(new Triage(
                                            Triage.of(result.depth()),
                                            result.depth() == Depth.QUICK
                                                    ? "the plan turns out to be one unit in one or two existing files"
                                                    : "the plan turns out to need several units, three files or a new one",
                                            List.of(),
                                            false)
                                    .announcement()));
        }
        return shown(
                key,
                Agenda.of(result.depth(), before.source(), before.model(), result.plan(), true)
                        .learning("Found", result.plan().system()));
    }

    private Agenda shown(String key, Agenda agenda) {
        Reports.ofPlan(agenda, agenda.plan())
                .forEach(report -> course.context.steps().note(key + "/" + report.phase(), report));
        return agenda;
    }

    /** Saves the plan for the user to edit. Returns what they want changed; empty once they let it run. */
    private String awaitLook(String key, Agenda agenda) throws IOException {
        Steps steps = course.context.steps();
        Path file = steps.state().folder().planFile();
        course.adopt(key, agenda);
        steps.step(key + "/saved", "", Boolean.class, () -> {
            Disk.replace(file, PlanFile.write(agenda.plan()).getBytes(UTF_8));
            return true;
        });
        return steps.await(
                        key + "/hold",
                        new Stop(
                                Reason.PLAN_READY,
                                "The plan is ready, and no file has changed. Edit it if you like, then resume: " + file
                                        + (toConsensus && agenda.byPlanner()
                                                ? "\nIts decision record: " + file.resolveSibling(Consensus.FILE)
                                                : "")))
                .text();
    }

    private Agenda edited(String key, Agenda agenda) throws IOException {
        Context context = course.context;
        Path file = context.steps().state().folder().planFile();
        Plan plan = context.steps()
                .step(
                        key + "/read",
                        "",
                        Plan.class,
                        () -> Files.exists(file)
                                ? PlanFile.read(
                                        file,
                                        file.toString(),
                                        new Secrets(context.store().host().environment()))
                                : agenda.plan());
        return plan.equals(agenda.plan()) ? agenda : shown(key, agenda.with(plan));
    }
}
