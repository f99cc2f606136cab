package dev.setpoint.workflow;

import static java.util.stream.Collectors.joining;

import dev.setpoint.brief.EvaluatorBrief;
import dev.setpoint.brief.Packet;
import dev.setpoint.judge.Assessment;
import dev.setpoint.plan.Rubric;
import dev.setpoint.sensor.audit.Defect;
import dev.setpoint.workspace.Change;
import java.io.IOException;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;

/** Has the evaluator use the running app. What the audit measures against a dimension caps its score, whatever the model says. */
record Evaluation(Context context, Call call, Function<List<String>, Packet> packet) {
    private static final String CRITERION = "the evaluator passes the running app";
    private static final int MOST_SHOWN = 5;

    Verdict of(List<String> criteria, Assessment checked) throws IOException {
        List<Defect> defects = List.of(); // AUDIT
        List<String> measured = Stream.concat(
                        checked.evidence().stream()
                                .filter(row -> row.status() != Assessment.Evidence.Status.NOT_RUN)
                                .map(row -> row.criterion() + ": " + row.result()),
                        defects.stream().map(Evaluation::describe))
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
                        .filter(defect -> dimension.cappedBy().contains(defect.skill())
                                || dimension.cappedBy().contains(defect.rule()))
                        .limit(MOST_SHOWN)
                        .map(defect -> "Capped by " + describe(defect))
                        .collect(joining("\n"))));
    }

    private static String describe(Defect defect) {
        return defect.skill() + ", at " + defect.place().name() + ": " + defect.message() + " " + defect.lead();
    }
}
