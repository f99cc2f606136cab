package dev.setpoint.agent;

/** Which of a role's agents takes a turn: the one of a model tier, or the second vendor's. */
public enum Seat {
    LOW,
    STANDARD,
    THOROUGH,
    SECOND;

    /** The tier that suits a role: the thorough one for those that think ahead. */
    public static Seat of(String role) {
        return role.matches("planner|analyst|architect|(plan|architecture|security)-reviewer") ? THOROUGH : STANDARD;
    }

    /** The next tier up; the highest stays as it is. */
    public Seat up() {
        return this == LOW ? STANDARD : THOROUGH;
    }
}
