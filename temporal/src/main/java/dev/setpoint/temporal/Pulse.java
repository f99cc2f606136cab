package dev.setpoint.temporal;

import dev.setpoint.control.Usage;
import dev.setpoint.journal.Event;
import java.util.List;
import java.util.Map;

/**
 * What a heartbeat says. Temporal hands the last one to the next attempt, so what a dead worker spent is not forgotten.
 *
 * @param spent by attempt
 * @param notes the latest few
 */
public record Pulse(String worker, Map<Integer, Usage> spent, List<Event.Noted> notes) {
    static final int MOST_NOTES = 8;

    Usage total() {
        return spent.values().stream().reduce(Usage.NONE, Usage::plus);
    }
}
