package dev.setpoint.workflow;

import dev.setpoint.agent.Answer;
import dev.setpoint.control.Signal;
import dev.setpoint.journal.Event;
import dev.setpoint.journal.Json;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;

/** What a workflow writes in the journal for the views. No decision is ever read from one but {@link Turn}. */
public sealed interface Note {

    record Notice(String text) implements Note {}

    /** {@code measured} is false for a tool call's signal, which rests on what the agent's client reported. */
    record Control(Signal signal, boolean measured) implements Note {}

    /**
     * An agent's turn, noted when it starts and again as it goes, so that a crash loses none of it.
     *
     * @param request the hash of the step's request
     * @param brief the hash under which the brief is stored
     * @param tree what it left; empty until that is recorded
     */
    record Turn(String request, String role, int attempt, String from, String brief, Answer answer, String tree)
            implements Note {
        Turn with(Answer answer, String tree) {
            return new Turn(request, role, attempt, from, brief, answer, tree);
        }
    }

    /** The best work so far, and what was measured on it. */
    record Best(int attempt, Assessment assessment) implements Note {}

    /** A tree whose checks pass, as the stability stage left it. */
    record Candidate(String step, Assessment assessment) implements Note {}

    default String kind() {
        return getClass().getSimpleName().toLowerCase(Locale.ROOT);
    }

    /** The note that an event holds; nothing if it is another event, or a note of a kind that this build doesn't know. */
    static Optional<Note> in(Event event) {
        if (!(event instanceof Event.Noted noted)) {
            return Optional.empty();
        }
        return Stream.of(Note.class.getPermittedSubclasses())
                .filter(type -> type.getSimpleName().equalsIgnoreCase(noted.kind()))
                .findFirst()
                .map(type -> (Note) Json.value(noted.value(), type));
    }
}
