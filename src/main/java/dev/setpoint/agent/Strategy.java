package dev.setpoint.agent;

/** What is carried into an empty context: between attempts, and within a turn of the built-in agent. */
public enum Strategy {
    /** What was measured. */
    HANDOFF,
    /** That, and the agent's own summary. */
    COMPACTION,
    /** Nothing but the files. */
    RESET
}
