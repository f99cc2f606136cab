package dev.setpoint.control;

/** Unwinds a workflow that cannot go on now. It is an expected ending, so it carries no stack. */
public final class Halt extends RuntimeException {
    private static final long serialVersionUID = 1;

    private final transient Stop stop;
    private final String awaits;

    /** {@code awaits} is the key of the step that a person's reply would finish, or empty if none would. */
    public Halt(Stop stop, String awaits) {
        super(stop.message(), null, false, false);
        this.stop = stop;
        this.awaits = awaits;
    }

    public Stop stop() {
        return stop;
    }

    public String awaits() {
        return awaits;
    }
}
