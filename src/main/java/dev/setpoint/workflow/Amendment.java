package dev.setpoint.workflow;

import dev.setpoint.control.Observation;
import dev.setpoint.judge.Assessment;
import dev.setpoint.judge.Proof;
import dev.setpoint.plan.Plan;
import dev.setpoint.sensor.integrity.TestFiles;
import dev.setpoint.workspace.Change;
import java.io.IOException;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/**
 * One later instruction from the user. It adds to what the result is held to, and replaces only the criteria that it
 * contradicts; no other unit is worked on again.
 */
record Amendment(Course course, int number, String text) {
    /** {@code stuck} says that the work before it did not converge, so that only a new plan can help. */
    void carryOut(boolean stuck) throws IOException {
        if (course.plan().filter(agenda -> agenda.steers().containsKey(number)).isPresent()) {
            return;
        }
        course.dismissPanel();
        Context context = course.context;
        String id = "steer-" + number;
        course.close();
        // Executors that were told of it may have followed it already, and then no new test could fail.
        boolean heard = context.steps()
                .step(
                        id + "/heard",
                        "",
                        Boolean.class,
                        () -> context.steps().state().executorsHeard(number)
                                || !context.request().inherited().run().isEmpty());
        boolean last = course.triage.workflow().tail().isEmpty();
        boolean planned = course.plan().filter(Agenda::byPlanner).isPresent();
        if (!stuck && (heard || !planned)) {
            Proof.Claim followed = followed(id);
            course.require(followed);
            Whole whole = course.whole(id, "execution", new Whole.Scrutiny(true, last, null));
            Observation<Assessment> start = heard
                    ? whole.takeUp(0, course.tree(), null)
                    : Observation.none(whole.untouched(course.tree()).state());
            if (!planned || start.clean()) {
                course.steer(whole, start, course.attempts(), 0);
                return;
            }
            course.release(followed);
        }
        Scaffold.ifNeeded(course);
        plan(id);
        Convergence.reach(course, "-" + id, last);
    }

    /** Holds the result to an instruction that has no unit of its own. */
    void requireFollowed() {
        course.require(followed("steer-" + number));
    }

    private Proof.Claim followed(String id) {
        return Proof.Claim.judged(id, "the user's later instruction is followed, if it asks for anything: " + text);
    }

    private void plan(String id) throws IOException {
        Context context = course.context;
        String key = "plan-" + id;
        Agenda agenda = course.agenda().heeding(text);
        Plan more = Planning.more(
                course,
                key,
                agenda,
                Set.of(),
                "The goal's last paragraph is a new instruction. Plan what it adds or changes, and list in `replaces` only the criteria that it contradicts. If it calls for no new work, give no units.",
                List.of(),
                true);
        Reports.ofPlan(agenda, more).forEach(report -> context.steps().note(key + "/" + report.phase(), report));
        List<String> replaced = Stream.concat(agenda.plan().replaces().stream(), more.replaces().stream())
                .toList();
        Set<String> kept =
                Set.copyOf(Proof.ofAll(Proof.inForce(course.proofs(), replaced)).lockedPaths());
        List<Change> retired = course.terms().proof().locked().stream()
                .filter(file -> !kept.contains(file.path()) && TestFiles.named(file.path()))
                .map(file -> new Change(file.path(), file.after(), null))
                .toList();
        if (!retired.isEmpty()) {
            course.land(
                    key,
                    Standing.fresh(Commits.RETIRED + number, course.tree()),
                    context.store().edit(course.tree(), retired));
        }
        course.adopt(key, agenda.amended(number, more, course::landed));
        if (more.units().isEmpty()) {
            requireFollowed();
        }
    }
}
