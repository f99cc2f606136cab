package dev.setpoint.workflow;

import static java.util.stream.Collectors.joining;

import dev.setpoint.agent.Assignment;
import dev.setpoint.brief.ExecutorBrief;
import dev.setpoint.control.Finding;
import dev.setpoint.control.Observation;
import dev.setpoint.control.Plant;
import dev.setpoint.control.Reason;
import dev.setpoint.control.Signal;
import dev.setpoint.control.Stop;
import dev.setpoint.control.Words;
import dev.setpoint.journal.Event;
import dev.setpoint.journal.Json;
import dev.setpoint.plan.Check;
import dev.setpoint.sensor.integrity.Expectation;
import dev.setpoint.settings.Setting;
import dev.setpoint.settings.Settings;
import dev.setpoint.workflow.Assessment.Evidence;
import dev.setpoint.workspace.Change;
import dev.setpoint.workspace.Pool;
import dev.setpoint.workspace.Store;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One piece of work as the loop sees it: an executor acts, and the judge, a reviewer and the user observe. */
final class Unit implements Plant<Assessment> {
    private final String id;
    private final Request request;
    private final Settings settings;
    private final Steps steps;
    private final Store store;
    private final Judge judge;
    private final Review review;
    private final String instructions;
    private final List<String> guidance;
    private final Set<String> seenBefore = new HashSet<>();

    Unit(String id, Request request, Settings settings, Steps steps, Pool pool, Baseline baseline) throws IOException {
        this.id = id;
        this.request = request;
        this.settings = settings;
        this.steps = steps;
        this.store = pool.store();
        this.judge = new Judge(store, baseline, settings);
        this.instructions = instructions(store, baseline.tree());
        this.review = new Review(steps, store, request, instructions);
        this.guidance = new ArrayList<>(request.inherited().guidance());
    }

    /** AGENTS.md and CLAUDE.md, where the one is not just a link or a pointer to the other. */
    private static String instructions(Store store, String tree) throws IOException {
        return Stream.of(store.text(tree, "AGENTS.md"), store.text(tree, "CLAUDE.md"))
                .map(String::strip)
                .filter(text -> !text.matches("@?[\\w./]*"))
                .distinct()
                .collect(joining("\n\n"));
    }

    /** Where the work stands before this run's first attempt: at the start, or where a predecessor left it. */
    Observation<Assessment> start() throws IOException {
        Request.Inheritance inherited = request.inherited();
        Observation<Assessment> seen = inherited.tree().isEmpty()
                ? observation(judge.assess(id + "/0", request.start().tree()), null)
                : observe(inherited.attempts(), inherited.tree(), inherited.plea());
        seen.findings().forEach(finding -> seenBefore.add(finding.fingerprint()));
        if (!inherited.tree().isEmpty()) {
            keep(inherited.attempts(), seen);
        }
        return seen;
    }

    @Override
    public Observation<Assessment> attempt(int number, Observation<Assessment> from, Observation<Assessment> last) {
        try {
            Steps.Work work = steps.turn(
                    id + "/" + number, Assignment.EXECUTOR, number, from.state().tree(), brief(number, from, last), "");
            return observe(number, work.tree(), work.answer().trouble().orElse(null));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private String brief(int number, Observation<Assessment> from, Observation<Assessment> last) {
        List<String> situation = new ArrayList<>();
        if (!from.equals(last)) {
            situation.add(
                    "Your last attempts made things worse, so the files are back at the best one. Try another way.");
            last.findings().stream()
                    .limit(3)
                    .forEach(finding ->
                            situation.add("In the last, " + Words.label(finding.kind()) + ": " + finding.summary()));
        } else if (!from.state().tree().equals(request.start().tree())) {
            situation.add("This is attempt " + number
                    + ". The earlier attempts' changes are in the files: see `git diff HEAD`.");
        }
        Stop trouble = last.trouble();
        if (trouble != null) {
            situation.add("The last turn ended early. " + Words.line(trouble.message(), 500));
        }
        return new ExecutorBrief(
                        request.goal(),
                        request.checks().stream().map(Check::criterion).toList(),
                        from.findings(),
                        situation,
                        guidance,
                        settings.list(Setting.ALLOW_TEST_CHANGES),
                        instructions)
                .render();
    }

    /** The dearer a sensor, the later it is asked: checks, then a reviewer, then the person. */
    private Observation<Assessment> observe(int number, String tree, @Nullable Stop trouble) throws IOException {
        String key = id + "/" + number;
        Assessment assessment = judge.assess(key + "/check", tree);
        if (tree.equals(request.start().tree())) {
            Finding idle =
                    Finding.of(Finding.Kind.NO_CHANGE, "the files", "nothing was changed", "the goal is reached");
            return observation(
                    new Assessment(
                            tree,
                            assessment.expected(),
                            assessment.actual(),
                            Stream.concat(assessment.findings().stream(), Stream.of(idle))
                                    .toList(),
                            List.of(),
                            List.of(),
                            assessment.evidence()),
                    trouble);
        }
        if (Stability.reached(assessment)) {
            steps.note(key + "/stability", new Note.Candidate(key, assessment.brief()));
        }
        if (assessment.findings().isEmpty() && trouble != null && trouble.pleads()) {
            return observation(
                    assessment.and(
                            List.of(Finding.of(
                                    Finding.Kind.REJECTED,
                                    "the last turn",
                                    "the checks pass, but it gave up or asked; act on what the user says",
                                    "the goal is reached")),
                            List.of()),
                    trouble);
        }
        if (assessment.findings().isEmpty() && !assessment.suspicions().isEmpty()) {
            steps.note(key + "/best", new Note.Best(number, assessment.brief()));
            assessment = review.of(key, number, assessment);
        }
        if (assessment.findings().isEmpty() && !assessment.expectations().isEmpty()) {
            steps.note(key + "/best-reviewed", new Note.Best(number, assessment.brief()));
            assessment = approval(key, assessment);
        }
        return observation(assessment, trouble);
    }

    /** The key is the diff of the expectations, so one approval covers that diff and no other. */
    private Assessment approval(String key, Assessment assessment) throws IOException {
        List<Expectation> changed = assessment.expectations();
        List<String> files = changed.stream()
                .map(Expectation::file)
                .filter(file -> !file.isEmpty())
                .distinct()
                .toList();
        List<Change> diff = store.changes(request.start().tree(), assessment.tree()).stream()
                .filter(change -> files.contains(change.path()))
                .toList();
        Event.Replied reply = steps.await(
                "approval/"
                        + Json.hash(diff + " "
                                        + changed.stream()
                                                .map(Expectation::subject)
                                                .toList())
                                .substring(0, 32),
                new Stop(
                        Reason.NEEDS_APPROVAL,
                        "Everything else is done, but " + Words.count(changed.size(), "expectation")
                                + " changed, and only you can approve that."));
        String criterion = "changed expectations are approved";
        if (reply.verb() == Event.Replied.Verb.APPROVE) {
            return assessment.and(
                    List.of(),
                    List.of(Evidence.of(
                            criterion,
                            true,
                            "approved by " + reply.by() + ": "
                                    + Words.some(changed.stream()
                                            .map(Expectation::subject)
                                            .toList()))));
        }
        judge.lock(files);
        guidance.add("The user rejected these changes, so the original tests must pass: "
                + Words.some(changed.stream().map(Expectation::summary).toList()) + ". " + reply.text());
        Assessment without = judge.assess(key + "/rejected", assessment.tree());
        return without.findings().isEmpty()
                ? without.and(
                        List.of(Finding.of(
                                Finding.Kind.REJECTED, changed.get(0).summary(), "the user rejected this", criterion)),
                        List.of())
                : without;
    }

    private Observation<Assessment> observation(Assessment assessment, @Nullable Stop trouble) {
        String summary = assessment.evidence().stream()
                .filter(evidence -> evidence.status() != Evidence.Status.NOT_RUN)
                .limit(1)
                .map(Evidence::result)
                .collect(joining());
        return new Observation<>(
                assessment, assessment.expected(), assessment.actual(), summary, assessment.findings(), trouble);
    }

    @Override
    public void signal(int number, Observation<Assessment> seen, String correction) {
        List<String> observed = new ArrayList<>(List.of(seen.summary()));
        Optional.ofNullable(seen.trouble()).ifPresent(trouble -> observed.add(Words.line(trouble.message(), 200)));
        seen.findings().stream()
                .limit(3)
                .map(finding -> Words.label(finding.kind()) + ": " + finding.summary())
                .forEach(observed::add);
        List<Finding> fresh = seen.findings().stream()
                .filter(finding -> seenBefore.add(finding.fingerprint()))
                .toList();
        String learned = seen.clean()
                ? "the change meets every criterion"
                : fresh.isEmpty() ? "nothing new: this failure has been seen before" : lesson(fresh.get(0));
        String expected = request.checks().stream().map(Check::criterion).collect(joining("; "));
        String step = id + "/" + number;
        steps.note(
                step + "/signal",
                new Note.Control(
                        new Signal(
                                step,
                                "execution",
                                expected,
                                String.join("\n", observed),
                                seen.deviation(),
                                correction,
                                learned),
                        true));
    }

    private static String lesson(Finding finding) {
        return switch (finding.kind()) {
            case TAMPERING -> "the agent changed the measurement, not the product; that was undone";
            case NO_CHANGE -> "the agent's turn left no work";
            case REGRESSION -> "the change has a side effect on " + Words.line(finding.subject(), 120);
            case BROKEN, FAILING, REJECTED, LINT -> "a new obstacle: " + Words.line(finding.subject(), 120);
        };
    }

    @Override
    public void keep(int number, Observation<Assessment> best) {
        steps.note(
                id + "/" + number + "/kept", new Note.Best(number, best.state().brief()));
    }

    @Override
    public void hold(int number, Stop stop) {
        String answer = steps.await(id + "/" + number + "/hold", stop).text();
        if (!answer.isEmpty()) {
            guidance.add(stop.answered(answer));
        }
    }
}
