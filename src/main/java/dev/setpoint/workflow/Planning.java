package dev.setpoint.workflow;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import dev.setpoint.agent.Assignment;
import dev.setpoint.agent.Cast;
import dev.setpoint.brief.ExecutorBrief;
import dev.setpoint.brief.Packet;
import dev.setpoint.brief.PlannerBrief;
import dev.setpoint.control.Finding;
import dev.setpoint.control.Loop;
import dev.setpoint.control.Observation;
import dev.setpoint.control.Words;
import dev.setpoint.journal.Json;
import dev.setpoint.plan.Check;
import dev.setpoint.plan.Depth;
import dev.setpoint.plan.Plan;
import dev.setpoint.plan.Rules;
import dev.setpoint.plan.Subgoal;
import dev.setpoint.plan.Violation;
import dev.setpoint.sensor.Reading;
import dev.setpoint.sensor.report.TestCase;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The loop in which a planner acts and the plan rules observe. */
final class Planning extends Steered<Reply<Plan>> {
    private static final int CAP = 5;
    private static final String CRITERION = "the plan keeps every rule";

    private final Course course;
    private final Agenda agenda;
    private final @Nullable Plan earlier;
    private final Set<String> open;
    private final boolean anyDepth;
    private final List<String> task = new ArrayList<>();
    private final Map<String, Long> sizes;
    private boolean mayReplace;
    private @Nullable Consensus consensus;

    record Result(Plan plan, Depth depth) {}

    private Planning(
            Course course, String key, Agenda agenda, @Nullable Plan earlier, Set<String> open, boolean anyDepth)
            throws IOException {
        super(course.context, key, "decomposition");
        this.course = course;
        this.agenda = agenda;
        this.earlier = earlier;
        this.open = open;
        this.anyDepth = anyDepth;
        this.sizes = context.store().sizes(context.view(course.tree(), "").shown(context.store()));
        Rules.Limits limits = context.settings().limits();
        task.add(
                "A unit has at most " + limits.constraints() + " constraints, " + limits.topics() + " topics and "
                        + limits.steps()
                        + " steps, a demand (sources × items × decisions) of " + limits.variety() + ", and "
                        + limits.usable()
                        + " tokens for its brief and `reads`. Split a larger one by giving it children. Leave `forbidden` empty unless a file would mislead: it is really taken away.");
    }

    /** A plan for the goal. {@code anyDepth} lets what it turns out to touch decide between quick and full. */
    static Result first(Course course, String key, Agenda agenda, boolean anyDepth, @Nullable Consensus consensus)
            throws IOException {
        Planning planning = new Planning(course, key, agenda, null, Set.of(), anyDepth);
        planning.task.add(
                0,
                agenda.depth() == Depth.QUICK && !anyDepth
                        ? "Give exactly one unit."
                        : "Give one unit if one agent can do it well, and leave both `split` reasons empty. Otherwise give 2 to 6, and both reasons.");
        if (course.context.bare(course.tree())) {
            planning.task.add(
                    "The folder is empty. Choose the stack, and say it in `system`. Setpoint has a skeleton and a test runner set up first, so plan no unit for that.");
        }
        planning.failing();
        planning.consensus = consensus;
        if (consensus != null) {
            planning.task.add(consensus.task());
        }
        if (course.gated()) {
            planning.task.add(
                    "The units run one at a time, in order, and each becomes one commit. QA writes a unit's tests after it is built.");
        }
        if (course.context.sprints()) {
            planning.task.add(
                    "Write a product spec: each unit is one feature that a user can try, and says what is delivered, not how. Its criteria say what the user does and sees, with the basis `review`: an evaluator tries them in a browser. The units run one at a time, in order.");
            if (course.context.app(course.tree()).isEmpty()) {
                planning.task.add("The first unit must leave an app that runs. " + Evaluation.STARTED);
            }
        }
        return planning.run(agenda.plan().units().isEmpty() ? "" : Json.text(agenda.plan()));
    }

    /** Units to add to the plan in force. They must cover the {@code open} requirements. */
    static Plan more(
            Course course,
            String key,
            Agenda agenda,
            Set<String> open,
            String why,
            List<String> guidance,
            boolean mayReplace)
            throws IOException {
        Planning planning = new Planning(course, key, agenda, agenda.plan(), open, false);
        planning.task.add(
                0, why + " Give only the units to add, with new ids. They may cover earlier requirements by id.");
        planning.guidance.addAll(guidance);
        planning.mayReplace = mayReplace;
        return planning.run("").plan();
    }

    private void failing() throws IOException {
        for (Check check : course.ground().checks()) {
            Reading reading = context.measure("start/1", context.start(), check);
            List<String> failed = reading.failures().stream().map(TestCase::id).toList();
            if (reading.failing() && reading.end() != Reading.End.COULD_NOT_START) {
                task.add(
                        check.name() + " fails now ("
                                + (failed.isEmpty() ? reading.summary() : Words.line(Words.some(failed), 400)) + "). "
                                + (check.duty() == Check.Duty.TARGET
                                        ? "It must pass at the end, and may be a criterion's `check`."
                                        : "If that is what the goal is about, give a command that runs just those tests as a criterion's `check`."));
            }
        }
    }

    private Result run(String draft) {
        Plan plan = requireNonNull(Loop.ofRounds(CAP)
                .run(this, Observation.none(new Reply<Plan>(null, draft, List.of(), null)), 0)
                .state()
                .value());
        return new Result(plan, depth(plan));
    }

    private Depth depth(Plan plan) {
        return earlier != null ? Depth.FULL : anyDepth ? Rules.depthOf(plan, sizes.keySet()) : agenda.depth();
    }

    @Override
    String expected() {
        return CRITERION + (consensus == null ? "" : ", and the architect and the critic approve it");
    }

    @Override
    Observation<Reply<Plan>> act(int number, Observation<Reply<Plan>> from, Observation<Reply<Plan>> last)
            throws IOException {
        Packet packet = context.packet(agenda);
        List<String> standing = earlier == null ? List.of() : Progress.outline(earlier, course::standing);
        Call call = call(
                key + "/" + number, Assignment.PLANNER, "plan", number, context.view(course.tree(), course.tree()));
        // Each later instruction gets a plan of its own, so none is passed on here.
        Steps.Work work = context.steps()
                .turn(
                        call,
                        steers -> new PlannerBrief(
                                        packet.guided(guidance),
                                        task,
                                        standing,
                                        from.state().text(),
                                        from.findings())
                                .render());
        Reply<Plan> reply = Reply.of(work.answer(), Assignment.PLANNER, "units", Plan.class);
        Plan plan = reply.value();
        if (plan == null) {
            return counted(reply, 0, "no usable plan", reply.faults(), reply.trouble());
        }
        JsonNode answer = Json.lenient(reply.text());
        List<Finding> findings = Stream.concat(
                        violations(plan).stream(),
                        consensus == null ? Stream.empty() : consensus.violations(answer).stream())
                .map(violation -> Finding.of(
                        Finding.Kind.REJECTED,
                        violation.rule() + (violation.unit().isEmpty() ? "" : " in " + violation.unit()),
                        violation.message(),
                        CRITERION))
                .toList();
        return counted(
                reply,
                plan.units().size() + plan.requirements().size(),
                Words.count(plan.units().size(), "unit") + " for "
                        + Words.count(plan.requirements().size(), "requirement"),
                findings.isEmpty() && consensus != null
                        ? consensus.objections(call, packet.guided(guidance), plan, answer)
                        : findings,
                null);
    }

    private List<Violation> violations(Plan plan) {
        String source = agenda.source() + "\n" + String.join("\n", guidance);
        List<Violation> found = new ArrayList<>(Rules.violations(
                plan,
                new Rules.Context(depth(plan), source, sizes, context.settings().limits(), staff(), earlier, open)));
        found.removeIf(violation -> mayReplace && violation.rule().equals("no-units"));
        if (!plan.replaces().isEmpty() && earlier != null && !mayReplace) {
            found.add(new Violation(
                    "replaces",
                    "",
                    "Only a new instruction from the user can replace a criterion. Leave `replaces` empty."));
        }
        if (!plan.replaces().isEmpty()
                && plan.units().stream().noneMatch(Subgoal::tested)
                && course.proofs().stream().anyMatch(proof -> proof.partlyReplacedBy(plan.replaces()))) {
            found.add(
                    new Violation(
                            "replaces",
                            "",
                            "The replaced criteria have tests that must change. Give a unit a criterion whose basis is `test`."));
        }
        return found;
    }

    private Rules.Staff staff() {
        Packet bare = context.packet("", agenda.model().lines());
        return new Rules.Staff(
                unit -> context.steps()
                        .cast()
                        .of(
                                Assignment.EXECUTOR,
                                Tiers.of(unit, context.settings().limits()))
                        .map(agent -> agent.choice() + agent.name())
                        .orElse(Cast.HOST),
                new ExecutorBrief(bare, List.of(), List.of(), List.of(), List.of(), List.of())
                        .render()
                        .getBytes(UTF_8)
                        .length);
    }
}
