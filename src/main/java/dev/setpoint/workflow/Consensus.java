package dev.setpoint.workflow;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import dev.setpoint.brief.Packet;
import dev.setpoint.brief.PlanReviewBrief;
import dev.setpoint.control.Finding;
import dev.setpoint.control.Words;
import dev.setpoint.journal.Json;
import dev.setpoint.judge.Assessment;
import dev.setpoint.plan.Decision;
import dev.setpoint.plan.Piece;
import dev.setpoint.plan.Plan;
import dev.setpoint.plan.Subgoal;
import dev.setpoint.plan.Violation;
import dev.setpoint.settings.PlanFile;
import dev.setpoint.settings.Setting;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** A plan's dearer sensors: its decision record by code, then the architect, and strictly afterwards the critic. */
record Consensus(Context context, boolean deliberate) {
    static final String FILE = "autopilot-impl.md";

    private static final String CRITERION = "the architect and the critic approve the plan";

    static Consensus on(Context context, String goal) {
        return new Consensus(context, context.settings().flag(Setting.DELIBERATE) || Decision.dangerous(goal));
    }

    String task() {
        return "An architect and a critic will review it, so fill in `decision`"
                + (deliberate ? ", with its `premortem` and `testPlan`." : ".");
    }

    List<Violation> violations(JsonNode answer) {
        return decision(answer)
                .map(decision -> decision.violations(deliberate))
                .orElse(List.of(new Violation("decision", "", "It has no decision record. Fill in `decision`.")));
    }

    private static Optional<Decision> decision(JsonNode answer) {
        return Optional.of(answer.path("decision"))
                .filter(JsonNode::isObject)
                .map(node -> Json.value(node, Decision.class));
    }

    /** The objections to a plan that keeps every rule. It is saved either way, so the user has the last version if they never agree. */
    List<Finding> objections(Call call, Packet packet, Plan plan, JsonNode answer) throws IOException {
        String text = decision(answer).orElseThrow().markdown() + "## Units\n\n````toml\n"
                + PlanFile.write(plan).replaceAll("(?m)^#.*\\R", "").strip() + "\n````\n";
        if (context.bare(context.start())) {
            text += "\nA skeleton and a test runner are set up before the first unit.\n";
        }
        if (plan.units().stream().anyMatch(Subgoal::tested)) {
            text += "\nQA writes the `tests` of each unit, so no unit is for tests.\n";
        }
        List<Finding> objections = new ArrayList<>();
        boolean reviewed = context.has(Piece.PLAN_REVIEW);
        if (reviewed) {
            objections.addAll(ask(call.as(call.key() + "/architect", Panel.ARCHITECT), packet, text, List.of()));
            objections.addAll(ask(
                    call.as(call.key() + "/critic", PlanReviewBrief.CRITIC), packet, text, List.copyOf(objections)));
        }
        String status = !reviewed
                ? "Not reviewed."
                : objections.isEmpty()
                        ? "The architect and the critic approve it."
                        : "**Without consensus.** Open objections:\n\n"
                                + objections.stream()
                                        .map(objection -> "- " + objection.summary())
                                        .collect(joining("\n"));
        context.save(FILE, "# Plan\n\n" + Words.line(plan.goal(), 2000) + "\n\n" + status + "\n\n" + text);
        return objections;
    }

    private List<Finding> ask(Call call, Packet packet, String plan, List<Finding> earlier) throws IOException {
        return Verdict.of(
                        context,
                        call,
                        CRITERION,
                        "the plan",
                        steers -> new PlanReviewBrief(call.role().equals(PlanReviewBrief.CRITIC), packet, plan, earlier)
                                .render())
                .objections();
    }

    /** The critic alone, on a plan that the user brought. */
    void critique(String plan) throws IOException {
        String start = context.start();
        Call call = Call.of(
                "critique/review",
                PlanReviewBrief.CRITIC,
                "plan",
                1,
                context.view(start, start),
                Remit.of("plan review", CRITERION));
        List<Finding> objections = ask(call, context.packet(), plan, List.of());
        Panel.report(
                context,
                new Assessment(start, 1, 1, List.of(), List.of(), List.of(), List.of())
                        .and(
                                objections,
                                List.of(Assessment.Evidence.of(
                                        "the critic approves the plan",
                                        objections.isEmpty(),
                                        "judged, not measured"))));
    }
}
