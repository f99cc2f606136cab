package dev.setpoint.workflow;

import static java.util.stream.Collectors.joining;

import dev.setpoint.brief.EvaluatorBrief;
import dev.setpoint.brief.Packet;
import dev.setpoint.control.Finding;
import dev.setpoint.judge.Assessment;
import dev.setpoint.judge.FrontEndGate;
import dev.setpoint.plan.Glob;
import dev.setpoint.plan.Piece;
import dev.setpoint.plan.Rubric;
import dev.setpoint.sensor.audit.Audit;
import dev.setpoint.sensor.audit.Auditors;
import dev.setpoint.sensor.audit.Defect;
import dev.setpoint.sensor.audit.SkillReading;
import dev.setpoint.sensor.runner.Project;
import dev.setpoint.workspace.Change;
import java.io.IOException;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;

/** Has the evaluator use the running app. What the audit newly finds against a dimension caps its score, whatever the model says. */
record Evaluation(Context context, Call call, Function<List<String>, Packet> packet) {
    static final String STARTED = "Setpoint starts a Vite or Next project, or a static index.html.";

    private static final String CRITERION = "the evaluator passes the running app";
    private static final int MOST_SHOWN = 5;

    Verdict of(List<String> criteria, Assessment checked) throws IOException {
        if (context.app(checked.tree()).isEmpty()) {
            throw Tour.unverified("No app was found. " + STARTED
                    + " For any other, set `app_command` in setpoint.toml and start again.");
        }
        Audit audit = context.has(Piece.AUDIT)
                ? context.steps().audit(call.key() + "/audit", checked.tree(), FrontEndGate.skills(context.settings()))
                : new Audit(List.of(), "", false);
        if (audit.broken()
                && audit.pages().isEmpty()
                && audit.with(SkillReading.Status.NOT_RUN).stream().anyMatch(Evaluation::browsed)) {
            String trouble = audit.with(SkillReading.Status.NOT_RUN).getFirst().note();
            Finding down = Finding.of(
                    Finding.Kind.BROKEN, "the app", trouble.lines().findFirst().orElse(""), CRITERION);
            return new Verdict(List.of(down.showing(trouble)), List.of(), false, List.of());
        }
        List<Defect> defects = new FrontEndGate(
                        context.steps(), new Project(context.store(), context.start()), context.settings())
                .blamed(audit);
        List<String> measured = Stream.concat(
                        checked.measured().stream(), defects.stream().map(Evaluation::describe))
                .toList();
        List<String> changed = context
                .store()
                .changes(call.view().head(), call.view().shown(context.store()))
                .stream()
                .map(Change::path)
                .filter(context.tests().negate())
                .toList();
        return Verdict.of(
                context,
                call.browsing(),
                CRITERION,
                CRITERION,
                steers -> new EvaluatorBrief(packet.apply(steers), criteria, changed, measured).render(),
                Rubric.binding(call.role(), context.rubrics()),
                ballot -> ballot.capped(dimension -> defects.stream()
                        .filter(defect ->
                                Stream.of(defect.skill(), defect.rule()).anyMatch(Glob.anyOf(dimension.cappedBy())))
                        .limit(MOST_SHOWN)
                        .map(defect -> "Capped by " + describe(defect))
                        .collect(joining("\n"))));
    }

    private static boolean browsed(SkillReading reading) {
        return Auditors.named(List.of(reading.skill())).getFirst().browses();
    }

    private static String describe(Defect defect) {
        return defect.skill() + ", at " + defect.place().name() + ": " + defect.message() + " " + defect.lead();
    }
}
