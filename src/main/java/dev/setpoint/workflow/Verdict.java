package dev.setpoint.workflow;

import com.fasterxml.jackson.databind.JsonNode;
import dev.setpoint.agent.Answer;
import dev.setpoint.control.Finding;
import dev.setpoint.control.Reason;
import dev.setpoint.control.Stop;
import dev.setpoint.control.Words;
import dev.setpoint.settings.Setting;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/**
 * What independent, read-only reviewers said of one tree.
 *
 * @param objections none if they approve
 * @param dissent what the outvoted samples said
 */
record Verdict(List<Finding> objections, List<String> dissent) {
    private static final int ASKS = 2;

    /** Asks as many times as the settings say. Only a majority approves. */
    static Verdict of(
            Context context, Steps.Call call, String criterion, String why, Function<List<String>, String> brief)
            throws IOException {
        List<List<Finding>> samples = new ArrayList<>();
        while (samples.size() < context.settings().count(Setting.REVIEW_SAMPLES)) {
            samples.add(ask(context, call, samples.isEmpty() ? "" : "." + (samples.size() + 1), criterion, why, brief));
        }
        long approvals = samples.stream().filter(List::isEmpty).count();
        List<Finding> objections =
                samples.stream().flatMap(List::stream).distinct().toList();
        return 2 * approvals > samples.size()
                ? new Verdict(
                        List.of(),
                        objections.stream()
                                .map(objection -> "Dissent: " + objection.summary())
                                .toList())
                : new Verdict(
                        objections,
                        approvals == 0
                                ? List.of()
                                : List.of("Dissent: " + approvals + " of " + samples.size() + " approved"));
    }

    private static List<Finding> ask(
            Context context,
            Steps.Call call,
            String sample,
            String criterion,
            String why,
            Function<List<String>, String> brief)
            throws IOException {
        for (int ask = 1; ; ask++) {
            String key = call.key() + sample + "-" + ask;
            String again = ask == 1 ? "" : "Your last answer held no valid verdict.\n";
            Answer answer = context.steps()
                    .turn(
                            new Steps.Call(key, call.role(), call.unit(), call.attempt(), call.view()),
                            brief.andThen(text -> text + again))
                    .answer();
            Optional<List<Finding>> verdict =
                    answer.ending() == Answer.Ending.DONE ? read(answer.text(), criterion) : Optional.empty();
            if (verdict.isPresent()) {
                return verdict.get();
            }
            if (ask % ASKS == 0) {
                context.steps()
                        .await(
                                key + "/again",
                                new Stop(
                                        Reason.NO_VERDICT,
                                        "The work needs a review (" + Words.line(why, 200) + "), and the " + call.role()
                                                + " gave no valid verdict. Read the diff yourself, or resume to ask again."));
            }
        }
    }

    /** The objections in an answer; nothing if it holds no verdict, or two that differ. */
    private static Optional<List<Finding>> read(String text, String criterion) {
        List<JsonNode> verdicts = Reply.objects(text, "verdict");
        if (verdicts.stream().map(node -> node.path("verdict")).distinct().count() != 1) {
            return Optional.empty();
        }
        JsonNode answer = verdicts.get(verdicts.size() - 1);
        List<Finding> findings = answer.path("findings")
                .valueStream()
                .map(found -> objection(found.path("message").asText(), criterion)
                        .at(found.path("file").asText(""), found.path("line").asInt()))
                .toList();
        return switch (answer.path("verdict").asText()) {
            case "approve" ->
                Optional.of(List.<Finding>of())
                        .filter(none -> answer.path("findings").isArray());
            case "reject" ->
                Optional.of(findings.isEmpty() ? List.of(objection("it gave no reason", criterion)) : findings);
            default -> Optional.empty();
        };
    }

    private static Finding objection(String message, String criterion) {
        return Finding.of(Finding.Kind.REJECTED, "the reviewer objects", message, criterion);
    }
}
