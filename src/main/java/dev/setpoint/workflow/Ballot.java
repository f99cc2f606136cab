package dev.setpoint.workflow;

import com.fasterxml.jackson.databind.JsonNode;
import dev.setpoint.agent.Answer;
import dev.setpoint.control.Finding;
import dev.setpoint.control.Words;
import dev.setpoint.plan.Rubric;
import dev.setpoint.plan.Scorecard;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * One reviewer's answer, read.
 *
 * @param approves its word, which the scores can overrule
 * @param cards one for each rubric that binds it
 * @param reasons why it gave each score, by the dimension's {@link Rubric#key}
 */
public record Ballot(boolean approves, List<Point> points, List<Scorecard> cards, Map<String, String> reasons) {
    /** How often a reviewer is asked before it counts as having no valid verdict. */
    public static final int ASKS = 2;

    /**
     * A finding as it was given, with nothing checked.
     *
     * @param reproduce a command that is said to fail while the fault is there; empty if there is none
     */
    public record Point(String message, String file, int line, String reproduce) {}

    /** Nothing if the answer holds no verdict, or two that differ, or lacks a score on the scale for any dimension. */
    public static Optional<Ballot> in(Answer answer, List<Rubric> rubrics) {
        List<JsonNode> verdicts = Reply.objects(answer.text(), "verdict");
        if (answer.ending() != Answer.Ending.DONE
                || verdicts.stream()
                                .map(node -> node.path("verdict"))
                                .distinct()
                                .count()
                        != 1) {
            return Optional.empty();
        }
        JsonNode json = verdicts.getLast();
        String word = json.path("verdict").asText();
        boolean approves = word.equals("approve") && json.path("findings").isArray();
        List<JsonNode> given = json.path("scores").valueStream().toList();
        List<Scorecard> cards =
                rubrics.stream().flatMap(rubric -> card(rubric, given).stream()).toList();
        if (!(approves || word.equals("reject")) || cards.size() < rubrics.size()) {
            return Optional.empty();
        }
        Map<String, String> reasons = new HashMap<>();
        given.forEach(
                score -> reasons.put(dimension(score), score.path("reason").asText("")));
        List<Point> points = json.path("findings")
                .valueStream()
                .map(found -> new Point(
                        found.path("message").asText(),
                        found.path("file").asText("").strip(),
                        found.path("line").asInt(),
                        found.path("reproduce").asText("").strip()))
                .toList();
        return Optional.of(new Ballot(approves, points, cards, reasons));
    }

    /** What a reviewer is told after an answer that could not be read. */
    public static String again(List<Rubric> rubrics) {
        return "Your last answer held no valid verdict."
                + (rubrics.isEmpty()
                        ? ""
                        : " It needs one score for every dimension, as a number on the rubric's scale.")
                + "\n";
    }

    private static Optional<Scorecard> card(Rubric rubric, List<JsonNode> given) {
        List<Double> scores = new ArrayList<>();
        for (Rubric.Dimension dimension : rubric.dimensions()) {
            List<Double> values = given.stream()
                    .filter(score -> dimension(score).equals(Rubric.key(dimension.name())))
                    .map(score ->
                            score.path("score").isNumber() ? score.path("score").asDouble() : Double.NaN)
                    .distinct()
                    .toList();
            if (values.size() != 1 || !rubric.onScale(values.getFirst())) {
                return Optional.empty();
            }
            scores.add(values.getFirst());
        }
        return Optional.of(new Scorecard(rubric, scores));
    }

    private static String dimension(JsonNode score) {
        return Rubric.key(score.path("dimension").asText());
    }

    /** {@code failures} gives what was measured against a dimension; empty if nothing was. */
    Ballot capped(Function<Rubric.Dimension, String> failures) {
        Map<String, String> why = new HashMap<>(reasons);
        cards.stream()
                .flatMap(card -> card.rubric().dimensions().stream())
                .filter(dimension -> !failures.apply(dimension).isEmpty())
                .forEach(dimension -> why.merge(
                        Rubric.key(dimension.name()),
                        failures.apply(dimension),
                        (said, measured) -> measured + "\n" + said));
        return new Ballot(
                approves,
                points,
                cards.stream()
                        .map(card -> card.capped(
                                dimension -> !failures.apply(dimension).isEmpty()))
                        .toList(),
                why);
    }

    Stream<Note.Reviewed.Scores> scores() {
        return cards.stream()
                .map(card -> new Note.Reviewed.Scores(
                        card.rubric().name(),
                        card.total(),
                        card.rubric().pass(),
                        card.rubric().scale(),
                        card.passes(),
                        card.rubric().dimensions().stream()
                                .map(dimension -> new Note.Reviewed.Score(
                                        dimension.name(),
                                        card.of(dimension),
                                        card.blockers().contains(dimension),
                                        Words.line(reasons.getOrDefault(Rubric.key(dimension.name()), ""), 300)))
                                .toList()));
    }

    /** High scores don't lift a rejection, and an approval doesn't lift a low score. */
    boolean passes() {
        return approves && cards.stream().allMatch(Scorecard::passes);
    }

    /** A finding for each dimension that fails a rubric. */
    List<Finding> shortfalls(String criterion) {
        return cards.stream()
                .flatMap(card -> card.blockers().stream()
                        .map(dimension -> Finding.of(
                                        Finding.Kind.REJECTED,
                                        Finding.REVIEWER + "'s score in "
                                                + card.rubric().name(),
                                        card.shortfall(dimension),
                                        criterion)
                                .showing(Words.head(reasons.getOrDefault(Rubric.key(dimension.name()), ""), 1000))))
                .toList();
    }
}
