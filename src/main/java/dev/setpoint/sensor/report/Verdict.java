package dev.setpoint.sensor.report;

import java.util.Locale;

/** What a report supports when taken alone. The runner's exit code may know worse. */
public enum Verdict {
    PASS,
    /** Nothing failed in the end, but some test needed a retry. */
    FLAKY,
    /** A test failed, or something outside the tests did. */
    FAIL,
    /** Nothing is known to be wrong, but the tool did not finish. */
    INCOMPLETE,
    /** No test passed or failed, or no line was measured. */
    NO_EVIDENCE,
    UNREADABLE,
    FINDINGS,
    COVERAGE;

    /** The spelling shown to users, such as {@code no-evidence}. */
    public String label() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
}
