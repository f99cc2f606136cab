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

    public static final String QA = "qa";
    public static final String PLANNER = "planner";
    public static final String EVALUATOR = "app-reviewer";

    /** Whoever plans or judges can only read. */
    public static boolean writes(String role) {
        return role.equals(EXECUTOR) || role.equals(QA);
    }

    /** Whether it needs a shell for the {@code browser} command, though it only reads. */
    public boolean browses() {
        return role.equals(EVALUATOR);
    }

    public boolean readOnly() {
        return !writes(role);
    }

    /** The role's identity and hard rules, which open the brief. A client that can takes them at system level. */
    public static String rules(String brief) {
        return brief.substring(0, brief.indexOf("\n## ") + 1);
    }

    public String rules() {
        return rules(brief);
    }

    /** The rest of the brief. */
    public String task() {
        return brief.substring(rules().length());
    }
}
