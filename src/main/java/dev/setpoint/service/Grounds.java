package dev.setpoint.service;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.toSet;

import dev.setpoint.agent.Assignment;
import dev.setpoint.agent.Cast;
import dev.setpoint.brief.ReviewBrief;
import dev.setpoint.control.Words;
import dev.setpoint.judge.Assessment;
import dev.setpoint.judge.Assessment.Evidence;
import dev.setpoint.judge.Proof;
import dev.setpoint.plan.Check;
import dev.setpoint.plan.Criterion;
import dev.setpoint.plan.Subgoal;
import dev.setpoint.sensor.stability.Aspect;
import dev.setpoint.workflow.Note;
import dev.setpoint.workflow.RunState;
import dev.setpoint.workflow.Standing;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** A run's evidence, sorted by what it is: the ground for a criterion, an approval, or something that was not measured. */
public final class Grounds {
    private static final String JUDGED = "; judged, not measured";

    private final RunState run;
    private final List<Evidence> evidence;
    private final Map<String, Check> checks = new HashMap<>();

    /** {@code tests} are those that are locked for the criterion. */
    public record Ground(String criterion, String basis, Evidence row, List<String> tests) {
        public Stream<String> details() {
            return Stream.concat(
                    tests.stream().map(test -> "Locked test: " + test),
                    row.notes().stream().filter(note -> !note.startsWith("Shows ")));
        }
    }

    Grounds(RunState run, List<Evidence> evidence) {
        this.run = run;
        this.evidence = evidence;
        run.terms().origins().keySet().forEach(check -> checks.put(check.criterion(), check));
    }

    /** What is known of the run's best candidate. */
    public static Grounds of(RunState run) {
        return new Grounds(run, run.best().map(Assessment::evidence).orElse(List.of()));
    }

    /** The criteria that the evidence speaks of. */
    List<Ground> criteria() {
        List<Proof.Claim> shown = run.terms().proof().measured();
        Stream<Ground> claims = shown.stream()
                .flatMap(claim -> evidence.stream()
                        .filter(row -> requireNonNull(claim.check()).equals(checks.get(row.criterion())))
                        .map(row -> new Ground(
                                claim.text(),
                                "measured by " + requireNonNull(claim.check()).name()
                                        + (claim.heldOut() ? ", held out from the executor" : ""),
                                row,
                                claim.tests())));
        Set<Check> claimed = shown.stream().map(Proof.Claim::check).collect(toSet());
        return Stream.concat(
                        claims,
                        evidence.stream()
                                .filter(row -> row.status() != Evidence.Status.NOT_RUN && !approval(row))
                                .filter(row -> !checks.containsKey(row.criterion())
                                        || !claimed.contains(checks.get(row.criterion())))
                                .map(row -> new Ground(row.criterion(), basis(row), row, List.of())))
                .toList();
    }

    /** Every criterion that the run has, also those that nothing has looked at on the result as a whole. */
    public List<Ground> all() {
        List<Ground> all = new ArrayList<>(criteria());
        Set<String> known =
                all.stream().map(ground -> Words.line(ground.criterion(), 200)).collect(toSet());
        List<String> replaced =
                run.agenda().map(agenda -> agenda.plan().replaces()).orElse(List.of());
        for (Subgoal unit : run.leaves()) {
            for (int i = 0; i < unit.criteria().size(); i++) {
                Criterion criterion = unit.criteria().get(i);
                String id = unit.criterionId(i);
                if (!replaced.contains(id) && !known.contains(Words.line(criterion.text(), 200))) {
                    all.add(run.standing(unit.id())
                            .filter(Standing::landed)
                            .map(landed -> landed(id, criterion, landed))
                            .orElseGet(() -> unverified(criterion.text(), "its unit has not landed")));
                }
            }
        }
        run.terms().checks().stream()
                .map(Check::criterion)
                .filter(name ->
                        evidence.stream().noneMatch(row -> row.criterion().equals(name)))
                .forEach(name -> all.add(unverified(name, "not measured on the result")));
        return all;
    }

    /** What the unit itself was held to. Its landing alone shows nothing, since a review can be switched off or left for last. */
    private Ground landed(String id, Criterion criterion, Standing unit) {
        String text = criterion.text();
        Proof proof = requireNonNullElse(unit.proof(), Proof.NONE);
        if (proof.measured().stream().anyMatch(claim -> claim.id().equals(id))) {
            return onItsUnit(text, "measured", unit.evidence());
        }
        boolean leftForLast = proof.claims().stream()
                .anyMatch(claim -> claim.id().equals(id) && !claim.tests().isEmpty());
        return run.reviews().stream()
                .filter(review -> review.unit().equals(unit.unit()))
                .filter(review -> review.role().equals(Assignment.EVALUATOR)
                        || (review.role().equals(ReviewBrief.CODE) && !leftForLast))
                .reduce((first, last) -> last)
                .filter(Note.Reviewed::approved)
                .map(review -> onItsUnit(text, byHost(review) ? "self-attested" : "judged", "approved" + JUDGED))
                .orElseGet(() -> unverified(text, "no check shows it, and no reviewer has judged it"));
    }

    private boolean byHost(Note.Reviewed review) {
        return run.turns().values().stream()
                .anyMatch(turn -> turn.by().equals(Cast.HOST)
                        && turn.role().equals(review.role())
                        && turn.unit().equals(review.unit()));
    }

    private static Ground onItsUnit(String criterion, String basis, String result) {
        return new Ground(
                criterion, basis + " on its unit's own tree", Evidence.of(criterion, true, result), List.of());
    }

    private static Ground unverified(String criterion, String why) {
        return new Ground(
                criterion, "unverified", new Evidence(criterion, Evidence.Status.NOT_RUN, why, List.of()), List.of());
    }

    public List<Evidence> approvals() {
        return evidence.stream().filter(Grounds::approval).toList();
    }

    public List<Evidence> notMeasured() {
        return evidence.stream()
                .filter(row -> row.status() == Evidence.Status.NOT_RUN)
                .toList();
    }

    boolean measured(Evidence row) {
        // A planner may word a criterion as the stability stage does.
        return checks.containsKey(row.criterion())
                || (Aspect.of(row.criterion()).isPresent() && !row.result().contains(JUDGED));
    }

    private String basis(Evidence row) {
        return measured(row) ? "measured" : row.result().contains("self-attested") ? "self-attested" : "judged";
    }

    private static boolean approval(Evidence row) {
        return row.result().startsWith("approved by ") || row.result().startsWith("allowed in advance");
    }
}
