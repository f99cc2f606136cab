package dev.setpoint.plan;

/**
 * A command whose result is evidence.
 *
 * @param folder where it runs, relative to the repository's root; empty for the root
 */
public record Check(String command, String folder, Duty duty) {

    public enum Duty {
        /** Must pass whole at the end. What fails in it at the start is the target. */
        TARGET,
        /** Must not get worse. What fails in it at the start is listed and doesn't block. */
        GUARD,
        /** Runs no tests that count: it is read for its findings or its coverage. */
        ANALYSIS
    }

    /** The command and its folder, in words. */
    public String name() {
        return "`" + command + "`" + (folder.isEmpty() ? "" : " in " + folder);
    }

    /** The criterion that this check measures, in words. */
    public String criterion() {
        return duty == Duty.TARGET ? name() + " passes" : "what passed in " + name() + " still passes";
    }
}
