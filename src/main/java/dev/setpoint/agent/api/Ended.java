package dev.setpoint.agent.api;

import dev.setpoint.agent.Answer;

/** The turn is over before the model has finished. */
final class Ended extends RuntimeException {
    private static final long serialVersionUID = 1;

    final Answer.Ending ending;
    final String reason;

    Ended(Answer.Ending ending, String reason) {
        super(reason);
        this.ending = ending;
        this.reason = reason;
    }
}
