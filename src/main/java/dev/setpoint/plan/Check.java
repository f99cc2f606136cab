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
        GUARD
    }

    /** The criterion that this check measures, in words. */
    public String criterion() {
        String named = "`" + command + "`" + (folder.isEmpty() ? "" : " in " + folder);
        return duty == Duty.TARGET ? named + " passes" : "what passed in " + named + " still passes";
    }
}
