package dev.setpoint.agent;

/** Which of a role's agents takes a turn: the one of a model tier, or the second vendor's. */
public enum Seat {
    LOW,
    STANDARD,
    THOROUGH,
    SECOND;

    /** The next tier up; the highest stays as it is. */
    public Seat up() {
        return this == LOW ? STANDARD : THOROUGH;
    }
}
