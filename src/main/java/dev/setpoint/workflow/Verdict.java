package dev.setpoint.workflow;

import com.fasterxml.jackson.databind.JsonNode;
import dev.setpoint.agent.Answer;
import dev.setpoint.agent.Cast;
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
 * @param selfAttested whether the host submitted it, so that nothing shows who gave it
 */
record Verdict(List<Finding> objections, List<String> dissent, boolean selfAttested) {
    private static final int ASKS = 2;

    /** Asks as many times as the settings say. Only a majority approves. */
    static Verdict of(Context context, Call call, String criterion, String why, Function<List<String>, String> brief)
            throws IOException {
        List<Verdict> samples = new ArrayList<>();
        while (samples.size() < context.settings().count(Setting.REVIEW_SAMPLES)) {
            samples.add(ask(context, call, samples.isEmpty() ? "" : "." + (samples.size() + 1), criterion, why, brief));
        }
        long approvals =
                samples.stream().filter(sample -> sample.objections.isEmpty()).count();
        boolean attested = samples.stream().anyMatch(Verdict::selfAttested);
        List<Finding> objections = samples.stream()
                .flatMap(sample -> sample.objections.stream())
                .distinct()
                .toList();
        return 2 * approvals > samples.size()
                ? new Verdict(
                        List.of(),
                        objections.stream()
                                .map(objection -> "Dissent: " + objection.summary())
                                .toList(),
                        attested)
                : new Verdict(
                        objections,
                        approvals == 0
                                ? List.of()
                                : List.of("Dissent: " + approvals + " of " + samples.size() + " approved"),
                        attested);
    }

    private static Verdict ask(
            Context context,
            Call call,
            String sample,
            String criterion,
            String why,
            Function<List<String>, String> brief)
            throws IOException {
        for (int ask = 1; ; ask++) {
            String key = call.key() + sample + "-" + ask;
            String again = ask == 1 ? "" : "Your last answer held no valid verdict.\n";
            Steps.Work work = context.steps().turn(call.under(key), brief.andThen(text -> text + again));
            Answer answer = work.answer();
            Optional<List<Finding>> verdict =
                    answer.ending() == Answer.Ending.DONE ? read(answer.text(), criterion) : Optional.empty();
            if (verdict.isPresent()) {
                return new Verdict(verdict.get(), List.of(), work.by().equals(Cast.HOST));
            }
            if (ask % ASKS == 0 || answer.trouble().filter(Stop::pleads).isPresent()) {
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
