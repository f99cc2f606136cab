package dev.setpoint.journal;

import com.fasterxml.jackson.annotation.JsonSubTypes;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import com.fasterxml.jackson.databind.JsonNode;
import dev.setpoint.control.Halt;
import dev.setpoint.control.Stop;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One line of a journal. {@code at} is in milliseconds since the epoch. */
@JsonTypeInfo(use = JsonTypeInfo.Id.NAME, property = "type")
@JsonSubTypes({
    @JsonSubTypes.Type(value = Event.Opened.class, name = "opened"),
    @JsonSubTypes.Type(value = Event.Resumed.class, name = "resumed"),
    @JsonSubTypes.Type(value = Event.Began.class, name = "began"),
    @JsonSubTypes.Type(value = Event.Finished.class, name = "finished"),
    @JsonSubTypes.Type(value = Event.Noted.class, name = "noted"),
    @JsonSubTypes.Type(value = Event.Replied.class, name = "replied"),
    @JsonSubTypes.Type(value = Event.Ended.class, name = "ended")
})
public sealed interface Event {
    long at();

    /** The first line: what was asked, and of which build. */
    record Opened(long at, int format, String build, JsonNode request, JsonNode settings) implements Event {}

    /** A process took the run up again. One that was killed had gone on for {@code unrecorded} ms after its last event. */
    record Resumed(long at, long unrecorded, JsonNode settings) implements Event {}

    /** A step started. {@code request} is its request's hash. */
    record Began(long at, String key, String request, String label) implements Event {}

    /** A step's result: in {@code value}, or if large in the file named by {@code blob}. */
    record Finished(
            long at,
            String key,
            String request,
            @Nullable JsonNode value,
            @Nullable String blob) implements Event {}

    /** Something that views show, such as a control signal. A later note under the same key replaces it. */
    record Noted(long at, String key, String kind, JsonNode value) implements Event {}

    /** A person's reply to the step that the run awaited, and how it arrived. */
    record Replied(long at, String key, Verb verb, String text, String by) implements Event {
        public enum Verb {
            RESUME,
            ANSWER,
            APPROVE,
            REJECT,
            /** A new instruction, which no step awaits. */
            STEER
        }
    }

    /** The process stopped working on the run, and handed over {@code tree}.  {@code branch} and {@code commit} are empty if there is no work. */
    record Ended(long at, Stop stop, List<Halt.Wait> waits, String tree, String branch, String commit)
            implements Event {}
}
