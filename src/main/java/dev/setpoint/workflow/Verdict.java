package dev.setpoint.workflow;

import dev.setpoint.agent.Cast;
import dev.setpoint.brief.RubricBrief;
import dev.setpoint.control.Finding;
import dev.setpoint.control.Reason;
import dev.setpoint.control.Stop;
import dev.setpoint.control.Words;
import dev.setpoint.plan.Rubric;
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
 * @param dissent notes for the evidence: each sample's scores, and what the outvoted samples said
 * @param selfAttested whether the host submitted it, so that nothing shows who gave it
 */
record Verdict(List<Finding> objections, List<String> dissent, boolean selfAttested) {

    /** Asks as many times as the settings say, by the rubrics that bind the role. Only a majority approves. */
    static Verdict of(Context context, Call call, String criterion, String why, Function<List<String>, String> brief)
            throws IOException {
        List<Sample> samples = new ArrayList<>();
        while (samples.size() < context.settings().count(Setting.REVIEW_SAMPLES)) {
            samples.add(ask(context, call, samples.isEmpty() ? "" : "." + (samples.size() + 1), why, brief));
        }
        List<Opinion> opinions = samples.stream().map(Sample::opinion).toList();
        List<Opinion> against = opinions.stream().filter(one -> !one.passes()).toList();
        List<Finding> objections = against.isEmpty() ? List.of() : objections(context, call, criterion, against);
        int approvals = opinions.size() - against.size();
        boolean approved = approvals > against.size();

        List<String> notes = new ArrayList<>();
        opinions.forEach(opinion -> opinion.cards().forEach(card -> notes.add(card.summary())));
        if (!notes.isEmpty()) {
            context.steps()
                    .note(
                            call.key() + "/scores",
                            new Note.Notice("The " + call.role() + " scored " + call.unit() + ". "
                                    + String.join(". ", notes) + "."));
        }
        if (approved) {
            objections.forEach(objection -> notes.add("Dissent: " + objection.summary()));
        } else if (approvals > 0) {
            notes.add("Dissent: " + approvals + " of " + samples.size() + " approved");
        }
        return new Verdict(
                approved ? List.of() : objections,
                List.copyOf(notes),
                samples.stream().anyMatch(sample -> sample.by().equals(Cast.HOST)));
    }

    private record Sample(Opinion opinion, String by) {}

    private static Sample ask(
            Context context, Call call, String sample, String why, Function<List<String>, String> brief)
            throws IOException {
        List<Rubric> rubrics = Rubric.binding(call.role(), context.rubrics());
        String scoring =
                new RubricBrief(rubrics).forEvaluator(context.settings().briefTokens());
        for (int ask = 1; ; ask++) {
            String key = call.key() + sample + "-" + ask;
            String more = scoring + (ask == 1 ? "" : Opinion.again(rubrics));
            Steps.Work work = context.steps().turn(call.under(key), brief.andThen(text -> text + more));
            Optional<Opinion> opinion = Opinion.in(work.answer(), rubrics);
            if (opinion.isPresent()) {
                return new Sample(opinion.get(), work.by());
            }
            if (ask % Opinion.ASKS == 0
                    || work.answer().trouble().filter(Stop::pleads).isPresent()) {
                context.steps()
                        .await(
                                key + "/again",
                                new Stop(
                                        Reason.NO_VERDICT,
                                        "The work needs a review (" + Words.line(why, 200) + "), and the " + call.role()
                                                + " gave no valid verdict"
                                                + (rubrics.isEmpty() ? "" : " with a score for every dimension")
                                                + ". Read the diff yourself, or resume to ask again."));
            }
        }
    }

    /** Each of the opinions {@code against} gives at least one. */
    private static List<Finding> objections(Context context, Call call, String criterion, List<Opinion> against)
            throws IOException {
        Scrutiny scrutiny = new Scrutiny(context, call, criterion);
        List<Finding> objections = new ArrayList<>();
        for (Opinion opinion : against) {
            List<Finding> shortfalls = opinion.shortfalls(criterion);
            objections.addAll(shortfalls);
            for (Opinion.Point point : opinion.points().isEmpty() && shortfalls.isEmpty()
                    ? List.of(new Opinion.Point("it gave no reason", "", 0, ""))
                    : opinion.points()) {
                objections.add(scrutiny.of(point));
            }
        }
        return objections.stream().distinct().toList();
    }
}
