package dev.setpoint.workflow;

import dev.setpoint.agent.Assignment;
import dev.setpoint.brief.ScaffoldBrief;
import dev.setpoint.control.Finding;
import dev.setpoint.control.Observation;
import dev.setpoint.control.Stop;
import dev.setpoint.judge.Terms;
import dev.setpoint.plan.Check;
import dev.setpoint.plan.Subgoal;
import dev.setpoint.sensor.Reading;
import dev.setpoint.sensor.runner.Project;
import dev.setpoint.sensor.runner.Suites;
import dev.setpoint.sensor.survey.Survey;
import dev.setpoint.settings.Setting;
import dev.setpoint.workspace.Change;
import java.io.IOException;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;

/** The unit that goes first in an empty folder. Its test command must be seen to report a pass and a failure, and is then frozen. */
final class Scaffold extends Steered<String> {
    private static final String ID = "scaffold";
    private static final String CRITERION = "the test command reports one passing and one deliberately failing test";

    /** No unit of a plan can have this id. */
    static final String LANDING = "(scaffold)";

    private final Course course;
    private String cleaned = "";

    private Scaffold(Course course) {
        super(course.context, ID, ID);
        this.course = course;
    }

    static void ifNeeded(Course course) throws IOException {
        Context context = course.context;
        if (course.agenda().plan().units().stream().noneMatch(Subgoal::tested) || !context.bare(context.start())) {
            return;
        }
        Scaffold scaffold = new Scaffold(course);
        if (!course.landed(LANDING)) {
            course.attempts().run(scaffold, Observation.none(context.start()), 0);
            course.land(ID, Standing.fresh(LANDING, context.start()), scaffold.cleaned);
        }
        String tree = course.standing(LANDING).orElseThrow().tree();
        Agenda agenda = course.agenda();
        if (course.ground().start().equals(context.start())) {
            course.adopt(ID, agenda.surveyed(Survey.of(new Project(context.store(), tree), scaffold.suites(tree))));
        }
        course.ground(Terms.of(tree, scaffold.suites(tree)));
    }

    /** The first is the one to freeze: the user's, if they named one. */
    private List<Check> suites(String tree) throws IOException {
        List<Check> named = context.request().checks();
        return Stream.concat(named.stream(), Suites.of(new Project(context.store(), tree), named).stream())
                .toList();
    }

    @Override
    String expected() {
        return CRITERION;
    }

    @Override
    Observation<String> act(int number, Observation<String> from, Observation<String> last) throws IOException {
        List<String> units = course.agenda().plan().units().stream()
                .map(unit -> unit.goal() + " (" + String.join(", ", unit.writes()) + ")")
                .toList();
        List<String> given = Stream.concat(
                        context.request().checks().stream()
                                .limit(1)
                                .map(check -> "The test command is " + check.name() + "."),
                        context.settings().list(Setting.REPORTS).stream()
                                .map(report -> "It is to write a JUnit XML or TAP report to " + report + "."))
                .toList();
        Steps.Work work = context.steps()
                .turn(
                        call(key + "/" + number, Assignment.EXECUTOR, ID, number, context.view(from.state(), "")),
                        steers -> new ScaffoldBrief(
                                        guided(context.packet(course.agenda()), steers), given, units, from.findings())
                                .render());
        Stop trouble = work.answer().trouble().orElse(null);
        Optional<Finding> fault = trouble != null && trouble.pleads()
                ? Optional.of(fault("the last turn", "it gave up or asked; act on what the user says"))
                : inspect(key + "/" + number, work.tree());
        return counted(
                work.tree(),
                1,
                fault.isEmpty() ? "it reports both, and is now frozen" : "",
                fault.stream().toList(),
                trouble);
    }

    private Optional<Finding> inspect(String step, String tree) throws IOException {
        List<Check> suites = suites(tree);
        if (suites.isEmpty()) {
            return Optional.of(fault("the project", "no test command was found in it"));
        }
        Check suite = suites.getFirst();
        Reading both = context.measure(step + "/check", tree, suite);
        if (both.passed() == 0 || both.failed() == 0 || both.cleanExit()) {
            return Optional.of(fault(
                            suite.name(),
                            "it must report a passing test and a failing one, and exit with an error, but gave: "
                                    + both.summary())
                    .showing(both.output()));
        }
        cleaned = context.store()
                .edit(
                        tree,
                        context.store().changes(context.start(), tree).stream()
                                .filter(file -> context.tests().test(file.path())
                                        && file.path().toLowerCase(Locale.ROOT).contains("deliberate"))
                                .map(Change::undone)
                                .toList());
        Reading without = context.measure(step + "/cleaned", cleaned, suite);
        return without.failing() || without.passed() == 0
                ? Optional.of(fault(
                                suite.name(),
                                "without the file with `deliberate` in its name it must pass, but gave: "
                                        + without.summary())
                        .showing(without.output()))
                : Optional.empty();
    }

    private static Finding fault(String subject, String message) {
        return Finding.of(Finding.Kind.FAILING, subject, message, CRITERION);
    }
}
