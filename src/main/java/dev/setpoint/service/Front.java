package dev.setpoint.service;

import dev.setpoint.journal.Event;
import dev.setpoint.journal.RunFolder;
import java.util.Optional;

/** Whoever is using the service: a terminal, or a script reading JSON. */
public interface Front {

    /** Called for each event as it is recorded. */
    void show(RunFolder run, Event event);

    /** Asks a question of yes or no. Where nobody can be asked, the answer is no. */
    boolean consent(String question);

    /** Whether a person is there to {@link #ask}. */
    default boolean attended() {
        return false;
    }

    /** A person's answer, which may be empty; nothing if nobody is there, or they leave. */
    default Optional<String> ask(String question) {
        return Optional.empty();
    }

    /** Whether it is the user's agent that calls, and not the user. */
    default boolean delegated() {
        return false;
    }

    /** Whether the user has asked this process to stop. */
    boolean interrupted();

    /** How a reply arrived, for the record. */
    String channel();
}
