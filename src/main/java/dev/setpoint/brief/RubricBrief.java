package dev.setpoint.brief;

import static java.util.stream.Collectors.joining;

import dev.setpoint.control.Words;
import dev.setpoint.plan.Rubric;
import dev.setpoint.plan.Scorecard;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** What those who are scored by rubrics, and those who score, are told of them. With no rubric that is nothing. */
public record RubricBrief(List<Rubric> rubrics) {
    private static final int MOST_EXAMPLES = 6;
    private static final int MOST_OF_AN_EXAMPLE = 3000;

    /** The body of a section in the brief of {@code author}. The examples are for the evaluator alone. */
    String forAuthor(String author) {
        String all = rubrics.stream()
                .filter(rubric -> rubric.roles().stream().map(Rubric::authorFor).anyMatch(author::equals))
                .map(RubricBrief::describe)
                .collect(joining("\n\n"));
        return all.isEmpty()
                ? ""
                : "A sceptical reviewer scores it by these rubrics, and work under a pass mark comes back. They are fixed; editing their files changes nothing.\n\n"
                        + all;
    }

    /** What follows an evaluator's brief. It takes at most half of that brief's {@code budget}. */
    public String forEvaluator(int budget) {
        return rubrics.isEmpty() ? "" : scoring(new Sheet("rubric", budget / 2)).render();
    }

    /** The whole brief of an evaluator who scores {@code example}. Its name and its file's could give its scores away. */
    public String calibrating(Rubric.Example example, int budget) {
        return new Sheet("calibration", budget - budget / 2)
                        .say("Goal", example.goal())
                        .say("The work", Sheet.quoted(example.work()))
                        .render()
                + forEvaluator(budget);
    }

    private Sheet scoring(Sheet sheet) {
        return sheet.say("Rubrics", rubrics.stream().map(RubricBrief::describe).collect(joining("\n\n")))
                .shrinking(
                        "How the team scored other work",
                        share -> rubrics.stream()
                                .flatMap(rubric -> spread(rubric, (int) Math.ceil(MOST_EXAMPLES * share)).stream()
                                        .map(example -> describe(rubric, example, (int) (MOST_OF_AN_EXAMPLE * share))))
                                .collect(joining("\n\n")));
    }

    /** At most {@code most} examples, from the worst to the best, so that they show the whole scale. */
    private static List<Rubric.Example> spread(Rubric rubric, int most) {
        List<Rubric.Example> all = rubric.examples().stream()
                .sorted(Comparator.comparingDouble(example -> new Scorecard(rubric, example.scores()).total()))
                .toList();
        return all.size() <= most
                ? all
                : IntStream.range(0, most)
                        .mapToObj(i -> all.get(i * (all.size() - 1) / Math.max(1, most - 1)))
                        .toList();
    }

    private static String describe(Rubric rubric) {
        return "### " + rubric.name() + "\n\n"
                + (rubric.description().isEmpty() ? "" : Sheet.quoted(rubric.description()) + "\n\n")
                + "Each dimension is scored from 0 to " + Rubric.spell(rubric.scale())
                + ". The weighted score must be at least " + Rubric.spell(rubric.pass()) + ".\n\n"
                + Sheet.bullets(rubric.dimensions().stream()
                        .map(dimension -> dimension.name() + " (" + Math.round(100 * rubric.share(dimension)) + "%"
                                + (dimension.pass() > 0 ? ", at least " + Rubric.spell(dimension.pass()) : "") + "): "
                                + dimension.description())
                        .toList());
    }

    private static String describe(Rubric rubric, Rubric.Example example, int room) {
        return "### " + example.name() + "\n\n"
                + Sheet.bullets(Stream.of(
                                example.goal().isEmpty() ? "" : "Goal: " + example.goal(),
                                new Scorecard(rubric, example.scores()).summary(),
                                example.why().isEmpty() ? "" : "Why: " + example.why())
                        .filter(line -> !line.isEmpty())
                        .toList())
                + "\n\n" + Sheet.quoted(Words.head(example.work(), room));
    }
}
