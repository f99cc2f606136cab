package dev.setpoint.plan;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/**
 * How a team scores what no check can measure.
 *
 * @param roles the reviewers that score by it
 * @param scale the best score; the worst is 0
 * @param pass the least weighted score that passes
 */
public record Rubric(
        String name,
        String description,
        List<String> roles,
        double scale,
        double pass,
        List<Dimension> dimensions,
        List<Example> examples) {

    /**
     * One thing that is scored.
     *
     * @param weight relative to the others'
     * @param pass the least score that passes, whatever the others are; 0 if it has no mark of its own
     * @param cappedBy globs of the audit's skills and rules whose findings hold it to half the scale
     */
    public record Dimension(String name, String description, double weight, double pass, List<String> cappedBy) {}

    /**
     * Work that the team has scored.
     *
     * @param goal what it was to achieve; empty if that goes without saying
     * @param scores one for each dimension, in their order
     */
    public record Example(String name, String goal, String work, List<Double> scores, String why) {}

    /** Those of {@code all} that {@code role} scores by. */
    public static List<Rubric> binding(String role, List<Rubric> all) {
        return all.stream().filter(rubric -> rubric.roles.contains(role)).toList();
    }

    /** The role whose work {@code reviewer} judges. */
    public static String authorFor(String reviewer) {
        return switch (reviewer) {
            case "test-reviewer" -> "qa";
            case "plan-reviewer" -> "planner";
            default -> "executor";
        };
    }

    /** Equal for two spellings of one dimension's name. */
    public static String key(String dimension) {
        return dimension.toLowerCase(Locale.ROOT).replaceAll("[\\s_-]+", "");
    }

    /** A number as a person writes it. It is rounded down, so that a score under a mark never reads as the mark. */
    public static String spell(double number) {
        return BigDecimal.valueOf(number)
                .setScale(2, RoundingMode.DOWN)
                .stripTrailingZeros()
                .toPlainString();
    }

    public boolean onScale(double score) {
        return score >= 0 && score <= scale;
    }

    /** The part of the total that {@code dimension} makes up, from 0 to 1. */
    public double share(Dimension dimension) {
        return dimension.weight
                / dimensions.stream().mapToDouble(Dimension::weight).sum();
    }

    public Rubric withoutExample(int index) {
        List<Example> others = new ArrayList<>(examples);
        others.remove(index);
        return new Rubric(name, description, roles, scale, pass, dimensions, List.copyOf(others));
    }
}
