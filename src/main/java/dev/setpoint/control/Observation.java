package dev.setpoint.control;

import static java.util.stream.Collectors.toSet;

import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What the sensors saw after one attempt.
 *
 * @param state the work, with anything that may not stay already undone
 * @param expected how many countable things should hold
 * @param actual how many do
 * @param trouble how the actuator itself failed or gave up, if it did
 */
public record Observation<S>(
        S state,
        int expected,
        int actual,
        String summary,
        List<Finding> findings,
        @Nullable Stop trouble) {

    /** Done means that nothing is wrong, however small Δ is. */
    public boolean clean() {
        return findings.isEmpty();
    }

    public Deviation deviation() {
        Deviation deviation = Deviation.between(expected, actual);
        for (Finding finding : findings) {
            deviation = finding.raise(deviation);
        }
        return deviation;
    }

    boolean worseThan(Observation<S> other) {
        return Deviation.between(expected, actual).delta()
                > Deviation.between(other.expected, other.actual).delta();
    }

    Set<String> failure() {
        return findings.stream().map(Finding::fingerprint).collect(toSet());
    }
}
