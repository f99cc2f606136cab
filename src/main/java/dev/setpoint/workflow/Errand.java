package dev.setpoint.workflow;

import com.fasterxml.jackson.annotation.JsonSubTypes;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import dev.setpoint.agent.Seat;
import dev.setpoint.plan.Check;
import dev.setpoint.workspace.View;
import java.util.List;
import java.util.Map;

/** What a {@link Venue} is asked to do, as plain data. {@code request} is the hash under which the journal files the result. */
@JsonTypeInfo(use = JsonTypeInfo.Id.SIMPLE_NAME, property = "type")
@JsonSubTypes({
    @JsonSubTypes.Type(Errand.Turn.class),
    @JsonSubTypes.Type(Errand.Measurement.class),
    @JsonSubTypes.Type(Errand.Inspection.class)
})
public sealed interface Errand {
    String key();

    String request();

    /**
     * One role's turn on a view.
     *
     * @param costLeft what the turn may spend, in US dollars
     * @param notes the texts that the agent finds under {@code SETPOINT_NOTES}, by file name
     */
    record Turn(
            String key,
            String request,
            View view,
            String role,
            String unit,
            int attempt,
            String brief,
            long timeoutMillis,
            double costLeft,
            Remit remit,
            Seat seat,
            boolean browses,
            Map<String, String> notes)
            implements Errand {
        public Turn seeing(View other) {
            return new Turn(
                    key,
                    request,
                    other,
                    role,
                    unit,
                    attempt,
                    brief,
                    timeoutMillis,
                    costLeft,
                    remit,
                    seat,
                    browses,
                    notes);
        }
    }

    record Measurement(String key, String request, String tree, Check check, long timeoutMillis, boolean reuse)
            implements Errand {}

    record Inspection(String key, String request, String tree, List<String> skills) implements Errand {}
}
