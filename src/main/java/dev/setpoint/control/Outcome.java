package dev.setpoint.control;

/** How a run ended. Where two apply, the one declared first wins. */
public enum Outcome {
    ERROR(2),
    NOT_CONVERGED(1),
    WAITING(3),
    UNVERIFIED(4),
    CONVERGED(0),
    CANCELLED(130);

    private final int exitCode;

    Outcome(int exitCode) {
        this.exitCode = exitCode;
    }

    public int exitCode() {
        return exitCode;
    }
}
