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

    private static final int UNOBSERVED = -1;

    /** Where a loop starts when there is nothing to observe yet. It is not clean, and any attempt is better. */
    public static <S> Observation<S> none(S state) {
        return new Observation<>(state, 1, UNOBSERVED, "", List.of(), null);
    }

    /** Done means that something was observed and nothing is wrong, however small Δ is. */
    public boolean clean() {
        return findings.isEmpty() && actual != UNOBSERVED;
    }

    public Deviation deviation() {
        Deviation deviation = Deviation.between(expected, actual);
        for (Finding finding : findings) {
            deviation = finding.raise(deviation);
        }
        // Δ counts findings of every kind, so by itself it doesn't make a deviation functional.
        return deviation.category() != Deviation.Category.FUNCTIONAL
                        || findings.stream().anyMatch(finding -> finding.category() == Deviation.Category.FUNCTIONAL)
                        || findings.isEmpty()
                ? deviation
                : deviation.as(findings.getFirst().category());
    }

    boolean worseThan(Observation<S> other) {
        return Deviation.between(expected, actual).delta()
                > Deviation.between(other.expected, other.actual).delta();
    }

    /** Equal for two observations that fail in the same way. */
    public Set<String> failure() {
        return findings.stream().map(Finding::fingerprint).collect(toSet());
    }
}
