package dev.setpoint.plan;

/**
 * One end state of a unit, and how it will be shown.
 *
 * @param check the command, where the basis is one; else empty
 */
public record Criterion(String text, Basis basis, String check) {
    public enum Basis {
        /** QA writes acceptance tests for it. */
        TEST,
        /** A command that exists already must pass. */
        CHECK,
        /** An independent reviewer judges it. */
        REVIEW
    }
}
