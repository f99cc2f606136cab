package dev.setpoint.workflow;

import dev.setpoint.agent.Cast;
import dev.setpoint.agent.Seat;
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
import java.util.function.UnaryOperator;

/**
 * What independent, read-only reviewers said of one tree.
 *
 * @param objections none if they approve
 * @param dissent notes for the evidence: each sample's scores, and what the outvoted samples said
 * @param selfAttested whether the host submitted it, so that nothing shows who gave it
 * @param points the findings behind the objections, as they were given
 */
record Verdict(List<Finding> objections, List<String> dissent, boolean selfAttested, List<Ballot.Point> points) {

    /** Asks as many times as the settings say, by the rubrics that bind the role. Only a majority approves. */
    static Verdict of(Context context, Call call, String criterion, String why, Function<List<String>, String> brief)
            throws IOException {
        // The architect's rubrics are for code, and it reads plans as well.
        boolean onPlan = call.role().equals(Panel.ARCHITECT) && call.unit().equals("plan");
        List<Rubric> rubrics = onPlan ? List.of() : Rubric.binding(call.role(), context.rubrics());
        return of(context, call, criterion, why, brief, rubrics, UnaryOperator.identity());
    }

    /** {@code measured} corrects each ballot by what code knows. */
    static Verdict of(
            Context context,
            Call call,
            String criterion,
            String why,
            Function<List<String>, String> brief,
            List<Rubric> rubrics,
            UnaryOperator<Ballot> measured)
            throws IOException {
        List<Sample> samples = new ArrayList<>();
        while (samples.size() < context.settings().count(Setting.REVIEW_SAMPLES)) {
            samples.add(ask(context, call, samples.isEmpty() ? "" : "." + (samples.size() + 1), why, brief, rubrics));
        }
        List<Ballot> ballots =
                samples.stream().map(Sample::ballot).map(measured).toList();
        List<Ballot> against = ballots.stream().filter(one -> !one.passes()).toList();
        List<Finding> objections = against.isEmpty() ? List.of() : objections(context, call, criterion, against);
        int approvals = ballots.size() - against.size();
        boolean approved = approvals > against.size();

        List<String> notes = new ArrayList<>();
        ballots.forEach(ballot -> ballot.cards().forEach(card -> notes.add(card.summary())));
        if (approved) {
            objections.forEach(objection -> notes.add("Dissent: " + objection.summary()));
        } else if (approvals > 0) {
            notes.add("Dissent: " + approvals + " of " + samples.size() + " approved");
        }
        if (!notes.isEmpty()) {
            context.steps()
                    .note(
                            call.key() + "/scores",
                            new Note.Notice((call.seat() == Seat.SECOND ? "The second " : "The ") + call.role() + " on "
                                    + call.unit() + ". " + String.join(". ", notes) + "."));
        }
        return new Verdict(
                approved ? List.of() : objections,
                List.copyOf(notes),
                samples.stream().anyMatch(sample -> sample.by().equals(Cast.HOST)),
                approved
                        ? List.of()
                        : against.stream()
                                .flatMap(ballot -> ballot.points().stream())
                                .toList());
    }

    private record Sample(Ballot ballot, String by) {}

    private static Sample ask(
            Context context,
            Call call,
            String sample,
            String why,
            Function<List<String>, String> brief,
            List<Rubric> rubrics)
            throws IOException {
        String scoring =
                new RubricBrief(rubrics).forEvaluator(context.settings().briefTokens());
        for (int ask = 1; ; ask++) {
            String key = call.key() + sample + "-" + ask;
            String more = scoring
                    + (ask == 1 ? "" : Ballot.again(rubrics))
                    + (ask > 1 && call.browses()
                            ? "Try the app's controls with the `browser` command first, or it is refused.\n"
                            : "");
            Steps.Work work = context.steps().turn(call.under(key), brief.andThen(text -> text + more));
            Optional<Ballot> ballot = Ballot.in(work.answer(), rubrics);
            if (ballot.isPresent()) {
                return new Sample(ballot.get(), work.by());
            }
            if (ask % Ballot.ASKS == 0
                    || work.answer().trouble().filter(Stop::pleads).isPresent()) {
                context.steps()
                        .await(
                                key + "/again",
                                new Stop(
                                        Reason.NO_VERDICT,
                                        "The work needs a review (" + Words.line(why, 200) + "), and the " + call.role()
                                                + " gave no valid verdict"
                                                + (rubrics.isEmpty() ? "" : " with a score for every dimension")
                                                + (call.browses() ? " and a browser action behind it" : "")
                                                + ". Read the diff yourself, or resume to ask again."));
            }
        }
    }

    /** Each of the ballots {@code against} gives at least one. */
    private static List<Finding> objections(Context context, Call call, String criterion, List<Ballot> against)
            throws IOException {
        FactCheck facts = new FactCheck(context, call, criterion);
        List<Finding> objections = new ArrayList<>();
        for (Ballot ballot : against) {
            List<Finding> shortfalls = ballot.shortfalls(criterion);
            objections.addAll(shortfalls);
            for (Ballot.Point point : ballot.points().isEmpty() && shortfalls.isEmpty()
                    ? List.of(new Ballot.Point("it gave no reason", "", 0, ""))
                    : ballot.points()) {
                objections.add(facts.of(point));
            }
        }
        return objections.stream().distinct().toList();
    }
}
