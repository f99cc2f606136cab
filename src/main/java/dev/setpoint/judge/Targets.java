package dev.setpoint.judge;

import dev.setpoint.control.Finding;
import dev.setpoint.plan.Check;
import dev.setpoint.sensor.Reading;
import dev.setpoint.sensor.integrity.Dormant;
import dev.setpoint.sensor.integrity.TestFiles;
import dev.setpoint.sensor.report.TestCase;
import dev.setpoint.sensor.report.TestReport;
import dev.setpoint.sensor.syntax.TestEdit;
import dev.setpoint.workspace.Store;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The tests that failed before the work and have to pass after it. */
final class Targets {
    private final Baseline baseline;
    private final Set<Check> rewritten = new HashSet<>();

    Targets(Store store, Baseline baseline) throws IOException {
        this.baseline = baseline;
        for (Check check : baseline.checks()) {
            String origin = baseline.origin(check);
            if (origin.equals(baseline.tree()) || origin.equals(baseline.terms().start())) {
                continue;
            }
            Set<String> files = failingFiles(baseline.of(check));
            files.removeAll(baseline.terms().proof().lockedPaths());
            if (!files.isEmpty()
                    && store.changes(baseline.terms().start(), origin).stream()
                            .anyMatch(change -> files.contains(change.path()))) {
                rewritten.add(check);
            }
        }
    }

    List<String> files() {
        return baseline.checks().stream()
                .filter(check -> check.duty() == Check.Duty.TARGET)
                .flatMap(check -> failingFiles(baseline.of(check)).stream())
                .distinct()
                .sorted()
                .toList();
    }

    private static Set<String> failingFiles(Reading reading) {
        return Stream.concat(
                        reading.faults().stream().map(TestReport.Fault::file),
                        reading.failures().stream().map(TestCase::file))
                .filter(TestFiles::holds)
                .collect(Collectors.toCollection(HashSet::new));
    }

    /**
     * Whether an earlier unit had changed the tests that {@code check} failed in. Their originals then say nothing of
     * it, and the change is for a person to approve.
     */
    boolean rewritten(Check check) {
        return rewritten.contains(check);
    }

    boolean touchedBy(TestEdit edit) {
        if (edit.kind() == TestEdit.Kind.SUPPORT && !edit.test().isEmpty()) {
            return false;
        }
        return baseline.checks().stream()
                .filter(check -> check.duty() == Check.Duty.TARGET && !rewritten(check))
                .map(baseline::of)
                .anyMatch(reading ->
                        reading.faults().stream().anyMatch(fault -> fault.file().equals(edit.file()))
                                || reading.failures().stream().anyMatch(test -> touches(edit, test)));
    }

    private static boolean touches(TestEdit edit, TestCase test) {
        boolean here = test.file().equals(edit.file());
        boolean wholeFile = edit.test().isEmpty() || test.id().equals(edit.file());
        return wholeFile ? here : (here || test.file().isEmpty()) && Dormant.isNamed(test, edit.test());
    }

    /** The criteria none of whose tests passed in {@code now}. If their file didn't load before the work, no comparison misses them. */
    List<Finding> unshown(Check check, Reading now) {
        List<Finding> findings = new ArrayList<>();
        for (Proof.Claim claim : now.cases().isEmpty()
                ? List.<Proof.Claim>of()
                : baseline.terms().proof().claims()) {
            if (check.equals(claim.check()) && !claim.tests().isEmpty()) {
                List<TestCase> own = now.cases().stream()
                        .filter(test -> claim.shownBy(test.id()))
                        .toList();
                own.stream()
                        .filter(test -> test.status() == TestCase.Status.SKIPPED)
                        .forEach(test -> findings.add(Finding.of(
                                        Finding.Kind.FAILING,
                                        test.id(),
                                        "this acceptance test was skipped",
                                        check.criterion())
                                .at(test.file(), test.line())));
                if (own.isEmpty()) {
                    findings.add(claim.unrun(claim.heldOut() ? List.of() : now.cases()));
                }
            }
        }
        return findings;
    }

    /** Whether a unit's check found no test to run before the work, so that the work must bring them. A reviewer judges those. */
    boolean broughtByTheWork(Check check) {
        return baseline.of(check).selectedNothing()
                && !baseline.terms().checks().contains(check);
    }
}
