package dev.setpoint.control;

/** Why work ended, for scripts and for people. */
public record Stop(Reason reason, String message) {
    /** What stands between a question and its answer. */
    public static final String ANSWERS = "The user answers: ";

    public static final Stop CANCELLED = new Stop(Reason.CANCELLED, "Cancelled.");

    /** Whether the agent itself gave up or stopped to ask. That waits for the person, whatever the checks say. */
    public boolean pleads() {
        return reason == Reason.BLOCKED || reason == Reason.QUESTION;
    }

    /** A person's reply to this stop, as later briefs pass it on. */
    public String answered(String reply) {
        return pleads() ? message + "\n" + ANSWERS + reply : reply;
    }

    public Outcome outcome() {
        return reason.outcome();
    }
}
