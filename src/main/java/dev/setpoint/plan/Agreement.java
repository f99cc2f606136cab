package dev.setpoint.plan;

import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.function.Predicate;
import java.util.function.ToDoubleFunction;

/**
 * How far an evaluator's scores are from the team's.
 *
 * @param subject a dimension, or {@link #OVERALL}
 * @param difference the mean absolute difference
 * @param bias the mean difference; above 0 where the evaluator is the more lenient
 * @param agreed on how many examples both fall on the same side of the pass mark
 */
public record Agreement(String subject, double difference, double bias, int agreed, int examples) {
    public static final String OVERALL = "overall";

    /** One example, as each side scored it. */
    public record Pair(String example, Scorecard team, Scorecard evaluator) {}

    /** One dimension of one example, on which they differ. */
    public record Gap(String example, String dimension, double team, double evaluator) {
        double size() {
            return Math.abs(evaluator - team);
        }
    }

    /** Of the weighted score, and of passing every mark. There must be a pair. */
    public static Agreement overall(List<Pair> pairs) {
        return of(OVERALL, pairs, Scorecard::total, Scorecard::passes);
    }

    /** A dimension with no mark of its own is held to the rubric's. */
    public static Agreement on(Rubric.Dimension dimension, List<Pair> pairs) {
        return of(
                dimension.name(),
                pairs,
                card -> card.of(dimension),
                card -> card.of(dimension)
                        >= (dimension.pass() > 0
                                ? dimension.pass()
                                : card.rubric().pass()));
    }

    private static Agreement of(
            String subject, List<Pair> pairs, ToDoubleFunction<Scorecard> score, Predicate<Scorecard> passes) {
        double[] differences = pairs.stream()
                .mapToDouble(pair -> score.applyAsDouble(pair.evaluator) - score.applyAsDouble(pair.team))
                .toArray();
        return new Agreement(
                subject,
                rounded(Arrays.stream(differences).map(Math::abs).average().orElseThrow()),
                rounded(Arrays.stream(differences).average().orElseThrow()),
                (int) pairs.stream()
                        .filter(pair -> passes.test(pair.team) == passes.test(pair.evaluator))
                        .count(),
                pairs.size());
    }

    private static double rounded(double value) {
        return Math.round(value * 100) / 100.0;
    }

    /** Every difference, the widest first. */
    public static List<Gap> gaps(List<Pair> pairs) {
        return pairs.stream()
                .flatMap(pair -> pair.team.rubric().dimensions().stream()
                        .map(dimension -> new Gap(
                                pair.example, dimension.name(), pair.team.of(dimension), pair.evaluator.of(dimension))))
                .filter(gap -> gap.size() > 0)
                .sorted(Comparator.comparingDouble(Gap::size).reversed())
                .toList();
    }
}
