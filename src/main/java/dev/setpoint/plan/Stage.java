package dev.setpoint.plan;

import dev.setpoint.control.Words;

/**
 * One stage of a workflow.
 *
 * @param command the user's own, which must pass; empty for any other kind
 */
public record Stage(Kind kind, String command) {
    /** How a command is written in a list of stages. */
    public static final String RUN = "run:";

    public enum Kind {
        INTAKE,
        INTERVIEW,
        EXPANSION,
        PLAN,
        CONSENSUS,
        FIX,
        EXECUTE,
        GATED,
        SPRINT,
        QA,
        VERIFY,
        VALIDATION,
        COMMAND,
        /** Reports on a change, and mends nothing. */
        REVIEW,
        /** Reports on a plan, and mends nothing. */
        CRITIQUE;

        /** Whether it ends on a tree that it has measured whole. */
        public boolean seals() {
            return compareTo(FIX) >= 0 && compareTo(COMMAND) <= 0;
        }

        public boolean builds() {
            return this == FIX || this == EXECUTE || this == GATED || this == SPRINT;
        }

        public boolean plans() {
            return this == PLAN || this == CONSENSUS;
        }
    }

    public static Stage of(Kind kind) {
        return new Stage(kind, "");
    }

    public String name() {
        return kind == Kind.COMMAND ? RUN + " " + command : Words.label(kind);
    }
}
