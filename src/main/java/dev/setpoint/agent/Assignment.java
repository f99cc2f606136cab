package dev.setpoint.agent;

import java.time.Duration;

/**
 * One turn's task.
 *
 * @param schema the JSON Schema of the answer; empty for free text
 * @param costLeft what the turn may spend, in US dollars
 */
public record Assignment(
        String role, String unit, int attempt, String brief, String schema, Duration timeout, double costLeft) {
    public static final String EXECUTOR = "executor";

    /** Whoever judges can only read. */
    public boolean readOnly() {
        return role.endsWith("reviewer");
    }
}
