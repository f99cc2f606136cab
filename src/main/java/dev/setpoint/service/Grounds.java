package dev.setpoint.service;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import dev.setpoint.control.Words;
import dev.setpoint.judge.Assessment;
import dev.setpoint.judge.Assessment.Evidence;
import dev.setpoint.judge.Proof;
import dev.setpoint.plan.Check;
import dev.setpoint.plan.Criterion;
import dev.setpoint.plan.Subgoal;
import dev.setpoint.sensor.stability.Aspect;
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
        Stream<Ground> claims = run.terms().proof().claims().stream()
                .flatMap(claim -> evidence.stream()
                        .filter(row -> claim.check() != null && claim.check().equals(checks.get(row.criterion())))
                        .map(row -> new Ground(
                                claim.text(),
                                "measured by " + requireNonNull(claim.check()).name()
                                        + (claim.heldOut() ? ", held out from the executor" : ""),
                                row,
                                claim.tests())));
        Set<Check> claimed =
                run.terms().proof().claims().stream().map(Proof.Claim::check).collect(toSet());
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
                if (!replaced.contains(unit.criterionId(i)) && !known.contains(Words.line(criterion.text(), 200))) {
                    all.add(run.standing(unit.id())
                            .filter(Standing::landed)
                            .map(landed -> landed(criterion, landed))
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

    private static Ground landed(Criterion criterion, Standing unit) {
        return new Ground(
                criterion.text(),
                (criterion.basis() == Criterion.Basis.REVIEW ? "judged" : "measured") + " on its unit's own tree",
                Evidence.of(criterion.text(), true, unit.evidence()),
                List.of());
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
        return checks.containsKey(row.criterion()) || Aspect.of(row.criterion()).isPresent();
    }

    private String basis(Evidence row) {
        return measured(row) ? "measured" : row.result().contains("self-attested") ? "self-attested" : "judged";
    }

    private static boolean approval(Evidence row) {
        return row.result().startsWith("approved by ") || row.result().startsWith("allowed in advance");
    }
}
