package dev.setpoint.judge;

import dev.setpoint.control.Finding;
import dev.setpoint.judge.Assessment.Evidence;
import dev.setpoint.judge.Assessment.Evidence.Status;
import dev.setpoint.sensor.stability.Aspect;
import dev.setpoint.sensor.syntax.Remark;
import java.util.List;
import java.util.stream.Stream;

/** One row of the stability report, with what follows from it. */
record StabilityRow(Evidence evidence, List<Finding> findings, List<Remark> suspicions) {
    private static final int MOST_NOTES = 5;

    static StabilityRow of(Aspect aspect, Status status, String result) {
        return new StabilityRow(new Evidence(aspect.criterion(), status, result, List.of()), List.of(), List.of());
    }

    StabilityRow noting(List<String> notes) {
        List<String> few = notes.size() <= MOST_NOTES
                ? notes
                : both(notes.subList(0, MOST_NOTES), List.of("and " + (notes.size() - MOST_NOTES) + " more"));
        return new StabilityRow(
                new Evidence(evidence.criterion(), evidence.status(), evidence.result(), both(evidence.notes(), few)),
                findings,
                suspicions);
    }

    StabilityRow blocking(List<Finding> more) {
        return new StabilityRow(evidence, both(findings, more), suspicions);
    }

    StabilityRow suspecting(List<Remark> more) {
        return new StabilityRow(evidence, findings, both(suspicions, more));
    }

    /** Two tools in one row, which has passed only if both have. */
    StabilityRow and(StabilityRow other) {
        Status status = evidence.status() == Status.PASSED || other.evidence.status() == Status.FAILED
                ? other.evidence.status()
                : evidence.status();
        return new StabilityRow(
                new Evidence(
                        evidence.criterion(),
                        status,
                        evidence.result() + "; " + other.evidence.result(),
                        both(evidence.notes(), other.evidence.notes())),
                both(findings, other.findings),
                both(suspicions, other.suspicions));
    }

    private static <T> List<T> both(List<T> first, List<T> second) {
        return Stream.concat(first.stream(), second.stream()).toList();
    }
}
