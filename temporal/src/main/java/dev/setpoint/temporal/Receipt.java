package dev.setpoint.temporal;

import dev.setpoint.agent.Answer;
import dev.setpoint.control.Usage;
import dev.setpoint.journal.Event;
import dev.setpoint.sensor.Reading;
import dev.setpoint.sensor.audit.Audit;
import dev.setpoint.workspace.Depot;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A step's result as Temporal carries it.
 *
 * @param parcel null if the product is small enough to be {@code inline}; else its message is the product
 * @param spent what each attempt is known to have used
 */
public record Receipt(
        Depot.@Nullable Parcel parcel, @Nullable Product inline, Map<Integer, Usage> spent) {
    /**
     * What one attempt made: one of a turn, a reading and an audit.
     *
     * @param evidence screenshots and logs, by their path in the run's folder
     */
    public record Product(
            String worker,
            int attempt,
            @Nullable Turn turn,
            @Nullable Reading reading,
            @Nullable Audit audit,
            List<Event.Noted> notes,
            Map<String, byte[]> evidence) {}

    public record Turn(String agent, Answer answer, String tree) {}

    /** Attempts that died cost something too. */
    Usage besides(int attempt) {
        return spent.entrySet().stream()
                .filter(other -> other.getKey() != attempt)
                .map(Map.Entry::getValue)
                .reduce(Usage.NONE, Usage::plus);
    }
}
