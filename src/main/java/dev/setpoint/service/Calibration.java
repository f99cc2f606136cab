package dev.setpoint.service;

import static java.util.stream.Collectors.joining;

import dev.setpoint.agent.Agent;
import dev.setpoint.agent.Cast;
import dev.setpoint.agent.Seat;
import dev.setpoint.control.Budget;
import dev.setpoint.control.Halt;
import dev.setpoint.control.Reason;
import dev.setpoint.control.Stop;
import dev.setpoint.control.Words;
import dev.setpoint.plan.Agreement;
import dev.setpoint.plan.Rubric;
import dev.setpoint.plan.Scorecard;
import dev.setpoint.settings.RubricFile;
import dev.setpoint.settings.Setting;
import dev.setpoint.settings.Settings;
import dev.setpoint.settings.SettingsFile;
import dev.setpoint.workspace.Checkout;
import dev.setpoint.workspace.Crew;
import dev.setpoint.workspace.Host;
import dev.setpoint.workspace.Pool;
import dev.setpoint.workspace.Sandbox;
import dev.setpoint.workspace.Snapshot;
import dev.setpoint.workspace.Start;
import dev.setpoint.workspace.Store;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/** Has the evaluator score the team's examples, each without that example's scores. It keeps no journal and writes nothing. */
public record Calibration(Host host, Front front, Consumer<String> progress) {

    /**
     * How one rubric's examples came out.
     *
     * @param unscored those for which the evaluator gave no valid scores
     */
    public record Comparison(
            Rubric rubric, String role, String agent, List<Agreement.Pair> pairs, List<String> unscored) {}

    public record Result(Stop stop, List<Comparison> comparisons, Budget.Spent spent) {}

    /**
     * Calibrates the rubric called {@code name}, or with no name each that has examples.
     *
     * @param role the evaluator; empty for the first that a rubric names
     * @param least on what percentage of each rubric's examples they must agree about passing
     */
    public Result of(String name, String role, int least, Settings flags) throws IOException {
        Checkout checkout = Checkout.find(host);
        Store store = new Store(host, checkout);
        Start start = Snapshot.ofCheckout(store);
        Settings settings = Settings.stacked(
                SettingsFile.ofUser(host, checkout.root()), SettingsFile.ofProject(store, start.tree()), flags, host);
        List<Rubric> rubrics = chosen(RubricFile.all(store, start.tree()), name, role);
        Cast cast = new Casting(host, checkout).of(settings);
        try (Pool pool = new Pool(
                store,
                start,
                sandbox(settings),
                settings.grants(host),
                settings.setup(),
                "calibrate",
                front::interrupted)) {
            Examiner examiner = new Examiner(pool, settings, progress);
            List<Comparison> comparisons = new ArrayList<>();
            for (Rubric rubric : rubrics) {
                String evaluator = role.isEmpty() ? rubric.roles().getFirst() : role;
                Agent agent = cast.of(evaluator, Seat.of(evaluator))
                        .orElseThrow(
                                () -> Reason.NO_AGENT.halt(
                                        "Calibration needs an evaluator that runs by itself. Name one with --agent or --agent-cmd."));
                comparisons.add(compare(rubric, evaluator, agent, examiner, settings.jobs()));
            }
            return new Result(stop(comparisons, least, examiner.complaint()), comparisons, examiner.spent());
        }
    }

    private static List<Rubric> chosen(List<Rubric> all, String name, String role) {
        if (all.isEmpty()) {
            throw Reason.USAGE.halt("This repository has no rubric. Write one as " + RubricFile.FOLDER
                    + "NAME.toml, where git doesn't ignore it; see docs/rubrics.md.");
        }
        List<Rubric> named = (role.isEmpty() ? all : Rubric.binding(role, all))
                .stream()
                        .filter(rubric -> name.isEmpty() || rubric.name().equals(name))
                        .toList();
        if (named.isEmpty()) {
            throw Reason.USAGE.halt("There is no rubric" + (name.isEmpty() ? "" : " called \"" + name + "\"")
                    + (role.isEmpty() ? "" : " for the role \"" + role + "\"") + ". The rubrics are: "
                    + all.stream()
                            .map(rubric -> rubric.name() + " (" + String.join(", ", rubric.roles()) + ")")
                            .collect(joining(", "))
                    + ".");
        }
        List<Rubric> scored =
                named.stream().filter(rubric -> !rubric.examples().isEmpty()).toList();
        if (scored.isEmpty()) {
            throw Reason.USAGE.halt("There is no scored example in "
                    + Words.some(named.stream().map(Rubric::name).toList())
                    + ". Add an [[example]] with its text or file, and your scores; see docs/rubrics.md.");
        }
        return scored;
    }

    private Sandbox sandbox(Settings settings) throws IOException {
        try {
            return settings.flag(Setting.SANDBOX) ? Sandbox.find(host) : new Sandbox.None();
        } catch (Halt none) {
            if (!front.consent(none.stop().message() + "\nGo on without a sandbox?")) {
                throw none;
            }
            return new Sandbox.None();
        }
    }

    private static Comparison compare(Rubric rubric, String role, Agent agent, Examiner examiner, int jobs)
            throws IOException {
        List<Optional<Scorecard>> cards = Crew.doAll(
                jobs,
                IntStream.range(0, rubric.examples().size())
                        .<Crew.Work<Optional<Scorecard>>>mapToObj(i -> () -> examiner.score(rubric, i, role, agent))
                        .toList());
        List<Agreement.Pair> pairs = new ArrayList<>();
        List<String> unscored = new ArrayList<>();
        for (int i = 0; i < cards.size(); i++) {
            Rubric.Example example = rubric.examples().get(i);
            cards.get(i)
                    .ifPresentOrElse(
                            card -> pairs.add(
                                    new Agreement.Pair(example.name(), new Scorecard(rubric, example.scores()), card)),
                            () -> unscored.add(example.name()));
        }
        return new Comparison(rubric, role, agent.name(), pairs, unscored);
    }

    private static Stop stop(List<Comparison> comparisons, int least, String complaint) {
        List<Agreement> overall = comparisons.stream()
                .filter(comparison -> !comparison.pairs.isEmpty())
                .map(comparison -> Agreement.overall(comparison.pairs))
                .toList();
        String agrees = "On pass or fail, the evaluator agrees with the team about "
                + overall.stream().mapToInt(Agreement::agreed).sum() + " of "
                + Words.count(overall.stream().mapToInt(Agreement::examples).sum(), "example") + ".";
        List<String> unscored = comparisons.stream()
                .flatMap(comparison -> comparison.unscored.stream())
                .toList();
        if (overall.stream().anyMatch(one -> 100 * one.agreed() < least * one.examples())) {
            return new Stop(
                    Reason.CHECK_FAILED, agrees + " Sharpen the descriptions, add examples, or try another model.");
        }
        return unscored.isEmpty()
                ? new Stop(Reason.CHECKS_PASS, agrees)
                : new Stop(
                        Reason.NO_VERDICT,
                        "The evaluator gave no valid scores for " + Words.some(unscored)
                                + (complaint.isEmpty() ? "." : ". Its last turn ended with: " + complaint));
    }
}
