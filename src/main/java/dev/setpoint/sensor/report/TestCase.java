package dev.setpoint.sensor.report;

/**
 * One test's result.
 *
 * @param id names the test in a way that is the same on every tree: no line numbers, no absolute paths
 * @param file where it failed or is declared, relative to the repository; empty if the report doesn't say
 * @param line in {@code file}, from 1; 0 if unknown
 * @param message why it failed or was skipped
 * @param trace the stack, if it failed
 */
public record TestCase(String id, Status status, String file, int line, String message, String trace) {

    /** From best to worst. */
    public enum Status {
        PASSED,
        /** Passed only when the runner retried it. */
        FLAKY,
        SKIPPED,
        FAILED;

        public boolean passed() {
            return this == PASSED || this == FLAKY;
        }
    }

    public static TestCase of(String id, Status status) {
        return new TestCase(id, status, "", 0, "", "");
    }

    public TestCase at(String file, int line) {
        return new TestCase(id, status, file, line, message, trace);
    }
}
