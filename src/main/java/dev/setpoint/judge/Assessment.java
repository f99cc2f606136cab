package dev.setpoint.judge;

import dev.setpoint.control.Finding;
import dev.setpoint.sensor.integrity.Expectation;
import dev.setpoint.sensor.stability.Aspect;
import dev.setpoint.sensor.syntax.Remark;
import java.util.List;
import java.util.stream.Stream;

/**
 * All that is known about one tree.
 *
 * @param tree the tree that was judged, with any tampering undone
 * @param findings what blocks it
 * @param expectations what a person must approve
 * @param suspicions what a reviewer should look at
 */
public record Assessment(
        String tree,
        int expected,
        int actual,
        List<Finding> findings,
        List<Expectation> expectations,
        List<Remark> suspicions,
        List<Evidence> evidence) {

    /**
     * The basis for one criterion.
     *
     * @param result what was seen, in words
     */
    public record Evidence(String criterion, Status status, String result, List<String> notes) {
        public enum Status {
            PASSED,
            FAILED,
            NOT_RUN
        }

        public static Evidence of(String criterion, boolean passed, String result) {
            return new Evidence(criterion, passed ? Status.PASSED : Status.FAILED, result, List.of());
        }
    }

    /** With one more thing expected, which does not hold if there are {@code blocking} findings. Those come first. */
    public Assessment and(List<Finding> blocking, List<Evidence> more) {
        return new Assessment(
                tree,
                expected + (blocking.isEmpty() ? 0 : 1),
                actual,
                Stream.concat(blocking.stream(), findings.stream()).toList(),
                expectations,
                suspicions,
                Stream.concat(evidence.stream(), more.stream()).toList());
    }

    Assessment expecting(List<Expectation> all) {
        return new Assessment(tree, expected, actual, findings, all, suspicions, evidence);
    }

    public Assessment suspecting(List<Remark> more) {
        return new Assessment(
                tree,
                expected,
                actual,
                findings,
                expectations,
                Stream.concat(suspicions.stream(), more.stream()).toList(),
                evidence);
    }

    /** Each criterion that was measured or judged, with what was seen. */
    public List<String> measured() {
        return evidence.stream()
                .filter(row -> row.status() != Evidence.Status.NOT_RUN)
                .map(row -> row.criterion() + ": " + row.result())
                .toList();
    }

    /** Whether the stability stage has reported on this tree. */
    public boolean reachedStability() {
        return evidence.stream().anyMatch(row -> Aspect.of(row.criterion()).isPresent());
    }

    /** Whether a reviewer objects to a file in which a public signature was removed or changed. */
    public boolean disputesSignature() {
        return suspicions.stream()
                .filter(remark -> remark.kind().startsWith("signature-"))
                .anyMatch(remark -> findings.stream()
                        .anyMatch(finding -> finding.kind() == Finding.Kind.REJECTED
                                && (finding.file().isEmpty() || finding.file().equals(remark.file()))));
    }

    /** With {@code all} in place of its findings. */
    public Assessment finding(List<Finding> all) {
        return new Assessment(tree, expected, actual, all, expectations, suspicions, evidence);
    }

    /** Cut to what is worth recording and showing. */
    public Assessment brief() {
        return new Assessment(
                tree,
                expected,
                actual,
                findings.stream().limit(20).map(finding -> finding.showing("")).toList(),
                expectations,
                suspicions,
                evidence);
    }
}
