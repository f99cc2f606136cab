package dev.setpoint.workflow;

import static java.util.stream.Collectors.joining;

import dev.setpoint.agent.Assignment;
import dev.setpoint.agent.Seat;
import dev.setpoint.brief.ExecutorBrief;
import dev.setpoint.brief.Packet;
import dev.setpoint.brief.ReviewBrief;
import dev.setpoint.control.Deviation;
import dev.setpoint.control.Finding;
import dev.setpoint.control.Observation;
import dev.setpoint.control.Stop;
import dev.setpoint.control.Words;
import dev.setpoint.journal.Json;
import dev.setpoint.judge.Assessment;
import dev.setpoint.judge.Assessment.Evidence;
import dev.setpoint.judge.Baseline;
import dev.setpoint.judge.Judge;
import dev.setpoint.judge.Proof;
import dev.setpoint.judge.Terms;
import dev.setpoint.plan.Check;
import dev.setpoint.plan.Piece;
import dev.setpoint.plan.Workflow;
import dev.setpoint.settings.Setting;
import dev.setpoint.workspace.Change;
import dev.setpoint.workspace.Merge;
import dev.setpoint.workspace.View;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One piece of work as the loop sees it: an executor acts, and the judge, a reviewer and the user observe. */
abstract class Unit extends Steered<Assessment> {
    final String id;
    final Review review;

    /** What an executor is told of this unit alone. */
    final List<String> bounds = new ArrayList<>();

    final List<String> feedforward = new ArrayList<>();

    /** The tier that its executor is on. */
    Seat seat = Seat.STANDARD;

    private final Packet packet;
    private final Recall recall;
    private final Judge.Scope scope;
    private List<Change> revision = List.of();
    private Baseline baseline;
    private Judge judge;
    private boolean claimedDone;
    private Set<String> lastFailure = Set.of();

    Unit(
            Context context,
            String key,
            String phase,
            String id,
            Packet packet,
            Review review,
            Terms terms,
            Judge.Scope scope)
            throws IOException {
        super(context, key, phase);
        this.id = id;
        this.packet = packet;
        this.review = review;
        this.scope = scope;
        this.recall = new Recall(context.settings());
        this.baseline = context.baseline(terms);
        this.judge = new Judge(context.store(), baseline, context.settings(), scope);
        List<String> allowed = context.settings().list(Setting.ALLOW_TEST_CHANGES);
        if (!allowed.isEmpty()) {
            bounds.add("The user allows changes to: " + String.join(", ", allowed) + ".");
        }
    }

    /** Adds what this kind of unit sees besides its checks. */
    abstract Assessment inspect(String step, int number, Assessment checked) throws IOException;

    /** Called for a tree against which there is nothing, before and after its review. */
    abstract Assessment settle(String step, int number, Assessment reviewed) throws IOException;

    /** What a reviewer must judge once the checks pass. */
    List<Proof.Claim> judged() {
        return context.sprints() ? List.of() : terms().proof().judged();
    }

    /** Whether an evaluator uses the app once nothing else is against it. */
    abstract boolean evaluated();

    /** Called once {@code tests} have joined its terms. {@code tree} is the work with them. */
    abstract void filed(String step, Proof tests, String tree);

    /** Globs of what its executor may not read, besides what no role may. */
    List<String> forbidden() {
        return List.of();
    }

    /** Globs of the product files that it is to write; none if that is unknown. */
    List<String> writes() {
        return List.of();
    }

    Terms terms() {
        return baseline.terms();
    }

    /** The tree before the work, with the locked tests. */
    String reference() {
        return baseline.tree();
    }

    Judge judge() {
        return judge;
    }

    /** Holds it to another proof from now on. Returns {@code tree} with that proof's tests. */
    final String holdTo(Proof proof, String tree) throws IOException {
        String old = reference();
        baseline = context.baseline(new Terms(terms().start(), terms().checks(), proof));
        judge = new Judge(context.store(), baseline, context.settings(), scope);
        revision = Stream.concat(revision.stream(), context.store().changes(old, reference()).stream())
                .toList();
        return context.store().edit(tree, revision);
    }

    /** Where the work stands before an executor has touched it. */
    Observation<Assessment> untouched(String tree) throws IOException {
        Observation<Assessment> seen = observation(judge.assess(key + "/0", tree), null);
        know(seen.findings());
        return seen;
    }

    @Override
    Observation<Assessment> act(int number, Observation<Assessment> from, Observation<Assessment> last)
            throws IOException {
        Steps.Work work = turn(number, from, last);
        return observe(number, work);
    }

    final Steps.Work turn(int number, Observation<Assessment> from, Observation<Assessment> last) throws IOException {
        String tree = context.store().edit(from.state().tree(), revision);
        Proof proof = terms().proof();
        View view =
                new View(tree, reference(), hidden(forbidden()), forbidden().isEmpty() ? List.of() : proof.openPaths());
        List<String> situation = recall.situation(from, last, !tree.equals(reference()));
        return context.steps()
                .turn(
                        call(key + "/" + number, Assignment.EXECUTOR, id, number, view)
                                .bound(
                                        writes(),
                                        Stream.concat(proof.lockedPaths().stream(), judge.targetFiles().stream())
                                                .distinct()
                                                .toList())
                                .in(seat),
                        steers -> new ExecutorBrief(
                                        guided(packet, steers),
                                        criteria(),
                                        bounds,
                                        feedforward,
                                        situation,
                                        from.findings())
                                .render());
    }

    final Observation<Assessment> observe(int number, Steps.Work work) throws IOException {
        Observation<Assessment> seen = observe(
                key + "/" + number, number, work.tree(), work.answer().trouble().orElse(null));
        recall.add(work.answer(), seen);
        claimedDone = seen.trouble() == null;
        if (!seen.clean() && seen.failure().equals(lastFailure) && seat != Seat.THOROUGH) {
            seat = seat.up();
            if (context.steps().cast().has(seat)) {
                context.steps()
                        .note(
                                key + "/" + number + "/tier",
                                new Note.Notice("The work on " + id + " has stalled, and moves up to the "
                                        + Words.label(seat) + " tier."));
            }
        }
        lastFailure = seen.failure();
        return seen;
    }

    /** The dearer a sensor, the later it is asked: checks, then a reviewer, then the person. */
    final Observation<Assessment> observe(String step, int number, String tree, @Nullable Stop trouble)
            throws IOException {
        Assessment assessment = judge.assess(step + "/check", tree);
        // An earlier unit may have done this one's work as well. Where nobody has done any, nothing can be done.
        boolean wasToBuild = terms().start().equals(context.start())
                && context.settings().workflow().map(Workflow::builds).orElse(true);
        if (tree.equals(reference()) && (assessment.findings().isEmpty() ? wasToBuild : number > 0)) {
            Finding idle =
                    Finding.of(Finding.Kind.NO_CHANGE, "the files", "nothing was changed", "the goal is reached");
            List<Finding> findings = Stream.concat(assessment.findings().stream(), Stream.of(idle))
                    .toList();
            return observation(
                    new Assessment(
                            tree,
                            assessment.expected(),
                            assessment.actual(),
                            findings,
                            List.of(),
                            List.of(),
                            assessment.evidence()),
                    trouble);
        }
        assessment = inspect(step, number, assessment);
        if (assessment.findings().isEmpty() && trouble != null && trouble.pleads()) {
            Finding unsettled = Finding.of(
                    Finding.Kind.REJECTED,
                    "the last turn",
                    "the checks pass, but it gave up or asked; act on what the user says",
                    "the goal is reached");
            return observation(assessment.and(List.of(unsettled), List.of()), trouble);
        }
        assessment = assessment.findings().isEmpty() ? reviewed(step, number, assessment) : assessment;
        assessment = assessment.findings().isEmpty() && evaluated() ? tried(step, number, assessment) : assessment;
        return observation(assessment.findings().isEmpty() ? settle(step, number, assessment) : assessment, trouble);
    }

    /** With a reviewer's verdict, if a criterion has no check or something looks suspicious. */
    Assessment reviewed(String step, int number, Assessment checked) throws IOException {
        List<Proof.Claim> judged = judged();
        if ((checked.suspicions().isEmpty() && judged.isEmpty()) || !context.has(Piece.CODE_REVIEW)) {
            return checked;
        }
        keep(step + "/best", number, checked);
        return review.of(
                call(
                        step + "/review",
                        ReviewBrief.CODE,
                        id,
                        Math.max(1, number),
                        reviewing(checked.tree(), reference())),
                "",
                this::packet,
                judged,
                checked);
    }

    /** With the evaluator's verdict. The bugs that it finds are locked in as tests, and the work is measured by those too. */
    private Assessment tried(String step, int number, Assessment checked) throws IOException {
        keep(step + "/best", number, checked);
        List<String> criteria = terms().proof().judged().stream()
                .map(Proof.Claim::text)
                .distinct()
                .toList();
        Call call = call(
                step + "/use", Assignment.EVALUATOR, id, Math.max(1, number), reviewing(checked.tree(), reference()));
        Verdict verdict = review.once(
                call.role() + checked.tree() + criteria,
                () -> new Evaluation(context, call, this::packet).of(criteria, checked));
        Assessment assessment = checked;
        Optional<Proof> tests = new Bugs(context, step + "/bugs", id + "-bugs-" + number, packet(List.of()))
                .tests(checked.tree(), terms().checks(), verdict.points());
        if (tests.isPresent()) {
            String tree = holdTo(Proof.ofAll(List.of(terms().proof(), tests.get())), checked.tree());
            filed(step + "/bugs/filed", tests.get(), tree);
            bounds.add("Tests of the evaluator's bugs, which are locked: "
                    + String.join(", ", tests.get().openPaths()));
            assessment = judge.assess(step + "/bugs/check", tree);
        }
        return Review.on(assessment, verdict, criteria, List.of());
    }

    final Packet packet(List<String> steers) {
        return guided(packet, steers);
    }

    final Observation<Assessment> observation(Assessment assessment, @Nullable Stop trouble) {
        Assessment shown = new Unseen(
                        terms().proof(),
                        Stream.concat(context.settings().list(Setting.FORBIDDEN_READ).stream(), forbidden().stream())
                                .toList())
                .masked(assessment);
        String summary = shown.evidence().stream()
                .filter(evidence -> evidence.status() != Evidence.Status.NOT_RUN)
                .limit(1)
                .map(Evidence::result)
                .collect(joining());
        return new Observation<>(shown, shown.expected(), shown.actual(), summary, shown.findings(), trouble);
    }

    static Finding conflict(String file) {
        return Finding.of(
                        Finding.Kind.CONFLICT,
                        file,
                        "another unit changed this too. Where both are text it holds conflict markers; else it is as that unit left it",
                        "the unit merges with the others")
                .at(file, 0);
    }

    /** Those of {@code files} that still hold a merge's markers. */
    final List<Finding> marked(String tree, List<String> files) throws IOException {
        Map<String, Change.Entry> all = context.store().files(tree);
        context.store()
                .load(files.stream().map(all::get).filter(Objects::nonNull).toList());
        List<Finding> marked = new ArrayList<>();
        for (String file : files) {
            if (Merge.marked(context.store().text(tree, file))) {
                marked.add(conflict(file));
            }
        }
        return marked;
    }

    /** A tree as a reviewer sees it. What it says goes to an executor, so it can't read the held-out tests either. */
    final View reviewing(String tree, String head) {
        return new View(tree, head, hidden(List.of()), List.of());
    }

    private List<String> hidden(List<String> more) {
        return Stream.of(
                        context.settings().list(Setting.FORBIDDEN_READ),
                        more,
                        terms().proof().heldOut().stream()
                                .map(file -> "/" + file)
                                .toList())
                .flatMap(List::stream)
                .toList();
    }

    /** What done means, in the words that an executor may read. */
    private List<String> criteria() {
        Map<String, List<String>> byBasis = new LinkedHashMap<>();
        Set<String> measured = new HashSet<>();
        for (Proof.Claim claim : terms().proof().claims()) {
            Check check = claim.check();
            if (!claim.heldOut() && measured.add(claim.id())) {
                byBasis.computeIfAbsent(
                                check == null ? "a reviewer approves" : check.criterion(), basis -> new ArrayList<>())
                        .add(Words.line(claim.text(), 1000));
            }
        }
        terms().checks().forEach(check -> byBasis.putIfAbsent(check.criterion(), List.of()));
        return byBasis.entrySet().stream()
                .map(basis ->
                        basis.getKey() + (basis.getValue().isEmpty() ? "" : ": " + String.join("; ", basis.getValue())))
                .toList();
    }

    @Override
    String expected() {
        return Words.line(criteria().stream().limit(5).collect(joining("; ")), 400);
    }

    /** Marks {@code assessment} as what remains if the unit never gets further. */
    abstract void keep(String step, int number, Assessment assessment);

    @Override
    public void signal(int number, Observation<Assessment> seen, String correction) {
        signal(number, seen, correction, List.of());
    }

    final void learn(String step, List<Finding> findings, List<String> strayed) {
        Lessons.of(findings, strayed)
                .forEach(lesson -> context.steps()
                        .note(step + "/deviation/" + Json.hash(lesson).substring(0, 8), new Note.Deviated(lesson)));
    }

    /** {@code strayed} are the files that the work changed outside its declared writes. */
    final void signal(int number, Observation<Assessment> seen, String correction, List<String> strayed) {
        List<String> remarks = new ArrayList<>();
        if (claimedDone && !seen.clean()) {
            remarks.add("the agent stopped as if it were done");
        }
        if (!strayed.isEmpty()) {
            remarks.add("drift: it wrote outside its declared files: " + Words.some(strayed));
        }
        learn(key + "/" + number, seen.findings(), seen.clean() ? strayed : List.of());
        Deviation deviation =
                seen.state().disputesSignature() ? seen.deviation().as(Deviation.Category.INTERFACE) : seen.deviation();
        signal(
                number,
                seen,
                correction,
                remarks,
                strayed.isEmpty()
                        ? deviation
                        : deviation.atLeast(Deviation.Band.YELLOW, Deviation.Category.STRUCTURAL));
    }
}
