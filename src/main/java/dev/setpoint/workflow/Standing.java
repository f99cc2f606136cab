package dev.setpoint.workflow;

import dev.setpoint.control.Observation;
import dev.setpoint.control.Stop;
import dev.setpoint.control.Words;
import dev.setpoint.judge.Assessment;
import dev.setpoint.judge.Proof;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * How far one unit of a plan has got.
 *
 * @param base the tree that it started from
 * @param tree its best work; once it has landed, the result so far with that work merged in
 * @param proof null until its criteria have their bases
 * @param stop why it stopped, or the plea that no turn has settled yet
 * @param evidence what was last measured or judged
 * @param deviations the first few things that went wrong on the way
 */
public record Standing(
        String unit,
        Status status,
        String base,
        String tree,
        @Nullable Proof proof,
        int attempts,
        double delta,
        @Nullable Stop stop,
        String evidence,
        List<String> deviations) {
    public enum Status {
        WORKING,
        STOPPED,
        /** It met its criteria, and was merged. */
        LANDED
    }

    static Standing fresh(String unit, String base) {
        return new Standing(unit, Status.WORKING, base, base, null, 0, 1, null, "", List.of());
    }

    Standing as(Status next, String work, @Nullable Stop why) {
        return new Standing(unit, next, base, work, proof, attempts, delta, why, evidence, deviations);
    }

    Standing on(String start, String work, @Nullable Proof fixed) {
        return new Standing(unit, Status.WORKING, start, work, fixed, attempts, delta, stop, evidence, deviations);
    }

    /** After an attempt. */
    Standing seeing(int attempt, Observation<Assessment> seen, List<String> log) {
        return new Standing(
                unit,
                status,
                base,
                seen.state().tree(),
                proof,
                attempt,
                seen.deviation().delta(),
                Optional.ofNullable(seen.trouble()).filter(Stop::pleads).orElse(null),
                seen.clean() ? seen.summary() : seen.findings().getFirst().summary(),
                List.copyOf(log));
    }

    /** A plea stays unsettled whatever stops the unit next. */
    Standing stoppedBy(Stop why) {
        return as(Status.STOPPED, tree, stop != null && stop.pleads() && !why.pleads() ? stop : why);
    }

    /** Why it stands where it does, in one line. */
    public String reason() {
        return Words.line(stop == null ? evidence : stop.message(), 240);
    }

    public boolean landed() {
        return status == Status.LANDED;
    }
}
