package dev.setpoint.workflow;

import dev.setpoint.brief.Packet;
import dev.setpoint.judge.Proof;
import dev.setpoint.judge.Terms;
import dev.setpoint.plan.Check;
import dev.setpoint.plan.Criterion;
import dev.setpoint.plan.Subgoal;
import dev.setpoint.sensor.Reading;
import dev.setpoint.workspace.Change;
import dev.setpoint.workspace.Shell;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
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
    private final boolean byPlanner;
    private final Acceptance acceptance;

    Bases(Course course, String key, Subgoal unit, Packet packet, String base) {
        this.context = course.context;
        this.key = key;
        this.unit = unit;
        this.base = base;
        this.ground = course.ground();
        this.byPlanner = course.agenda().byPlanner();
        this.acceptance = new Acceptance(
                context,
                key + "/tests",
                unit,
                packet,
                new Trial(context, ground, base, unit, Superseded.by(unit, course)));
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

    /** The proof with revised tests, if a reviewer upholds the executor's {@code claim} against them. */
    Optional<Proof> dispute(String step, Proof proof, String claim) throws IOException {
        Proof rest = Proof.of(
                proof.claims().stream().filter(other -> other.tests().isEmpty()).toList());
        return acceptance.dispute(step, proof, claim).map(revised -> Proof.ofAll(List.of(revised, rest)));
    }

    private List<Proof.Claim> checked(String id, Criterion criterion) throws IOException {
        Check check = new Check(criterion.check(), "", Check.Duty.TARGET);
        String origin = base;
        Reading reading = context.measure("start/" + key + "/" + id, origin, check);
        if (!reading.failing() && !base.equals(ground.start())) {
            // An earlier unit may have made it pass, which is evidence all the same.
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

    /** A test that doesn't exist yet will be written by whoever it is to judge. */
    private static boolean writtenByTheWork(Check check, Reading reading) {
        return reading.end() == Reading.End.COULD_NOT_START
                && Shell.commands(check.command()).stream()
                        .flatMap(List::stream)
                        .anyMatch(word -> NAMES_A_CHECK.matcher(word).matches());
    }
}
