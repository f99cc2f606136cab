package dev.setpoint.control;

import dev.setpoint.control.Deviation.Band;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The one loop: act, observe, compare, then accept, correct or stop. It is deterministic, so running it again over
 * the same observations rebuilds every counter.
 *
 * @param cap the most attempts
 * @param waitOnRed whether a person is asked after every red signal
 * @param renewable whether the cap is the method's own, which a person lifts by resuming, and not a setting
 * @param rollsBack whether the work goes back to the best attempt when attempts get worse
 */
public record Loop(int cap, boolean waitOnRed, boolean renewable, boolean rollsBack) {
    private static final int SAME_FAILURE_LIMIT = 3;

    /** A loop that stops after every {@code cap} attempts until a person lets it go on. */
    public static Loop ofRounds(int cap) {
        return new Loop(cap, false, true, true);
    }

    /** Steers {@code plant} from {@code start} until an observation is clean, or throws {@link Halt}. */
    public <S> Observation<S> run(Plant<S> plant, Observation<S> start, int attemptsSpent) {
        List<Set<String>> failures = new ArrayList<>();
        Observation<S> best = start;
        Observation<S> bestAttempt = null;
        Observation<S> from = start;
        Observation<S> seen = start;
        for (int number = attemptsSpent + 1; renewable || number <= cap; number++) {
            seen = plant.attempt(number, from, seen);
            if (seen.clean()) {
                plant.keep(number, seen);
                plant.signal(number, seen, "none: accepted");
                return seen;
            }
            boolean worse = seen.worseThan(best);
            best = worse ? best : seen;
            bestAttempt = bestAttempt == null || !seen.worseThan(bestAttempt) ? seen : bestAttempt;
            plant.keep(number, attemptsSpent > 0 ? best : bestAttempt);
            // One worse attempt may be a slip in good work. Two in a row are a wrong turn.
            boolean rollBack = rollsBack && worse && from.worseThan(best);
            from = rollBack ? best : seen;
            failures.add(seen.failure());
            Stop stop = stop(seen, failures);
            plant.signal(number, seen, correction(stop, rollBack, number));
            if (stop != null) {
                plant.hold(number, stop);
            }
        }
        throw Reason.MAX_ATTEMPTS.halt(Words.count(cap, "attempt") + " did not converge. " + blocker(seen));
    }

    private <S> @Nullable Stop stop(Observation<S> seen, List<Set<String>> failures) {
        Stop trouble = seen.trouble();
        if (trouble != null && trouble.pleads()) {
            return trouble;
        }
        int times = Collections.frequency(failures, seen.failure());
        if (times >= SAME_FAILURE_LIMIT) {
            String message = "The same failure " + times + " times. ";
            return trouble == null
                    ? new Stop(Reason.STUCK, message + blocker(seen))
                    : new Stop(trouble.reason(), message + trouble.message() + " " + blocker(seen));
        }
        int n = failures.size();
        if (n >= 4 && failures.subList(n - 4, n - 2).equals(failures.subList(n - 2, n))) {
            return new Stop(Reason.OSCILLATING, "Attempts alternate between two failures. " + blocker(seen));
        }
        if (waitOnRed && seen.deviation().band() == Band.RED) {
            return new Stop(Reason.RED_SIGNAL, "A red signal needs your guidance. " + blocker(seen));
        }
        if (renewable && n % cap == 0) {
            return new Stop(Reason.MAX_ROUNDS, Words.count(n, "round") + " did not converge. " + blocker(seen));
        }
        return null;
    }

    private String correction(@Nullable Stop stop, boolean rollBack, int number) {
        if (stop != null || (!renewable && number == cap)) {
            return "stop: " + Words.label(stop == null ? Reason.MAX_ATTEMPTS : stop.reason());
        }
        return (rollBack ? "roll back to the best attempt, then " : "") + "send the findings back for attempt "
                + (number + 1) + (number < cap ? " of " + cap : "");
    }

    private static String blocker(Observation<?> seen) {
        return "Blocked by " + seen.findings().getFirst().summary();
    }
}
