package dev.setpoint.workflow;

import static java.util.stream.Collectors.toSet;

import dev.setpoint.control.Finding;
import dev.setpoint.control.Halt;
import dev.setpoint.control.Loop;
import dev.setpoint.control.Observation;
import dev.setpoint.control.Reason;
import dev.setpoint.control.Stop;
import dev.setpoint.control.Words;
import dev.setpoint.plan.Plan;
import java.io.IOException;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;

/** The outermost loop: the plan is carried out and stabilised, and what remains goes back to the planner. */
final class Convergence extends Steered<List<Standing>> {
    private static final int ROUNDS = 3;

    private final Course course;
    private final String suffix;
    private final boolean ends;
    private final Execution execution;
    private Set<String> failureBefore = Set.of();
    private int guidanceBefore;

    private Convergence(Course course, String suffix, boolean last) {
        super(course.context, "round" + suffix, "convergence");
        this.course = course;
        this.suffix = suffix;
        this.ends = last;
        this.execution = new Execution(course);
    }

    /** {@code suffix} tells this pass from the run's others. If it is the {@code last} stage, it stabilises the result too. */
    static void reach(Course course, String suffix, boolean last) {
        Loop.ofRounds(ROUNDS).run(new Convergence(course, suffix, last), Observation.none(List.of()), 0);
    }

    @Override
    String expected() {
        return "every unit meets its criteria, and the result is stable";
    }

    @Override
    Observation<List<Standing>> act(int round, Observation<List<Standing>> from, Observation<List<Standing>> last)
            throws IOException {
        if (round > 1) {
            replan(round, last);
        }
        List<Standing> stuck;
        try {
            stuck = execution.run(key + "/" + round);
            if (stuck.isEmpty() && ends) {
                new Finishing(course, suffix, true).stabilise("stability");
            }
        } catch (Halt halt) {
            if (halt.stop().reason() != Reason.HOST_TURN) {
                report(
                        round,
                        Words.label(halt.stop().outcome()).replace('-', ' ') + " ("
                                + Words.label(halt.stop().reason()) + ")",
                        false);
            }
            throw halt;
        }
        report(
                round,
                !stuck.isEmpty() ? "some units remain" : ends ? "converged" : "every unit has landed",
                stuck.isEmpty());
        return counted(
                stuck,
                course.proofs().size(),
                "",
                stuck.stream()
                        .map(unit ->
                                Finding.of(Finding.Kind.FAILING, "unit " + unit.unit(), unit.evidence(), expected()))
                        .toList(),
                null);
    }

    private void report(int round, String verdict, boolean converged) {
        context.steps()
                .note(
                        key + "/" + round + "/report",
                        Reports.convergence(course.agenda().plan(), course::standing, round, verdict, converged));
    }

    /** The round's report is its signal. */
    @Override
    public void signal(int number, Observation<List<Standing>> seen, String correction) {}

    private void replan(int round, Observation<List<Standing>> last) throws IOException {
        if (last.failure().equals(failureBefore) && guidance.size() == guidanceBefore) {
            hold(
                    -round,
                    new Stop(
                            Reason.STUCK,
                            "The last round observed nothing new, so another would not help. Blocked by "
                                    + last.findings().getFirst().summary()));
        }
        failureBefore = last.failure();
        guidanceBefore = guidance.size();
        Agenda agenda = course.agenda()
                .learning(
                        "Stuck", last.findings().stream().map(Finding::summary).toList());
        context.steps().note(key + "/" + round + "/model", Reports.identification(agenda.model()));
        Set<String> stuck = last.state().stream().map(Standing::unit).collect(toSet());
        Set<String> open = agenda.plan().units().stream()
                .filter(unit -> stuck.contains(unit.id()))
                .flatMap(unit -> unit.covers().stream())
                .collect(Collectors.toCollection(TreeSet::new));
        String planKey = "plan" + suffix + "-round-" + round;
        Plan more = Planning.more(
                course,
                planKey,
                agenda,
                open,
                "Some units are stuck. Plan smaller steps, or the groundwork that they lacked; afterwards they are tried again, against the same tests.",
                guidance,
                false);
        Reports.ofPlan(agenda, more).forEach(report -> context.steps().note(planKey + "/" + report.phase(), report));
        course.adopt(planKey, agenda.before(stuck, more, course::landed));
    }
}
