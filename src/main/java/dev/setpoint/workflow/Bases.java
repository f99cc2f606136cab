package dev.setpoint.workflow;

import static java.util.stream.Collectors.toSet;

import dev.setpoint.brief.Packet;
import dev.setpoint.control.Finding;
import dev.setpoint.judge.Proof;
import dev.setpoint.judge.Terms;
import dev.setpoint.plan.Check;
import dev.setpoint.plan.Criterion;
import dev.setpoint.plan.Plan;
import dev.setpoint.plan.Subgoal;
import dev.setpoint.sensor.Reading;
import dev.setpoint.sensor.audit.EndToEnd;
import dev.setpoint.sensor.runner.Project;
import dev.setpoint.workspace.Change;
import dev.setpoint.workspace.Shell;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;

/** Gives each of a unit's criteria its basis, before the first edit. A check is one only if it failed before the work. */
final class Bases {
    private static final Pattern NAMES_A_CHECK =
            Pattern.compile("(?i)(.*[/_.-])?(tests?|checks?|verify|specs?)([/_.-].*)?");

    private final Context context;
    private final String key;
    private final Subgoal unit;
    private final String base;
    private final Terms ground;
    private final Plan plan;
    private final boolean byPlanner;
    private final Acceptance acceptance;
    private final Contract contract;

    Bases(Course course, String key, Subgoal unit, Packet packet, String base) throws IOException {
        this.context = course.context;
        this.key = key;
        this.unit = unit;
        this.base = base;
        this.ground = course.ground();
        this.plan = course.agenda().plan();
        this.byPlanner = course.agenda().byPlanner();
        this.acceptance = new Acceptance(
                context,
                key + "/tests",
                unit,
                packet,
                new Trial(
                        context,
                        ground,
                        base,
                        unit,
                        Superseded.by(unit, course),
                        course.gated() && inBrowser(context, base, unit)));
        this.contract = new Contract(context, key + "/contract", unit, packet, base);
    }

    /** Whether the unit builds part of a web app that Playwright can test. */
    private static boolean inBrowser(Context context, String base, Subgoal unit) throws IOException {
        return EndToEnd.possible(new Project(context.store(), base))
                && context.app(base)
                        .filter(app -> unit.writes().isEmpty()
                                || unit.writes().stream().anyMatch(app::holds))
                        .isPresent();
    }

    /** The tree that the unit starts from. */
    String base() {
        return base;
    }

    Proof fix() throws IOException {
        Proof rest = withoutTests();
        return unit.tested() ? Proof.ofAll(List.of(acceptance.write(), rest)) : rest;
    }

    /** Tests for work that is {@code built} already. They must fail without it all the same. */
    Proof testsOf(String built) {
        return acceptance.writeFor(built);
    }

    /** Its checks, and a contract for an evaluator. That tries every criterion, whatever its basis. */
    Proof contracted() throws IOException {
        List<Proof.Claim> checks = withoutTests().claims().stream()
                .filter(claim -> claim.check() != null)
                .toList();
        return Proof.ofAll(List.of(Proof.of(checks), contract.agree()));
    }

    Proof withoutTests() throws IOException {
        List<Proof.Claim> claims = new ArrayList<>();
        for (int i = 0; i < unit.criteria().size(); i++) {
            Criterion criterion = unit.criteria().get(i);
            if (criterion.basis() == Criterion.Basis.CHECK) {
                claims.addAll(checked(unit.criterionId(i), criterion));
            } else if (criterion.basis() == Criterion.Basis.REVIEW) {
                claims.add(Proof.Claim.judged(unit.criterionId(i), criterion.text()));
            }
        }
        return Proof.of(claims);
    }

    /** Whether tests that were locked on an earlier base still fit this one: no other unit has taken their files. */
    boolean stillHolds(Proof proof) throws IOException {
        Map<String, Change.Entry> files = context.store().files(base);
        return proof.locked().stream()
                .allMatch(file -> Objects.equals(files.get(file.path()), file.before())
                        || Objects.equals(files.get(file.path()), file.after()));
    }

    /** What a reviewer has against the tests, having heard the executor's {@code claim}. */
    List<Finding> dispute(String step, Proof proof, String claim) throws IOException {
        return acceptance.dispute(step, proof, claim);
    }

    /** The proof, once QA has mended these faults in its tests. */
    Proof revised(Proof proof, List<Finding> faults) throws IOException {
        Set<String> tested = proof.claims().stream()
                .filter(claim -> !claim.tests().isEmpty())
                .map(Proof.Claim::id)
                .collect(toSet());
        return Proof.ofAll(List.of(
                acceptance.revise(proof, faults),
                Proof.of(proof.claims().stream()
                        .filter(claim -> !tested.contains(claim.id()))
                        .toList())));
    }

    private List<Proof.Claim> checked(String id, Criterion criterion) throws IOException {
        Check check = new Check(criterion.check(), "", Check.Duty.TARGET);
        String origin = base;
        Reading reading = context.measure("start/" + key + "/" + id, origin, check);
        if (!reading.failing() && !base.equals(ground.start()) && !shared(criterion)) {
            // An earlier unit may have made it pass, which is evidence all the same, unless the check was that unit's
            // too.
            Reading atStart = context.measure("start/" + key + "/" + id + "/run", ground.start(), check);
            if (atStart.failing() && !writtenByTheWork(check, atStart)) {
                origin = ground.start();
                reading = atStart;
            }
        }
        boolean theUsers = !byPlanner || ground.checks().contains(check);
        boolean proves = reading.failing() && !writtenByTheWork(check, reading) && (theUsers || reading.failed() > 0);
        Proof.Claim measured = Proof.Claim.measured(id, criterion.text(), check, origin);
        return proves ? List.of(measured) : List.of(measured, Proof.Claim.judged(id, criterion.text()));
    }

    private boolean shared(Criterion criterion) {
        return plan.units().stream()
                .filter(other -> !other.id().equals(unit.id()))
                .flatMap(other -> other.criteria().stream())
                .anyMatch(other -> other.check().equals(criterion.check()));
    }

    /** A test that doesn't exist yet will be written by whoever it is to judge. */
    private static boolean writtenByTheWork(Check check, Reading reading) {
        return reading.selectedNothing()
                || (reading.end() == Reading.End.COULD_NOT_START
                        && Shell.commands(check.command()).stream()
                                .flatMap(List::stream)
                                .anyMatch(word -> NAMES_A_CHECK.matcher(word).matches()));
    }
}
