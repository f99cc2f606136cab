package dev.setpoint.control;

/** Why work ended, for scripts and for people. */
public record Stop(Reason reason, String message) {

    public Outcome outcome() {
        return reason.outcome();
    }
}
