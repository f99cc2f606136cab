package dev.setpoint.plan;

/** How much of the method a goal gets. Each is a workflow. */
public enum Depth {
    CORRECT,
    QUICK,
    FULL
}
