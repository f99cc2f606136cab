package dev.setpoint.plan;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.function.Predicate;

/**
 * One piece of work's scores under one rubric, and what follows from them.
 *
 * @param scores one for each dimension, in their order
 */
public record Scorecard(Rubric rubric, List<Double> scores) {
    private static final double PRECISION = 1e9;

    /** The weighted mean, without the binary error that would put a score at its mark just under it. */
    public double total() {
        double sum = rubric.dimensions().stream()
                .mapToDouble(dimension -> rubric.share(dimension) * of(dimension))
                .sum();
        return Math.rint(sum * PRECISION) / PRECISION;
    }

    public double of(Rubric.Dimension dimension) {
        return scores.get(rubric.dimensions().indexOf(dimension));
    }

    /** With no more than half the scale for each dimension that has a measured failure. */
    public Scorecard capped(Predicate<Rubric.Dimension> failing) {
        return new Scorecard(
                rubric,
                rubric.dimensions().stream()
                        .map(dimension ->
                                failing.test(dimension) ? Math.min(of(dimension), rubric.scale() / 2) : of(dimension))
                        .toList());
    }

    public boolean passes() {
        return blockers().isEmpty();
    }

    /** The dimensions under their own mark and, if the total is under the rubric's, those that pull it there. */
    public List<Rubric.Dimension> blockers() {
        boolean low = total() < rubric.pass();
        return rubric.dimensions().stream()
                .filter(dimension -> of(dimension) < dimension.pass() || (low && of(dimension) < rubric.pass()))
                .toList();
    }

    /** Why {@code blocker} is one. */
    public String shortfall(Rubric.Dimension blocker) {
        return blocker.name() + " scored " + Rubric.spell(of(blocker)) + " of " + Rubric.spell(rubric.scale())
                + (of(blocker) < blocker.pass()
                        ? ", under its pass mark of " + Rubric.spell(blocker.pass())
                        : ", which holds the weighted score at " + Rubric.spell(total()) + ", under the pass mark of "
                                + Rubric.spell(rubric.pass()));
    }

    /** Such as "clarity 8, craft 6". */
    public String each() {
        return rubric.dimensions().stream()
                .map(dimension -> dimension.name() + " " + Rubric.spell(of(dimension)))
                .collect(joining(", "));
    }

    public String summary() {
        return "Rubric " + rubric.name() + (passes() ? " passed: " : " failed: ") + Rubric.spell(total()) + " of "
                + Rubric.spell(rubric.scale()) + ", pass mark " + Rubric.spell(rubric.pass()) + " (" + each() + ")";
    }
}
