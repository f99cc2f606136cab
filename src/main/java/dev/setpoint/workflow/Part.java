package dev.setpoint.workflow;

import dev.setpoint.agent.Seat;
import dev.setpoint.brief.Packet;
import dev.setpoint.control.Finding;
import dev.setpoint.control.Observation;
import dev.setpoint.control.Stop;
import dev.setpoint.control.Words;
import dev.setpoint.judge.Assessment;
import dev.setpoint.judge.Judge;
import dev.setpoint.judge.Proof;
import dev.setpoint.judge.Terms;
import dev.setpoint.plan.Glob;
import dev.setpoint.plan.Piece;
import dev.setpoint.plan.Subgoal;
import dev.setpoint.sensor.syntax.Remark;
import dev.setpoint.workspace.Change;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Work on one unit of a plan, held to that unit's own criteria. The rest is measured once the units are merged. */
final class Part extends Unit {
    static final Pattern DISPUTE = Pattern.compile("(?m)^(?:\\*\\*)?DISPUTE:(?:\\*\\*)?\\s*(\\S.*)");
    private static final String MAY_DISPUTE =
            "If an acceptance test contradicts the goal, end with one line that starts `DISPUTE:` and says which and why. A reviewer rules, once.";
    private static final String DISPUTED = "its acceptance tests were disputed";
    private static final int MOST_LOGGED = 3;

    private final Undertaking undertaking;
    private final Subgoal unit;
    private final List<String> conflicts;
    private final List<String> log;
    private final Set<String> usersOwn = new HashSet<>();
    private @Nullable Stop plea;

    Part(Undertaking undertaking, Context context, String key, Packet packet, Terms terms, List<String> conflicts)
            throws IOException {
        super(
                context,
                key,
                "execution",
                undertaking.unit().id(),
                packet,
                undertaking.review(),
                terms,
                Judge.Scope.PART);
        this.undertaking = undertaking;
        this.unit = undertaking.unit();
        this.conflicts = conflicts;
        Seat planned = Tiers.of(unit, context.settings().limits());
        this.seat = undertaking.stalledBefore() ? planned.up() : planned;
        this.log = new ArrayList<>(undertaking.standing().deviations());
        bound(
                (undertaking.alone() ? "" : "Other units do the rest of the goal. ") + "Write only tests and: ",
                unit.writes());
        bound(
                "Run what your change could break, since this must pass in the end as it did before: ",
                undertaking.suites());
        bound("Read first: ", unit.reads());
        bound("Taken out of your copy on purpose: ", unit.forbidden());
        List<String> tests = terms.proof().openPaths();
        bound("The acceptance tests, which are locked: ", tests);
        if (!tests.isEmpty() && !log.contains(DISPUTED) && !context.sprints()) {
            bounds.add(MAY_DISPUTE);
        }
        if (!terms.proof().heldOut().isEmpty()) {
            bounds.add("Further tests of the same criteria are held out.");
        }
        if (!undertaking.alone()) {
            bounds.add("`$SETPOINT_NOTES/progress.txt` says where the other units stand.");
        }
        unit.preconditions().forEach(precondition -> feedforward.add("First make sure: " + precondition));
        unit.risks()
                .forEach(risk -> feedforward.add(risk.risk() + " → " + risk.prevention()
                        + (risk.checkpoint().isBlank() ? "" : " Checkpoint: " + risk.checkpoint())));
    }

    private void bound(String label, List<String> paths) {
        if (!paths.isEmpty()) {
            bounds.add(label + String.join(", ", paths));
        }
    }

    @Override
    List<String> forbidden() {
        return unit.forbidden();
    }

    @Override
    List<String> writes() {
        return unit.writes();
    }

    /** One that has tests too is judged once, on the result. */
    @Override
    List<Proof.Claim> judged() {
        return super.judged().stream()
                .filter(judged -> terms().proof().claims().stream()
                        .noneMatch(claim ->
                                claim.id().equals(judged.id()) && !claim.tests().isEmpty()))
                .toList();
    }

    @Override
    boolean evaluated() {
        return context.sprints() && context.has(Piece.SPRINTS);
    }

    @Override
    void filed(String step, Proof tests, String tree) {
        undertaking.advance(step, undertaking.standing().on(terms().start(), tree, terms().proof()));
    }

    /** Where the unit stands with whatever work it brings along. */
    Observation<Assessment> start(int attempts, String tree, @Nullable Stop unsettled) throws IOException {
        Observation<Assessment> seen;
        if (!conflicts.isEmpty()) {
            seen = observation(
                    new Assessment(
                            tree,
                            1,
                            0,
                            conflicts.stream().map(Unit::conflict).toList(),
                            List.of(),
                            List.of(),
                            List.of()),
                    null);
            log.add(Words.label(Finding.Kind.CONFLICT) + " in " + Words.some(conflicts));
            learn(key + "/" + attempts, seen.findings(), List.of());
        } else if (tree.equals(reference())) {
            seen = untouched(tree);
            if (seen.clean() && (context.sprints() || !judged().isEmpty())) {
                seen = Observation.none(seen.state());
            }
        } else {
            seen = observe(key + "/" + attempts, attempts, tree, unsettled);
        }
        know(seen.findings());
        return seen;
    }

    @Override
    Observation<Assessment> act(int number, Observation<Assessment> from, Observation<Assessment> last)
            throws IOException {
        Steps.Work work = turn(number, from, last);
        usersOwn.addAll(work.kept());
        Observation<Assessment> seen = observe(number, work);
        Matcher dispute = DISPUTE.matcher(work.answer().text());
        if (!seen.clean() && dispute.find() && bounds.remove(MAY_DISPUTE)) {
            seen = rule(number, dispute.group(1), seen);
        }
        if (!seen.clean()
                && !context.sprints()
                && seen.findings().stream()
                        .allMatch(finding -> finding.criterion().equals(Proof.TESTS_RUN))) {
            seen = revise(number + "/renamed", number, seen.findings(), seen);
        }
        plea = Optional.ofNullable(seen.trouble()).filter(Stop::pleads).orElse(null);
        if (!seen.clean() && log.size() < MOST_LOGGED) {
            log.add("attempt " + number + ", "
                    + Words.label(seen.findings().getFirst().kind()) + ": "
                    + seen.findings().getFirst().summary());
        }
        return seen;
    }

    private Observation<Assessment> rule(int number, String claim, Observation<Assessment> seen) throws IOException {
        List<Finding> faults = undertaking.bases().dispute(key + "/" + number + "/dispute", terms().proof(), claim);
        log.add(DISPUTED);
        context.steps()
                .note(
                        key + "/ruling",
                        new Note.Notice("Unit " + id + " disputed its acceptance tests. The reviewer "
                                + (faults.isEmpty() ? "ruled that they stand." : "agreed, so QA revises them.")));
        if (faults.isEmpty()) {
            bounds.add("A reviewer has heard the one dispute, and ruled that the acceptance tests stand.");
        }
        return faults.isEmpty() ? seen : revise(number + "/revised", number, faults, seen);
    }

    /** Sends the tests back to QA, and holds the same work to the new ones. */
    private Observation<Assessment> revise(String step, int number, List<Finding> faults, Observation<Assessment> seen)
            throws IOException {
        Proof revised = undertaking.bases().revised(terms().proof(), faults);
        String tree = holdTo(revised, seen.state().tree());
        undertaking.advance(key + "/" + step, undertaking.standing().on(terms().start(), tree, revised));
        return observe(key + "/" + step, number, tree, seen.trouble());
    }

    @Override
    Assessment inspect(String step, int number, Assessment checked) throws IOException {
        // A user's plan runs as it is. Where a planner drew the bounds, a reviewer looks at whatever left them.
        return checked.and(marked(checked.tree(), conflicts), List.of())
                .suspecting(strayed(checked.tree()).stream()
                        .filter(file -> undertaking.byPlanner())
                        .map(file -> new Remark(
                                "drift",
                                file,
                                0,
                                "is outside what this unit was to write; reject if the unit doesn't need it"))
                        .toList());
    }

    private List<String> strayed(String tree) {
        Predicate<String> expected = Glob.anyOf(unit.writes())
                .or(context.tests())
                .or(conflicts::contains)
                .or(usersOwn::contains);
        try {
            return unit.writes().isEmpty()
                    ? List.of()
                    : context.store().changes(reference(), tree).stream()
                            .map(Change::path)
                            .filter(expected.negate())
                            .toList();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    Assessment settle(String step, int number, Assessment reviewed) {
        return reviewed;
    }

    @Override
    void keep(String step, int number, Assessment assessment) {}

    @Override
    public void keep(int number, Observation<Assessment> best) {
        List<String> strayed = strayed(best.state().tree());
        if (best.clean() && !strayed.isEmpty()) {
            log.add("drift: it wrote outside its declared files: " + Words.some(strayed));
        }
        Standing seen = undertaking.standing().seeing(number, best, log);
        undertaking.advance(key + "/" + number + "/kept", seen.as(seen.status(), seen.tree(), plea));
    }

    @Override
    public void signal(int number, Observation<Assessment> seen, String correction) {
        signal(number, seen, correction, strayed(seen.state().tree()));
    }
}
