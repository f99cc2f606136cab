package dev.setpoint.workflow;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import dev.setpoint.agent.Answer;
import dev.setpoint.brief.ReviewBrief;
import dev.setpoint.control.Finding;
import dev.setpoint.control.Reason;
import dev.setpoint.control.Stop;
import dev.setpoint.control.Words;
import dev.setpoint.journal.Json;
import dev.setpoint.sensor.syntax.Remark;
import dev.setpoint.workflow.Assessment.Evidence;
import dev.setpoint.workspace.Store;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;

/** Has an independent, read-only reviewer judge a tree that passes its checks but looks suspicious. */
final class Review {
    private static final String ROLE = "code-reviewer";
    private static final String CRITERION = "an independent reviewer finds the change genuine";
    private static final int ASKS = 2;

    private final Steps steps;
    private final Store store;
    private final Request request;
    private final String instructions;
    /** A verdict belongs to the tree that it judged: it is neither carried to another nor asked for twice. */
    private final Map<String, List<Finding>> verdicts = new HashMap<>();

    Review(Steps steps, Store store, Request request, String instructions) {
        this.steps = steps;
        this.store = store;
        this.request = request;
        this.instructions = instructions;
    }

    Assessment of(String key, int attempt, Assessment assessment) throws IOException {
        List<Finding> objections = verdicts.get(assessment.tree());
        if (objections == null) {
            objections = ask(key, attempt, assessment);
            verdicts.put(assessment.tree(), objections);
        }
        String about = Words.some(
                assessment.suspicions().stream().map(Remark::kind).distinct().toList());
        return assessment.and(
                objections,
                List.of(Evidence.of(
                        CRITERION,
                        objections.isEmpty(),
                        (objections.isEmpty() ? "approved" : "rejected") + "; judged, not measured; asked about "
                                + about)));
    }

    private List<Finding> ask(String key, int attempt, Assessment assessment) throws IOException {
        List<String> suspicions = assessment.suspicions().stream()
                .map(remark -> remark.file() + (remark.line() > 0 ? ":" + remark.line() : "") + ": " + remark.message())
                .toList();
        String diff =
                new String(store.diff(request.start().tree(), assessment.tree(), List.of("--patch"), List.of()), UTF_8);
        String brief = new ReviewBrief(request.goal(), suspicions, diff, instructions).render();
        for (int ask = 1; ; ask++) {
            Answer answer = steps.turn(
                            key + "/review-" + ask, ROLE, attempt, assessment.tree(), brief, ReviewBrief.schema())
                    .answer();
            Optional<List<Finding>> verdict =
                    answer.ending() == Answer.Ending.DONE ? read(answer.text()) : Optional.empty();
            if (verdict.isPresent()) {
                return verdict.get();
            }
            if (ask % ASKS == 0) {
                steps.await(
                        key + "/review-" + ask + "/again",
                        new Stop(
                                Reason.NO_VERDICT,
                                "The checks pass, but the change needs a review (" + Words.line(suspicions.get(0), 200)
                                        + "), and the " + ROLE
                                        + " gave no valid verdict. Read the diff yourself, or resume to ask again."));
            }
        }
    }

    /** The objections in an answer; nothing if it holds no verdict. Prose or a code fence may surround the JSON. */
    static Optional<List<Finding>> read(String text) {
        List<JsonNode> verdicts = Pattern.compile("\\{\\s*\"")
                .matcher(text)
                .results()
                .limit(200)
                .map(open -> Json.lenient(text.substring(open.start())))
                .filter(node -> node.has("verdict"))
                .toList();
        if (verdicts.stream().map(node -> node.path("verdict")).distinct().count() != 1) {
            return Optional.empty();
        }
        JsonNode answer = verdicts.get(verdicts.size() - 1);
        List<Finding> findings = answer.path("findings")
                .valueStream()
                .map(found -> Finding.of(
                                Finding.Kind.REJECTED,
                                "the reviewer objects",
                                found.path("message").asText(),
                                CRITERION)
                        .at(found.path("file").asText(""), found.path("line").asInt()))
                .toList();
        return switch (answer.path("verdict").asText()) {
            case "approve" ->
                Optional.of(List.<Finding>of())
                        .filter(none -> answer.path("findings").isArray());
            case "reject" ->
                Optional.of(
                        findings.isEmpty()
                                ? List.of(Finding.of(
                                        Finding.Kind.REJECTED, "the reviewer objects", "it gave no reason", CRITERION))
                                : findings);
            default -> Optional.empty();
        };
    }
}
